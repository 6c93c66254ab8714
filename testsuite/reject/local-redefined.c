void f(void) {
    int n = 1;
    int n = 2; // error: redefinition of 'n'
}
