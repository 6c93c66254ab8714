_Decimal64 money;                    // error: '_Decimal64' is not supported

void outer(int n) {
  auto int promised(void);           // error: 'promised' is declared, but never defined
  static void hidden(void) {}        // error: invalid storage class
  void leaves(void) { goto done; }   // error: use of undeclared label 'done'
  struct varying { char bytes[n]; };
  void takes(struct varying v) {}    // error: a parameter of variable size is not supported
done:;
}

void grows(int n) {
  __label__ done;
  void leaves(void) { goto done; }
  __builtin_alloca(n);               // error: a block whose label a nested function names is not supported
done:;
}
