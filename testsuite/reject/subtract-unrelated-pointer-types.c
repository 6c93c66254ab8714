long f(int *a, char *b) {
    return a - b; // error: invalid operands to '-': 'int *' and 'char *'
}
