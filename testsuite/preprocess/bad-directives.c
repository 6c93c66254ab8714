// options: -E
#frobnicate // error: invalid preprocessing directive #frobnicate
#error it's wrong // error: #error it's wrong
#warning mind this // warning: #warning mind this
#line x // error: #line needs a line number
#include nothing // error: expected "FILENAME" or <FILENAME>
#embed "support/bytes.txt" colour(red) // error: invalid #embed parameter 'colour'
#endif // error: #endif without #if
#if 1 + // error: unexpected end of line in preprocessor expression
#elif 1.5 // error: '1.5' is not a valid integer
#elif 1 % 0 // error: division by zero
#elif defined 3 // error: 'defined' needs a macro's name
#else
#else // error: #else after #else
#endif junk // warning: extra tokens at end of #endif directive
#ifdef // error: macro name must be an identifier
#endif
#if 1 // error: unterminated #if
