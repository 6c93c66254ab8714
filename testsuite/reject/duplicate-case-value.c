enum { A = 2 };
void f(int n) {
    switch (n) {
        case A: break;
        case 1 + 1: break; // error: duplicate case value 2
    }
}
