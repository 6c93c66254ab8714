/* What __builtin_cpu_supports and __builtin_cpu_is read. The compiler knows the bits by number. */
#ifdef __x86_64__
#include <cpuid.h>

struct {
  unsigned vendor, type, subtype, features;
} __cpu_model;
unsigned __cpu_features2[3];

/* The words of CPUID that report features: a leaf, then a register. */
enum word { C1, D1, B7, C7, D7, A7_1, C_EXTENDED, D_EXTENDED, WORDS };

/* The registers that the system must also save, as bits of XCR0. */
enum { ANY = 0, YMM = 0x06, ZMM = 0xe6 };

static const struct {
  unsigned char number, word, bit, state;
} features[] = {
    {0, D1, 15, ANY},  {1, D1, 23, ANY},  {2, C1, 23, ANY},  {3, D1, 25, ANY},  {4, D1, 26, ANY},
    {5, C1, 0, ANY},   {6, C1, 9, ANY},   {7, C1, 19, ANY},  {8, C1, 20, ANY},  {9, C1, 28, YMM},
    {10, B7, 5, YMM},  {14, C1, 12, YMM}, {15, B7, 16, ZMM}, {16, B7, 3, ANY},  {17, B7, 8, ANY},
    {18, C1, 25, ANY}, {19, C1, 1, ANY},  {20, B7, 31, ZMM}, {21, B7, 30, ZMM}, {22, B7, 17, ZMM},
    {23, B7, 28, ZMM}, {24, B7, 27, ZMM}, {25, B7, 26, ZMM}, {26, C7, 1, ZMM},  {27, B7, 21, ZMM},
    {28, D7, 2, ZMM},  {29, D7, 3, ZMM},  {30, C7, 14, ZMM}, {31, C7, 6, ZMM},  {32, C7, 8, ANY},
    {33, C7, 10, YMM}, {34, C7, 11, ZMM}, {35, C7, 12, ZMM}, {37, D7, 8, ZMM},  {40, B7, 19, ANY},
    {43, B7, 23, ANY}, {44, B7, 24, ANY}, {46, C1, 13, ANY}, {49, C1, 29, YMM}, {50, B7, 0, ANY},
    {52, B7, 4, ANY},  {58, C1, 22, ANY}, {62, C1, 27, ANY}, {69, C1, 30, ANY}, {70, B7, 18, ANY},
    {71, B7, 11, ANY}, {74, B7, 29, ANY}, {78, C7, 9, YMM},  {81, C1, 26, ANY}, {94, D7, 23, ZMM},
    {36, A7_1, 5, ZMM},        {93, A7_1, 4, YMM},       {11, C_EXTENDED, 6, ANY},
    {12, C_EXTENDED, 16, YMM}, {13, C_EXTENDED, 11, YMM}, {41, C_EXTENDED, 5, ANY},
    {54, C_EXTENDED, 0, ANY},  {57, C_EXTENDED, 5, ANY},  {95, D_EXTENDED, 29, ANY},
};

/* x86-64-v2, v3 and v4 follow x86-64 itself. Each needs the one before, and these. */
enum { FIRST_LEVEL = 96, NEEDS = 8 };
static const unsigned char levels[][NEEDS] = {
    {95, 2, 8, 46, 54, 95, 95, 95}, {96, 10, 14, 16, 17, 49, 57, 58}, {97, 20, 21, 22, 23, 15, 15, 15}};

static unsigned *word_of(int number) {
  return number < 32 ? &__cpu_model.features : &__cpu_features2[number / 32 - 1];
}

__attribute__((constructor(101))) int __cpu_indicator_init(void) {
  unsigned words[WORDS] = {0}, maker, other, state = 0;
  if (__cpu_model.vendor) return 0;
  __get_cpuid_max(0, &maker);
  __get_cpuid(1, &other, &other, &words[C1], &words[D1]);
  __get_cpuid_count(7, 0, &other, &words[B7], &words[C7], &words[D7]);
  __get_cpuid_count(7, 1, &words[A7_1], &other, &other, &other);
  __get_cpuid(0x80000001, &other, &other, &words[C_EXTENDED], &words[D_EXTENDED]);
  if (words[C1] & bit_OSXSAVE) __asm__("xgetbv" : "=a"(state), "=d"(other) : "c"(0));
  for (unsigned i = 0; i < sizeof features / sizeof *features; i++) {
    unsigned usable = (state & features[i].state) == features[i].state;
    *word_of(features[i].number) |= (words[features[i].word] >> features[i].bit & usable) << features[i].number % 32;
  }
  for (unsigned level = 0; level < sizeof levels / sizeof *levels; level++) {
    unsigned all = 1;
    for (int i = 0; i < NEEDS; i++) all &= *word_of(levels[level][i]) >> levels[level][i] % 32;
    *word_of(FIRST_LEVEL) |= all << level;
  }
  __cpu_model.vendor = maker == signature_INTEL_ebx ? 1 : maker == signature_AMD_ebx ? 2 : 3;
  return 0;
}
#endif
