// A system header's prototypes count before the program has mentioned them.
#include "../execute/support/prototypes.h"

long atoi(const char *); // error: conflicting types for 'atoi'
typedef int abs;         // error: different kind

long long f(void) {
  return llabz(1); // error: did you mean 'llabs'
}

void g(void) {
  free(1, 2); // error: too many arguments
}
