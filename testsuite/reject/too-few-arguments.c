int add(int, int);
int f(void) {
    return add(1); // error: too few arguments to 'add': expected 2, have 1
}
