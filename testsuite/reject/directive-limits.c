#define TEN(x) x x x x x x x x x x
#define MILLION(x) TEN(TEN(TEN(TEN(TEN(TEN(x))))))
#if MILLION(!) 0 // error: this directive is nested too deep
#endif

#embed "/dev/zero" // error: larger than 64 MB
