// options: -fsyntax-only -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition
// options: -Wvla -Wcast-qual -Wfloat-equal -Wpointer-arith -Wwrite-strings -Wswitch-enum
// options: -Wswitch-default -Wdeclaration-after-statement
enum side { LEFT, RIGHT };
int global;
int vague();                                 // warning: function declaration is not a prototype
static void old(a) int a; {}                 // warning: old-style function definition // warning: is not a prototype

void f(enum side side, const char *text, void *raw, double x) {  // warning: no previous prototype for 'f'
  int global = x == 1;                       // warning: declaration of 'global' shadows // warning: comparing floating-point values
  char *writable = "text";                   // warning: a string literal becomes the writable 'char *'
  writable = (char *)text;                   // warning: discards a qualifier
  raw++;                                     // warning: arithmetic on a pointer of type 'void *'
  int varying[global];                       // warning: variable length array // warning: declaration follows a statement
  switch (side) { case LEFT: default: ; }    // warning: leaves 'RIGHT' to its 'default'
  switch (global) {}                         // warning: this switch statement has no 'default'
}
