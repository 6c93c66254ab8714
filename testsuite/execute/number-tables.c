// Long stretches of numbers are stored as images, which must behave as their elements would.
#include <string.h>

#define FOUR 1, -2, 0x83, 4
#define FORTY FOUR, FOUR, FOUR, FOUR, FOUR, FOUR, FOUR, FOUR, FOUR, FOUR
#define EIGHT_TIMES(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__

static const int four[] = {FOUR};
static const signed char narrow[] = {FORTY};
static const unsigned long wide[100] = {FORTY, 2.9, -1u, [3] = 7};
static const short rows[][50] = {FORTY, FORTY, FORTY};
static const _Bool truths[] = {FORTY, 0, 0.5};
static const int many[] = {EIGHT_TIMES(EIGHT_TIMES(FORTY))};
static const double reals[] = {FORTY, -0.0, -1e-3};
static const long folded = narrow[2] + wide[1] + many[2557];
static struct { char head[33]; int bits : 3, after; short tail[]; } mixed = {FORTY, FORTY};
static const int repeated[3][40] = {[0 ... 2] = {FORTY}};

int main(void) {
  short local[44] = {FORTY, [5] = four[3]};
  const char *literal = (char[]){FORTY, 0};
  for (int i = 0; i < 40; i++) {
    int n = four[i % 4];
    if (narrow[i] != (signed char)n || wide[i] != (i == 3 ? 7 : (unsigned long)n) || !truths[i] ||
        reals[i] != n || repeated[2][i] != n || local[i] != (i == 5 ? 4 : n) || literal[i] != (char)n)
      return 1;
  }
  for (int i = 0; i < 150; i++)
    if (rows[i / 50][i % 50] != (i < 120 ? four[i % 4] : 0)) return 2;
  for (int i = 0; i < 2560; i++)
    if (many[i] != four[i % 4]) return 3;
  if (sizeof rows != 300 || sizeof many != 4 * 2560 || sizeof narrow != 40 || strlen(literal) != 40) return 4;
  if (wide[40] != 2 || wide[41] != 0xFFFFFFFF || wide[42] || truths[40] || !truths[41] || local[43]) return 5;
  if (mixed.head[32] != 1 || mixed.bits != -2 || mixed.after != 0x83 || mixed.tail[44] != 4) return 6;
  return folded != -125 - 2 - 2 || 1 / reals[40] > 0 || reals[41] != -0.001;
}
