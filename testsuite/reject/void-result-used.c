void run(void);
void f(void) {
    int status = run(); // error: an expression of type 'void' has no value to use in initialization
}
