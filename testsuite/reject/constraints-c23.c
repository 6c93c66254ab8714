// options: -fsyntax-only -std=gnu23
enum sized : const typeof(1L) { BIG = 1L << 40 };
enum fixed : int;
enum fixed { ONE };                              // error: redefinition of 'enum fixed'
enum inline_use : int value;                     // error: an underlying type belongs only
constexpr struct { volatile int a; } shaky = {1};  // error: cannot be volatile
static auto int typed = 1;                       // error: 'auto' cannot be combined
struct open { int count, items[]; } many[] = {{1, {2}}, {3, {4}}};  // error: only the outermost struct
int separated = 0x'1;                            // error: invalid suffix
int compared = nullptr == 1;                     // error: invalid operands
[[maybe_unused(1)]] int excused;                 // error: invalid argument
[[noreturn]] int object;                         // warning: 'noreturn' cannot stand here
[[vendor::if(any; {balanced} [tokens] +)]] int foreign;  // warning: unknown attribute 'if'
__attribute__((optimize("trapv"))) void checked(void);   // error: the option 'trapv' is not supported
#pragma STDC FENV_ROUND FE_UPWARD                // error: is not supported

void statements(void) {
  [[fallthrough]];                               // warning: 'fallthrough' cannot stand here
  (void)&(register int){1};                      // error: the address of the register variable
}
__attribute__((naked)) void bare(int n) { n++; } // error: in a naked function
