// options: -mavx -S -o /dev/null
typedef float wide __attribute__((vector_size(32)));
wide elsewhere(wide);
static wide here(wide w) { return w; }
void f(wide *p) {
  *p = here(*p);
  *p = elsewhere(*p);  // error: passing a 32-byte vector between files is not supported
}
