/* A store to a bit-field changes no other bit, whatever bytes the field straddles. */
#include <assert.h>
#include <string.h>

struct __attribute__((packed)) packed {
  unsigned low : 3;
  long nine_bytes : 63;
  int three_bytes : 21;
  _Bool flag : 1;
  __int128 wide : 100;
  unsigned high : 4;
};

struct beside {
  char before;
  int field : 9;
  char after;
};

int main(void) {
  for (int fill = 0; fill < 256; fill += 255) {
    struct packed p;
    memset(&p, fill, sizeof p);
    p.nine_bytes = -0x123456789abcdef;
    assert((p.three_bytes = 0x1fffff) == -1);
    p.wide = -((__int128)5 << 90) + 3;
    p.flag = 2;
    p.flag--;
    assert(p.low == (fill & 7) && p.high == (fill & 15) && !p.flag);
    assert(p.nine_bytes == -0x123456789abcdef && p.three_bytes == -1 && p.wide == -((__int128)5 << 90) + 3);
    struct beside b = {fill, 255, fill};
    assert(++b.field == -256 && b.field-- == -256 && b.field == 255 && b.before == (char)fill && b.after == (char)fill);
  }
}
