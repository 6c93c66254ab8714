struct s { int a; };
struct s v = {.b = 1}; // error: no member named 'b' in 'struct s'
