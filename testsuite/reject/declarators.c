struct unknown;
typedef char wide __attribute__((aligned(8)));
int n;
struct unknown holes[2];             // error: 'holes' is declared as an array of 'struct unknown'
wide gaps[2];                        // error: is greater than its size
int fraction[1.5];                   // error: the size of an array has the non-integer type 'double'
int varying[n];                      // error: 'varying' has a variable length at file scope
int huge[1ul << 62];                 // error: 'huge' is too large
int star[*];                         // error: '[*]' is allowed only in a function prototype
int promised[static 2];              // error: belong only in the first brackets of a parameter
void first(..., int);                // error: '...' must come last
void second(void, int);              // error: 'void' must be the only parameter
void third(a, b);                    // error: parameter 'a' has no type
void fourth(struct local *);         // warning: 'struct local' is declared inside a parameter list
int named = sizeof(int x);           // error: unexpected name 'x' in a type name
typedef int number = 1;              // error: 'number' is not an object
register void fifth(void);           // error: invalid storage class or alignment for function 'fifth'
struct unknown sixth(void) { }       // error: function 'sixth' returns the incomplete type
void seventh(a) int a, b; { }        // error: 'b' is not in the list of parameters
void eighth(long);
void eighth(a) int a; { }            // error: the parameters of 'eighth' do not match its prototype

void block(void) {
  static int fixed[n];               // error: 'fixed' has static storage, so its size must be constant
  struct unknown object;             // error: variable 'object' has the incomplete type
  extern int elsewhere = 1;          // error: 'elsewhere' is 'extern' in a block
}
