extern char name[];
char *name; // error: conflicting types for 'name': 'char *' here, but 'char[]' before
