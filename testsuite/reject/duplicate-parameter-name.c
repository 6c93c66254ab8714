int add(int a, int a); // error: redefinition of 'a'
