// The archives beside this folder were made from this file, each by the release that it is named for:
//   stagcc --target=x86_64-linux-gnu -O2 -g -flto -ffile-prefix-map=$PWD=. -c library.c
//   stag-ar rc ../RELEASE.a library.o
// They stand for what users have kept, so never make one again.
#include "library.h"

void update(struct record *record, int *count, short *code) {
  record->count++, *count *= 2;
  record->codes[1] = 7, *code += 1;
  if (record->next) record->next->weight += record->weight;
}

long sum(int count, ...) {
  __builtin_va_list arguments;
  __builtin_va_start(arguments, count);
  long kept[count], total = 0;
  for (int i = 0; i < count; i++) kept[i] = __builtin_va_arg(arguments, long);
  while (count--) total += kept[count];
  return total;
}

int dispatch(int key) {
  static void *const labels[] = {&&even, &&odd};
  static const char *const names[] = {"zero", "one"};
  switch (key) {
    case 0 ... 1: return names[key][1];
    case 10: return __builtin_popcount(key * 37) + __builtin_clz(key);
    case 20: __asm__("addl $3, %0" : "+r"(key)); return key;
  }
  goto *labels[key & 1];
even:
  return key / 3;
odd:
  return -key % 5;
}

quad mix(quad a, quad b) { return (a + b) << 1 & (a > b); }

long double average(const float *values, int count) {
  long double total = 0;
  for (int i = 0; i < count; i++) total += values[i];
  return total / count;
}

unsigned __int128 square(unsigned long value) { return (unsigned __int128)value * value; }

int count_calls(void) {
  static _Thread_local int own;
  static _Atomic int all = 10;
  return ++own + all++;
}

int foldable(int value) { return value * 6; }
