int f(int count) {
    return cuont + 1; // error: use of undeclared identifier 'cuont'; did you mean 'count'?
}
