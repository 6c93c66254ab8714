double f(int *p) {
    return (double)p; // error: cannot convert a value of type 'int *' to 'double'
}
