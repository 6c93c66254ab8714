// targets: linux
// A program that calls the unwinder gets the system's, without asking, and it can read our frames.
#include <assert.h>
#include <unwind.h>

static _Unwind_Reason_Code count(struct _Unwind_Context *frame, void *frames) {
  *(int *)frames += _Unwind_GetIP(frame) != 0;
  return _URC_NO_REASON;
}

__attribute__((noinline)) static int frames_below(volatile int more) {
  int frames = 0;
  if (more) frames = frames_below(more - 1);
  else _Unwind_Backtrace(count, &frames);
  return more, frames;
}

int main(void) { assert(frames_below(5) == frames_below(0) + 5); }
