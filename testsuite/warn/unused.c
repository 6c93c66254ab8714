// options: -fsyntax-only -Wall -Wextra
static int forgotten;                        // warning: unused variable 'forgotten'
static void idle(void) {}                    // warning: unused function 'idle'
__attribute__((warn_unused_result)) int must(void);
#pragma whatever                             // warning: ignoring '#pragma whatever'

void f(int ignored,                          // warning: unused parameter 'ignored'
       int written) {                        // warning: parameter 'written' is set but not used
  typedef int name;                          // warning: unused typedef 'name'
  int local;                                 // warning: unused variable 'local'
  int stored;                                // warning: variable 'stored' is set but not used
  stored = 1;
  written = 2;
  must();                                    // warning: the result of 'must' should not be ignored
spot:                                        // warning: unused label 'spot'
  f == 0;                                    // warning: this expression has no effect
}
