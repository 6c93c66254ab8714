/* A vectorized loop over structs, which adds into one of them: that one may be among those it walks. */
#include <stdlib.h>
#include <string.h>

typedef struct { double position, force, mass; } Body;

#define PULL(self, others, n)                                   \
  for (int j = 0; j < n; j++) {                                 \
    double pull = others[j].position / (others[j].mass + 3);    \
    self->force += pull;                                        \
    others[j].force -= pull;                                    \
  }

__attribute__((noipa)) void fast(Body *self, Body *others, int n) { PULL(self, others, n) }
__attribute__((noipa)) void slow(volatile Body *self, volatile Body *others, int n) { PULL(self, others, n) }

int main(void) {
  Body a[12], b[12];
  for (int i = 0; i < 12; i++) a[i] = b[i] = (Body){ i * 1.1, 1e15 / (i * i + 1), i % 5 };
  for (int self = 0; self < 12; self++)
    for (int n = 0; n < 10; n++) {
      fast(a + self, a + 2, n);
      slow(b + self, b + 2, n);
      if (memcmp(a, b, sizeof a) != 0) abort();
    }
  return 0;
}
