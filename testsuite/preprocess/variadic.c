// options: -E -P
#define gnu(format, ...) f(format, ## __VA_ARGS__)
#define named(rest...) g(0, ## rest)
#define optional(a, ...) h(a __VA_OPT__(, __VA_ARGS__))
#define quoted(...) #__VA_OPT__(<__VA_ARGS__>)
#define pasted(a, ...) a ## __VA_OPT__(b) ## c
#define nothing
1: gnu(a) gnu(a,) gnu(a, b, c) named() named(1,2)
// check: 1: f(a) f(a,) f(a, b, c) g(0) g(0,1,2)
2: optional(1) optional(1, nothing) optional(1, 2)
// check: 2: h(1 ) h(1 ) h(1 , 2)
3: quoted() quoted(x) pasted(a) pasted(a, 1)
// check: 3: "" "<x>" ac abc
