char *f(char *a, char *b) {
    return a + b; // error: invalid operands to '+': 'char *' and 'char *'
}
