int triple(void)[3]; // error: a function cannot return the array type 'int[3]'
