// options: --extend=support/Forever.g4
void f(void) {
  forever; // error: the rewrite of 'forever_statement' does not end
}
