// options: -fsyntax-only -std=c17 -pedantic-errors
struct unknown early = {1};                      // error: incomplete type 'struct unknown'
typedef int (*rows)[];
typedef int (*rows)[2];                          // error: conflicting types
typedef int (*rows)[];
void takes_atomic(_Atomic int);
void takes_atomic(int);                          // error: conflicting types
void (*callback)(a, b);                          // error: parameter 'a' has no type
void hinted(inline int);                         // error: apply only to functions
void twice(int a[static static 2]);              // error: expected a length
inline struct tag { int a; };                    // error: apply only to functions
_Alignas(0) typedef int aligned;                 // error: '_Alignas' applies only
enum again { A = sizeof(enum again { B } *) };   // error: redefinition of 'enum again'
struct padding { int : 1; };                     // error: no named members
struct open { int count, items[]; };
struct open one = {1, {2}};                      // error: initializing a flexible array member
int length[1.0 < 2.0];                           // error: not an integer constant expression
int escape = '\e';                               // error: the escape sequence
double suffixed = 1.0q;                          // error: the suffix 'q'
__int128 wide;                                   // error: '__int128'
int span[2] = {[0 ... 1] = 1};                   // error: ranges in designators
int two = _Generic((rows)0, int (*)[1]: 1, int (*)[2]: 2);  // error: duplicate association
static int measured(void);
int size = sizeof measured();

void pointers(int *plain, _Atomic int *atomic, void (*code)(void), void *data, char *text) {
  (void)(plain == atomic);                       // error: distinct pointer types
  (void)(code < code);                           // error: ordering pointers to functions
  (void)(code == data);                          // error: mixing a function pointer
  unsigned char *bytes = text;                   // error: changes the sign
  int *restrict *promise = 0, **less = promise;  // error: discards 'restrict'
}

void scopes(int n) {
  int (*result(void))[n];                        // error: cannot be variably modified
  __extension__ 0;
  __label__ late;                                // error: must come first
}
int main(int count) { return 0; }                // error: 'main' should not be static, and should take
