void f(const char *s) {
    switch (s) { default: break; } // error: 'switch' needs an integer, not 'const char *'
}
