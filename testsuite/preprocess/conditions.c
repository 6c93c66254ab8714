// options: -std=c23 -Wundef
#define HAS_X defined(X)
#define X
#if !(1 + 2 * 3 == 7 && -1 < 0 && -1 > 0u && 1 << 62 > 0 && -8 >> 1 == -4 && 7 / -2 == -3)
#error arithmetic
#elif !(0xffffffffffffffff == -1 && 0b11 == 3 && 010 == 8 && 1'000 == 1000 && 'a' == 97 && '\377' < 0)
#error constants
#elif !(HAS_X && true && !false && (0 && 1 / 0) == 0 && (1 ? 2 : 1 / 0) == 2 && (1 ? -1 : 0u) > 0)
#error evaluation
#elif !__has_include(<stddef.h>) || __has_include("absent.h") || !__has_builtin(__builtin_trap)
#error probes
#elifndef X
#error elifndef
#elifdef X
#else
#error else
#endif
#if 0
#nonsense ' "
#if (
#endif
#elif 1
#elif 1 / 0
#endif
#if UNKNOWN // warning: 'UNKNOWN' is not defined
#endif
int not_empty;
