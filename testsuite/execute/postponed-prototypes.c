// A system header's prototype is parsed when its name is first mentioned. It must still mean what
// it meant where it stood.
#include "support/prototypes.h"

#pragma GCC visibility push(hidden)

typedef int number;

static int is_null(struct opened_here *pointer) { return !pointer; }

int shadowed(void) {
  typedef char length;
  int abs = sizeof(length);
  return abs + sizeof strlen("") + atoi("5");
}

int main(void) {
  struct opened_here *nothing = 0;
  int (*volatile absolute)(int) = abs;
  char *block __attribute__((unused)) = malloc(1);
  free(block);
  return !(shadowed() == 14 && absolute(-3) == 3 && llabs(-(1LL << 40)) == 1LL << 40 && is_null(nothing));
}
