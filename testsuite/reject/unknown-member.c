struct s { int length; };
int f(struct s *p) {
    return p->len; // error: no member named 'len' in 'struct s'
}
