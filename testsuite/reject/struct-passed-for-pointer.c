struct s { int a; };
void use(struct s *);
void f(struct s v) {
    use(v); // error: cannot convert 'struct s' to 'struct s *' in argument; take its address with '&'
}
