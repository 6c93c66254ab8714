enum { LIMIT = 4 };
void f(void) {
    LIMIT = 5; // error: expression is not assignable: it is not an lvalue
}
