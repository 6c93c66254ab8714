// options: -fsyntax-only -Wall -Wformat-security
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void f(long n, char *text, ...) {
  printf("%d", n);                           // warning: format '%d' needs an argument of type 'int', not 'long'
  printf("%s %*s", text, 3);                 // warning: format '%*s' needs an argument of type 'char *', and there is none
  printf("%s", text, n);                     // warning: the format does not use this argument
  printf("%y");                              // warning: invalid conversion '%y' in format
  scanf("%f", &(double){0});                 // warning: of type 'float *', not 'double *'
  printf(text);                              // warning: the format is not a string literal
  strcpy(text, NULL);                        // warning: argument 2 of 'strcpy' must not be null
  va_list list;
  va_start(list, text);
  (void)va_arg(list, short);                 // warning: 'short' is promoted to 'int'
}
