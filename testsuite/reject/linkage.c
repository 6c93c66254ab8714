int kind;
void kind(void);                     // error: 'kind' redeclared as a different kind of symbol
static int hidden;
int hidden;                          // error: non-static declaration of 'hidden' follows a static one
extern int shared;
_Thread_local int shared;            // error: 'shared' is thread-local in one declaration
typedef int number;
typedef long number;                 // error: conflicting types for 'number': 'long' here, but 'int' before
int twice = 1;                       // note: previous definition is here
int twice = 2;                       // error: redefinition of 'twice'
int unsized[];                       // warning: array 'unsized' is assumed to have one element
static int missing(void);            // warning: 'missing' is static and used, but never defined
int (*pointer)(void) = missing;
void other(void) __attribute__((alias("nowhere")));  // error: which this file does not define
inline int reads(void) { return hidden; }  // warning: 'hidden' is static, but is used in the inline definition
int old(a) int a; { return a; }
int old(double);                     // error: conflicting types for 'old'
