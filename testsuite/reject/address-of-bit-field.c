struct s { unsigned on : 1; } v;
void *f(void) {
    return &v.on; // error: '&' cannot be applied to a bit-field
}
