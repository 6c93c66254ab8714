// options: -E -P
#define self self + 1
#define ping pong
#define pong ping
#define twice(x) x x
#define call(f) f(2)
#define empty
#define open twice(
#define tail(a) a * next
#define next(a) tail(a)
1: self
// check: 1: self + 1
2: ping pong
// check: 2: ping pong
3: twice(twice(self))
// check: 3: self + 1 self + 1 self + 1 self + 1
4: call(twice) twice empty (3)
// check: 4: 2 2 twice (3)
5: open 7)
// check: 5: 7 7
6: tail(2)(9)
// check: 6: 2 * 9 * next
7: twice(
#ifdef empty
  yes
#else
  no
#endif
)
// check: 7: yes yes
