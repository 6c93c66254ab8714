struct s {
    int size;
    long size; // error: duplicate member 'size'
};
