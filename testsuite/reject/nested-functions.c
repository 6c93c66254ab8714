void take(void (*)(void));
_Decimal64 money;                    // error: '_Decimal64' is not supported

void outer(int n) {
  void leaves(void) { goto done; }   // error: a label outside the nested function is not supported
  take(leaves);                      // error: taking the address of a nested function is not supported
  int varying[n];
  int reads(void) { return varying[0]; }  // error: among variably modified types
done:;
}
