// options: -S -o /dev/null
void f(int x) {
  __asm__("incl %y0" : "+r"(x)); // error: cannot print operand '%y0'
}
