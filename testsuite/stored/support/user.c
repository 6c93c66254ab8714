#include "library.h"

__attribute__((noipa)) static int aliases(struct record *record, int *count, short *code) {
  record->count = 1, record->codes[1] = 0, record->weight = 1.5;
  update(record, count, code);
  return record->count == 4 && record->codes[1] == 8 && record->weight == 3;
}

int main(void) {
  struct record record = {.next = &record};
  quad mixed = mix((quad){1, 5, 2, 9}, (quad){2, 3, 2, 1});
  count_calls();
  return !(aliases(&record, &record.count, record.codes + 1) && sum(3, 1L, 20L, 300L) == 321 &&
           dispatch(1) == 'n' && dispatch(10) == 33 && dispatch(20) == 23 && dispatch(30) == 10 &&
           dispatch(7) == -2 && mixed[0] == 0 && mixed[1] == 16 && mixed[3] == 20 &&
           average((float[]){1, 2}, 2) == 1.5L && square(1UL << 40) >> 80 == 1 &&
           count_calls() == 13 && foldable(7) == 42);
}
