// options: -O2 -fdump-tree-optimized=stdout
// check: Function simple
// check: puts (
// check: putchar (10)
// check: fputs (
// check: Function formatted
// check: printf (
// check: printf (
int printf(const char *, ...);

void simple(void *stream, const char *text) {
  __builtin___printf_chk(1, "%s\n", text);
  printf("%s", "\n");
  __builtin_fprintf(stream, "%s", text);
}

int formatted(int n) {
  printf("%d\n", n);
  return printf("counted\n");
}
