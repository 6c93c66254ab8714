int object;
int function(void) __attribute__((alias("object")));  // error: only one of them is a function
