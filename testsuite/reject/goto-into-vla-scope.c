void f(int n) {
    goto done; // error: cannot jump into the scope of 'v', which has a variably modified type
    int v[n];
    done: ;
}
