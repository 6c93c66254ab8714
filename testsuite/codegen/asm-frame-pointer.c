// options: -S -o /dev/null
void f(void) {
  __asm__("" : : : "rbp"); // error: it is the frame pointer
}
