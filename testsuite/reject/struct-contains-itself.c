struct node {
    int value;
    struct node next; // error: member 'next' has the incomplete type 'struct node'
};
