struct tag { int a; };               // note: previous declaration is here
union tag *wrong;                    // error: 'union tag' does not match the earlier 'struct tag'
struct fields {
  float real : 2;                    // error: a bit-field cannot have the type 'float'
  int wide : 33;                     // error: must be from 1 to 32, not 33
  int none : 0;                      // error: must be from 1 to 32, not 0
  int method(void);                  // error: member 'method' has the function type
  struct { int real; };              // error: duplicate member 'real'
};
typedef float real;
enum fixed : real { A };             // error: cannot be the underlying type of an enumeration
enum small : char { B = 300 };       // error: the value 300 of 'B' does not fit in 'char'
enum { C = 2147483647, D };          // error: the value 2147483648 of 'D' does not fit in 'int'
enum { E = -1, F = -1ul };           // warning: exceed the range of the largest integer type
enum { G = 1.5 };                    // error: the value of an enumerator must be an integer constant
enum { H,, I };                      // error: expected an identifier before ','
struct tolerated { int last };       // warning: expected ';' after the last member
