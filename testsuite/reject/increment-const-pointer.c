void f(int *const p) {
    p++; // error: cannot modify 'p', whose type 'int *const' is read-only
}
