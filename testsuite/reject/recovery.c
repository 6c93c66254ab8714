// Each mistake gets one message, at its own place, and the errors after it are still found.
int first = 1                        // error: expected ';' at end of declaration
struct point {
  int x                              // error: expected ';' at end of member declaration
  int y;
};
void prototype(void)                 // error: expected ';' at end of declaration
int body(struct point p) {
  int sum = p.x                      // error: expected ';' at end of declaration
  sum += p.y                         // error: expected ';' after expression
  int lost = sum + ;                 // error: expected an expression before ';'
  if (sum > lost {                   // error: expected ')' before '{' // note: to match this '('
    sum = missing;                   // error: use of undeclared identifier 'missing'
  }
  Widget *widget = 0;                // error: unknown type name 'Widget'
  Gadget gadget;                     // error: unknown type name 'Gadget'
  sum = gadget.size + widget->size + missing;
  return sum                         // error: expected ';' after return statement
}
int takes(Thing *thing, int n) { return thing->count + n; }  // error: unknown type name 'Thing'
}                                    // error: expected a declaration before '}'
int last(void) { return first; }
int unclosed(void) {                 // note: to match this '{'
  return 0;                          // error: expected '}' at end of input
