/*
 * What static glibc asks of an unwinder. C has no frames to clean up, so there is nothing to
 * unwind: pthread_exit and cancellation are told at once that the stack has ended, and then run
 * their cleanup handlers themselves. backtrace() finds no frames.
 */

enum { END_OF_STACK_REASON = 5, CONTINUE_UNWIND_REASON = 8 };
enum { CLEANUP_PHASE = 2, FORCE_UNWIND = 8, END_OF_STACK = 16 };

typedef int Stop(int version, int actions, unsigned long class, void *exception, void *context, void *data);

int _Unwind_ForcedUnwind(unsigned long *exception, Stop *stop, void *data) {
  stop(1, CLEANUP_PHASE | FORCE_UNWIND | END_OF_STACK, *exception, exception, 0, data);
  return END_OF_STACK_REASON;
}

int _Unwind_Backtrace(void *visit, void *data) { return END_OF_STACK_REASON; }

/* Above every frame, so that each pending cleanup handler is due. */
unsigned long _Unwind_GetCFA(void *context) { return -1ul; }

unsigned long _Unwind_GetIP(void *context) { return 0; }

void _Unwind_Resume(void *exception) { __builtin_trap(); }

int __gcc_personality_v0(void) { return CONTINUE_UNWIND_REASON; }
