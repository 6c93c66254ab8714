// options: -S -o /dev/null
void use(char *);
void f(void) { // error: take more than 2 GB of stack
  char huge[3000000000];
  use(huge);
}
