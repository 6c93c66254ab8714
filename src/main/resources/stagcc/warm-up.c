/*
 * Everyday C, which WarmUp.java compiles so that the JVM learns which way the compiler's branches
 * go. It is never run. A construct that is missing here costs the first real job a recompilation.
 */

#define _GNU_SOURCE
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#if defined(__GNUC__) && (__GNUC__ * 1000 + __GNUC_MINOR__) >= 4008 && !defined NO_ATTRIBUTES
# define NORETURN __attribute__((noreturn))
# define PRINTF(n) __attribute__((format(printf, n, n + 1)))
# define UNLIKELY(x) __builtin_expect(!!(x), 0)
#elif HAVE_SOMETHING_ELSE
# error unreachable
#endif

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define ROTATE(x, n) (((x) << (n)) | ((x) >> (32 - (n))))
#define CHECK(state, test, ...)                           \
  do {                                                    \
    if (UNLIKELY(!(test))) fail(state, #test __VA_ARGS__); \
  } while (0)
#define KINDS(X) X(NONE) X(NUMBER) X(TEXT) X(LIST) X(CALL) X(NAME) X(END)
#define AS_CONSTANT(name) KIND_##name,
#define AS_TEXT(name) [KIND_##name] = #name,

typedef enum { KINDS(AS_CONSTANT) KIND_COUNT = 1 << 3 } Kind;
typedef struct state State;
typedef int (*Handler)(State *, int, char **);
typedef struct { float x, y; } Point;

typedef struct item {
  struct item *next, *children[2];
  unsigned kind : 4, marked : 1;
  signed depth : 11;
  uint16_t length;
  union { double number; const char *text; int64_t whole; } as;
  char name[];
} Item;

struct state {
  const unsigned char *at, *end;
  Item **buckets;
  size_t size, used;
  uint32_t digest[4];
  long stack[32], *top;
  volatile sig_atomic_t stopped;
  jmp_buf escape;
  char message[128];
};

extern int verbose;
int verbose = 1, line_number;
static const char *const kind_names[] = {KINDS(AS_TEXT) NULL};
static const short weights[][3] = {{1, -2, 3}, {0x40, 077, 'a'}, {'\n', ~0, 9 % 4}};
static char scratch[BUFSIZ], banner[] = "usage: %s [options]\t\"file\"\n" "\033[0m";

static void NORETURN PRINTF(2) fail(State *state, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(state->message, sizeof state->message, format, arguments);
  va_end(arguments);
  longjmp(state->escape, errno ? errno : -1);
}

long total(int count, ...) {
  va_list arguments;
  long sum = 0L;
  va_start(arguments, count);
  while (count-- > 0) sum += va_arg(arguments, int) + (long)va_arg(arguments, double);
  va_end(arguments);
  return sum;
}

static inline unsigned hash(const char *text) {
  register unsigned value = 5381U;
  for (; *text != '\0'; ++text) value = value * 33 ^ (unsigned char)tolower(*text);
  return value;
}

Item *intern(State *state, const char *name, bool create) {
  size_t length = strlen(name);
  Item **link = &state->buckets[hash(name) % state->size], *item;
  for (; (item = *link) != NULL; link = &item->next)
    if (item->length == length && !memcmp(item->name, name, length)) return item;
  if (!create) return NULL;
  item = (Item *)calloc(1, offsetof(Item, name) + length + 1);
  CHECK(state, item != 0, " for %s", name);
  strcpy(item->name, name);
  item->kind = KIND_NAME, item->length = length, item->depth--;
  if (++state->used * 4 >= state->size * 3) {
    state->buckets = realloc(state->buckets, 2 * state->size * sizeof *state->buckets);
    for (size_t i = 0; i < state->size; i++) state->buckets[state->size + i] = NULL;
    state->size <<= 1;
  }
  return *link = item;
}

static int height(const Item *item) {
  return item && !item->marked ? 1 + MIN(height(item->children[0]), height(item->children[1])) : 0;
}

void release(item, deep)
  Item *item;
  int deep;
{
  if (!item) return;
  else if (deep && height(item) > 1) release(item->children[0], deep - 1);
  Item *next = item->next;
  free(item);
  release(next, deep);
}

static Kind scan(State *state, Item *out) {
  int c, base = 10;
  char *to = scratch;
again:
  if (state->at >= state->end) goto done;
  switch (c = *state->at++) {
    case '\n': line_number++; /* fall through */
    case ' ': case '\t': case '\r': goto again;
    case '0': base = (*state->at | 0x20) == 'x' ? 16 : 8; /* fall through */
    case '1': case '2': case '3': case '4': case '5': case '6': case '7': case '8': case '9':
      out->as.whole = c - '0';
      while (isxdigit(*state->at) && out->as.whole < INT64_MAX / 16)
        out->as.whole = out->as.whole * base + (*state->at++ & 15);
      return KIND_NUMBER;
    case '"':
      do {
        if ((c = *state->at++) == '\\') continue;
        *to++ = (char)c;
      } while (c != '"' && to < scratch + sizeof scratch - 1);
      to[-1] = 0;
      out->as.text = strdup(scratch);
      return KIND_TEXT;
    case '(': case '[': return KIND_LIST;
    default:
      if (c == '_' || (c >= 'a' && c <= 'z') || strchr("$@", c)) break;
      fail(state, "%s:%d: stray '%c'", __FILE__, __LINE__, c);
  }
  return KIND_NAME;
done:
  return KIND_END;
}

static int priority(Kind kind) {
  switch (kind) {
    case KIND_NUMBER: return 7;
    case KIND_TEXT: return 3;
    case KIND_LIST: return 12;
    case KIND_CALL: return 5;
    default: return -1;
  }
}

static int execute(State *state, int count, char **words) {
  Item item = {.kind = KIND_NONE};
  long *top = state->top;
  assert(count >= 0 && words);
  for (;;) {
    Kind kind = scan(state, &item);
    if (state->stopped || kind == KIND_END) break;
    if (kind == KIND_NUMBER) *++top = item.as.whole / 10 - (item.as.whole >> 3) % count;
    else if (priority(kind) > 4) top[-1] -= -*top * weights[kind % 3][1], top--;
    else if (verbose) fprintf(stderr, "%s %" PRIu64 "\n", kind_names[kind], (uint64_t)*top);
  }
  return (state->top = top) - state->stack;
}

static int digest(State *state, int count, char **words) {
  uint32_t a = state->digest[0], b = state->digest[1], c = state->digest[2], block[16];
  memset(block, 0, sizeof block);
  for (int i = 0; i < count && i < 16; i += 1) {
    const uint8_t *p = (const void *)words[i];
    block[i] = p[0] | p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
  }
#define STEP(x, y, z, i) x = y + ROTATE(x + ((y & z) | (~y & 0xdeadbeefU)) + block[i], 1 + i)
  STEP(a, b, c, 0); STEP(c, a, b, 5); STEP(b, c, a, 10); STEP(a, b, c, 15);
  for (int i = 0; i < 4; i++) state->digest[i] += i & 1 ? a ^ c : b;
  return !a;
}

Point centre(const Point *points, int count, double scale) {
  Point sum = {0.0f, 0};
  for (int i = count - 1; i >= 0; --i) {
    Point each = points[i];
    sum.x += each.x * scale, sum.y += fabs(each.y) < 1e-9 ? 0.5 : sqrt(each.y);
  }
  return (Point){sum.x / count, -sum.y / (float)count};
}

void blend(int *to, const int *from, unsigned char *mask, int rows, unsigned columns) {
  for (int row = 0; row < rows; row++, to += columns)
    for (unsigned column = 0; column < columns; column++) to[column] += from[row] * mask[column];
  for (int i = 1; i < rows; i++) {
    int moved = to[i], j = i;
    while (j > 0 && to[j - 1] > moved) to[j] = to[j - 1], j--;
    to[j] = moved;
  }
}

static const struct command {
  const char *name;
  Handler run;
} commands[] = {{"execute", execute}, {.name = "digest", .run = &digest}};

int main(int count, char *words[]) {
  static State initial;
  State state = initial;
  char path[64] = "out";
  FILE *file = count > 1 ? fopen(words[1], "rb") : stdin;
  if (setjmp(state.escape) != 0 || !file) {
    printf(banner, *words);
    exit(EXIT_FAILURE);
  }
  sprintf(path + 3, ".%lu", (unsigned long)time(NULL));
  for (const struct command *each = commands; each < commands + COUNT(commands); each++)
    if (strcmp(each->name, words[count - 1]) == 0) return (*each->run)(&state, count, words);
  (void)fclose(file);
  return puts(path) == EOF;
}
