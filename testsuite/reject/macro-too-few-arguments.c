#define ADD(a, b) ((a) + (b))
int n = ADD(1); // error: too few arguments to macro 'ADD': expected 2, have 1
