#include <assert.h>
#include <math.h>

/* The expected values are the correctly rounded ones. */
static const double two = 2;
static const double found[] = {
    sqrt(two),     pow(10, 23), exp(1),    log(10),      log2(1024),   log10(0.001), sin(1e22),
    cos(M_PI / 3), tan(1),      atan(1e9), atan2(-1, -1), asin(0.5),   acos(-1),     cbrt(-27),
    floor(-2.5),   round(2.5),  fmod(7, 4), tanh(0.5),    expm1(1e-10), hypot(3, 4),  ldexp(3, -2)};
static const double expected[] = {
    0x1.6a09e667f3bcdp+0, 0x1.52d02c7e14af6p+76, 0x1.5bf0a8b145769p+1, 0x1.26bb1bbb55516p+1,
    0x1.4p+3, -0x1.8p+1, -0x1.b453ab76bf397p-1, 0x1.0000000000001p-1,
    0x1.8eb245cbee3a6p+0, 0x1.921fb53ff74e9p+0, -0x1.2d97c7f3321d2p+1, 0x1.0c152382d7366p-1,
    0x1.921fb54442d18p+1, -0x1.8p+1, -0x1.8p+1, 0x1.8p+1,
    0x1.8p+1, 0x1.d9353d7568af3p-2, 0x1.b7cdfd9dda4e3p-34, 0x1.4p+2,
    0x1.8p-1,
};
static const float narrow = sqrtf(2);

int main(void) {
  for (unsigned i = 0; i < sizeof found / sizeof *found; i++) assert(found[i] == expected[i]);
  assert(narrow == 0x1.6a09e6p0f && signbit(ceil(-0.5)) && isnan(sqrt(-1)) && isinf(log(0)));
}
