void f(int n) {
    int v[n] = {1, 2}; // error: an array of variable length can be initialized only by '{}'
}
