#define A(x) x x x x x x x x x x x x x x x x
#define DROP(x)
#define LATER(x) DROP(x)
#define B(x) LATER(x) LATER(x) LATER(x) LATER(x) LATER(x) LATER(x) LATER(x) LATER(x)
#define C(x) B(x) B(x) B(x) B(x) B(x) B(x) B(x) B(x)
#define D(x) C(x) C(x) C(x) C(x) C(x) C(x) C(x) C(x)
D(A(A(A(A(1))))) // error: is too large
