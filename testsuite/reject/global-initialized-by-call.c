int get(void);
int n = get(); // error: initializer element is not a compile-time constant
