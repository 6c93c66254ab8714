void f(int a, int b) {
    if (a + b = 3) return; // error: expression is not assignable: it is not an lvalue
}
