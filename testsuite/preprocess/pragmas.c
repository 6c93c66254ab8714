#define VALUE 1
#pragma push_macro("VALUE")
#undef VALUE
#define VALUE 2
_Pragma("pop_macro(\"VALUE\")")
_Static_assert(VALUE == 1, "restored");
#pragma message "hello" // note: #pragma message: hello
#pragma GCC warning "careful" // warning: careful
#pragma GCC error "stop" // error: stop
#pragma GCC poison banned
int banned; // error: use of poisoned identifier 'banned'
