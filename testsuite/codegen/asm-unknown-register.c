// options: -S -o /dev/null
void f(void) {
  __asm__("" : : : "r99"); // error: unknown register name 'r99' in 'asm'
}
