struct s { int a; };
int f(struct s *p) {
    return p.a; // error: 'struct s *' is not a struct or a union; did you mean '->'?
}
