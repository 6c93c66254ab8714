// options: -S -o /dev/null
void f(int x) {
  __asm__("" : : "I"(x)); // error: impossible constraint 'I' in 'asm'
}
