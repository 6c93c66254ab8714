// options: -E -P
#define text(...) #__VA_ARGS__
#define expanded(...) text(__VA_ARGS__)
#define glue(a, b) a ## b
#define glue3(a, b, c) a ## b ## c
#define one 1
#define minus -
1: text(  a   +
  "b\n" '"' ) text() expanded(one,one)
// check: 1: "a + \"b\\n\" '\"'"
// check: "" "1,1"
2: glue(o, ne) glue(one, 2) glue(1e, +) glue(<, <=) glue(L, "x") glue(,) glue3(, , z) glue3(a, , c)
// check: 2: 1 one2 1e+ <<= L"x" z ac
3: -minus minus-1 glue(%:, %:)
// check: 3: - - - -1 %:%:
4: expanded(glue(,) a glue(,)b)
// check: 4: "a b"
