void f(int n) {
    if (n); n++;
    else n--; // error: 'else' without a previous 'if'
}
