void f(void) {
    const int n = 1;
    n = 2; // error: cannot modify 'n', whose type 'const int' is read-only
}
