// options: -E
#define defined // error: macro name must be an identifier other than 'defined'
#define A(x, 1) // error: unexpected '1' in macro parameter list
#define B(x, x) // error: duplicate macro parameter 'x'
#define C(x) #y // error: '#' is not followed by a macro parameter
#define D(x) x ## // error: '##' cannot appear at either end
#define E(...) __VA_OPT__(( // error: __VA_OPT__ needs balanced parentheses
#define F 1 + 2 // note: previous definition is here
#define F 1+2 // warning: 'F' redefined
#undef __LINE__ // warning: changing built-in macro '__LINE__'
#define G(a, b) a ## b // note: macro 'G' is defined here
G(1) // error: too few arguments to macro 'G': expected 2, have 1
G(+, /) // error: pasting '+' and '/' does not give a valid preprocessing token
G(1, // error: unterminated argument list of macro 'G'
