// Each slip gets one message, and what follows it is still checked.
struct point { int x, y; }              // error: expected ';' after the type before 'int'
int after_point;
int numbers[] = {1, 2 3, 4};            // error: expected ',' or '}' before '3'
enum colour { RED; GREEN; BLUE };       // error: expected ',' or '}' before ';'
int sum(int a; int b) { return a + b; } // error: expected ')' before ';'
int table[10;];                         // error: expected ']' before ';'
int words(int x) {
  return x and 2;                       // error: expected ';' after return statement
}
int typo(int x) {
  retrun x;                             // error: did you mean 'return'?
}
struct point origin(void) {
  return {0, 0};                        // error: expected an expression before '{'
}
int again(int x) {
  return again(int x);                  // error: expected an expression before 'int'
}
void say(int, ...) __attribute__((format(printf, 1, 2)));  // error: invalid argument
