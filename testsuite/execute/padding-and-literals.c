struct holes { char c; int i : 3, : 5, j : 8; short s[1]; long l; };
typedef float wide __attribute__((vector_size(32)));

#if defined __x86_64__ && defined __linux__
_Static_assert(sizeof(struct { char c; wide w; }) == 64, "a vector is aligned to its size");
#endif

static const int less = __builtin_memcmp("ab", "ac", 2) < 0, same = __builtin_strncmp("ab", "ac", 1);
static const char *const last = __builtin_strrchr("a/b/c", '/'), *const none = __builtin_strchr("a", 'b');

int main(void) {
  struct holes object;
  __builtin_memset(&object, 255, sizeof object);
  __builtin_clear_padding(&object);
  if (__builtin_memcmp(&object, "\377\7\377\0\377\377\0\0\377", 9)) return 1;
  return !less || same || last[1] != 'c' || none;
}
