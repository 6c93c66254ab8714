long a = 1xyz;                       // error: invalid suffix 'xyz' on integer constant
long b = 99999999999999999999;       // error: integer constant is too large for any integer type
unsigned long c = 18446744073709551615;  // warning: integer constant is so large that it is unsigned
double d = 1e+;                      // error: lacks the digits of its significand or its exponent
float e = 1e99f;                     // warning: floating constant exceeds the range of 'float'
void *f = u"a" U"b";                 // error: the prefixes 'u' and 'U' cannot be joined
int g = '';                          // error: empty character constant
int h = u'ab';                       // error: does not fit in one code unit
int i = 'ab';                        // warning: multi-character character constant
int j = '\q';                        // warning: unknown escape sequence '\q'
char *k = "\xg \ud800";              // error: '\x' is not a valid // error: '\ud800' is not a valid
int l = '\x100';                     // warning: escape sequence '\x100' is out of range
int m @;                             // error: stray '@' in program
char *n = "open;                     // error: missing terminating
