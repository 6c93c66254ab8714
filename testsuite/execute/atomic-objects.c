#include <assert.h>
#include <stdatomic.h>

struct small { char a, b; };
struct large { long a, b, c; };
_Atomic struct small small;
_Atomic struct large large;
_Atomic double real = 1.5;
_Atomic long double longer = 2;
atomic_uchar byte = 250;
atomic_bool truth;
int cells[4];
int *_Atomic cursor = cells;
_Static_assert(_Alignof(small) == 2, "aligned to its size");

int main(void) {
  assert((byte += 10) == 4 && byte-- == 4 && (byte <<= 2) == 12 && (byte *= 0.5) == 6);
  assert((real *= 2) == 3 && real++ == 3 && real == 4);
  assert((longer /= 4) == 0.5 && (truth += 2) == 1);
  assert(++cursor == cells + 1 && (cursor += 2) == cells + 3);

  small = (struct small){1, 2};
  struct small seen = {0, 0}, next = {3, 4};
  assert(!atomic_compare_exchange_strong(&small, &seen, next) && seen.b == 2);
  assert(atomic_compare_exchange_strong(&small, &seen, next) && atomic_load(&small).a == 3);
  struct large three = {1, 2, 3};
  atomic_store(&large, three);
  three.c = 9;
  assert(atomic_exchange(&large, three).c == 3 && atomic_load(&large).c == 9);

  atomic_flag flag = ATOMIC_FLAG_INIT;
  assert(!atomic_flag_test_and_set(&flag) && atomic_flag_test_and_set(&flag));
  assert(atomic_fetch_or(&byte, 1) == 6 && atomic_fetch_sub(&byte, 8) == 7 && byte == 255);
  short plain = 12;
  assert(__sync_nand_and_fetch(&plain, 10) == ~8 && __sync_val_compare_and_swap(&plain, 0, 1) == ~8);
}
