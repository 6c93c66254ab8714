int f(int n) {
    return *n; // error: '*' needs a pointer, not 'int'
}
