struct s {
    int n;
    char data[]; // error: a flexible array member must be the last of a struct, after another member
    int tail;
};
