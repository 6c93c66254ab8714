void f(void) {
    char name[8];
    name = "text"; // error: an object of the array type 'char[8]' is not assignable
}
