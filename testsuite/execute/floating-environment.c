// targets: linux
#include <assert.h>
#include <fenv.h>

#pragma STDC FENV_ACCESS ON

int main(void) {
  double nearest = 1.0 / 3;
  volatile double kept = nearest;
  fesetround(FE_UPWARD);
  volatile double upward = 1.0 / 3;
  assert(upward > kept);
}
