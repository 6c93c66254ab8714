struct s { int a; };
void f(struct s v) {
    if (v) return; // error: a value of type 'struct s' is used where a scalar is required
}
