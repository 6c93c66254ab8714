int outside = ({ 1; });              // error: a statement expression is allowed only inside a function

int jumps(int n) {
again:
again:                               // error: redefinition of label 'again'
  goto agian;                        // error: use of undeclared label 'agian'; did you mean 'again'?
  goto inside;                       // error: cannot jump into the scope of a statement expression
  ({ inside: 0; });                  // note: that scope starts here
  switch (n) {
    default:
    default:                         // error: a switch statement may have only one 'default'
    case 1 ... 5:
    case 4:                          // error: duplicate case value 4
    case 9 ... 7:                    // warning: this case range is empty
    case n:;                         // error: a case label must be an integer constant expression
      int varying[n];
    case 20:;                        // error: cannot jump into the scope of 'varying'
  }
  for (static int i;;) {}            // error: may declare only automatic variables
  __asm__("" : "r"(n));              // error: invalid constraint 'r'
  __asm__("%[missing]" : : "r"(n));  // error: 'missing' does not name exactly one operand
  __asm__ goto("" : :);              // error: takes labels if and only if it is 'asm goto'
  return;                            // error: 'jumps' must return a value of type 'int'
}

void nothing(void) { return 1; }     // error: 'nothing' returns void
_Noreturn void never(void) { return; }  // warning: 'never' is declared 'noreturn'
