// Two paths that differ only in one leaving a part undefined, where the other sets zero, are not alike.
#include <assert.h>
#include <stdlib.h>

union any { unsigned number; void *pointer; };

__attribute__((noipa)) union any field(int which, union any *from) {
  union any any;
  switch (which) {
    case 1: any.pointer = from[0].pointer; break;
    case 2: any.pointer = from[1].pointer; break;
    case 4: any.number = 0; break;
    case 8: any.pointer = 0; break;
    default: abort();
  }
  return any;
}

struct bits { unsigned low : 3, high : 29; };
struct halves { unsigned short low, high; };

__attribute__((noipa)) unsigned low_bits(int which, struct bits *from) {
  struct bits bits;
  if (which) bits = *from;
  else bits.low = 0;
  return bits.low;
}

__attribute__((noipa)) struct halves low_half(int which, struct halves *from) {
  struct halves halves;
  if (which) halves = *from;
  else halves.low = 0;
  return halves;
}

int main(void) {
  static union any from[] = {{.pointer = from}, {.pointer = from + 1}};
  assert(field(2, from).pointer == from + 1);
  assert(field(8, from).pointer == 0 && field(4, from).number == 0);
  assert(low_bits(0, &(struct bits){5, 5}) == 0 && low_half(0, &(struct halves){5, 5}).low == 0);
}
