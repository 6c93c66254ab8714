// options: -std=c23
#include <assert.h>
#include <limits.h>
#include <stdarg.h>
#include <stdckdint.h>
#include <stddef.h>

#define IS(value, type) _Generic(value, type: true, default: false)

constexpr int LENGTH = 2 + 1;
constexpr struct { int width; double scale; } PAGE = {80, 0.5};
int sized[LENGTH + PAGE.width];
static_assert(sizeof sized == 83 * sizeof(int));

enum small : unsigned char { LOW, HIGH = 255 };
enum wide { NARROW = 1, WIDE = 1L << 40 };
static_assert(sizeof(enum small) == 1 && IS(HIGH, enum small) && sizeof NARROW == 8);
struct bits { enum small kind : 3; enum wide : 0; };

struct again { int a; };
struct again { int a; };

static_assert(1'000 == 0b11'1110'1000 && IS(3wb, _BitInt(3)) && IS(u8'a', unsigned char));
static_assert(IS((typeof_unqual(const int) *)0, int *) && IS(nullptr, nullptr_t));

static int first(...) {
  va_list list;
  va_start(list);
  int value = va_arg(list, int);
  va_end(list);
  return value;
}

[[nodiscard]] static int second(int, [[maybe_unused]] int b) { return b; }

int main() {
  auto real = 1.5f;
  const auto text = "abc";
  assert(IS(real, float) && text[1] == 'b' && PAGE.scale == 0.5);
  int *nothing = nullptr, zeros[3] = {};
  bool none = nothing;
  assert(!none && nothing == nullptr && zeros[2] == 0 && first(7, 8) == 7 && second(1, 2) == 2);

  unsigned _BitInt(5) ring = 31;
  _BitInt(100) large = 1;
  assert(++ring == 0 && IS(ring + ring, unsigned _BitInt(5)) && (large << 98) > LONG_MAX);

  int sum;
  unsigned char byte;
  assert(ckd_add(&sum, INT_MAX, 1) && sum == INT_MIN && !ckd_mul(&byte, -15, -17L) && byte == 255);

  int *counter = &(static int){41};
  switch (++*counter) {
    case 42: [[fallthrough]];
    default: int after_label = 0; return after_label;
  }
  unreachable();
}
