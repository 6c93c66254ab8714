int f(int *v, double at) {
    return v[at]; // error: array subscript has the non-integer type 'double'
}
