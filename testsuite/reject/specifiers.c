int char two_types;                  // error: 'char' cannot be combined with the specifiers before it
long long long too_long;             // error: 'long' cannot be combined
static extern int two_classes;       // error: 'extern' cannot be combined
unsigned double no_sign;             // error: 'double' cannot be made short, long, signed
restrict int not_a_pointer;          // error: 'restrict' needs a pointer to an object, not 'int'
_Atomic(int[2]) whole_array;         // error: '_Atomic' cannot be applied to 'int[2]'
static no_type;                      // error: type specifier is missing
auto int at_file_scope;              // error: not allowed in a declaration at file scope
typedef _Alignas(8) int aligned;     // error: '_Alignas' applies only to variables and members
_Alignas(1) int too_weak;            // error: '_Alignas' cannot reduce the alignment of 'int'
_Alignas(3) int odd;                 // error: the alignment 3 is not a power of two
_BitInt(65536) too_wide;             // error: and be at most 65535
inline int not_a_function;           // error: 'inline' and '_Noreturn' apply only to functions
__auto_type nothing_to_infer;        // error: an inferred type needs one plain name
size_t length;                       // error: unknown type name 'size_t'; did you forget to include <stddef.h>?
unsinged count;                      // error: unknown type name 'unsinged'; did you mean 'unsigned'?
struct forgot { int a; }             // error: expected ';' after the type before 'int'
int after;
int;                                 // warning: declaration does not declare anything
