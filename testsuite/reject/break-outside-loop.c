void f(int n) {
    if (n) break; // error: 'break' is not inside a loop or a switch statement
}
