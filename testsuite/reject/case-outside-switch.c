void f(int n) {
    switch (n) { case 0: break; }
    case 1: return; // error: 'case' is not inside a switch statement
}
