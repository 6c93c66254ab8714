int *f(int n) {
    return &(n + 1); // error: cannot take the address of a value of type 'int' that is not an lvalue
}
