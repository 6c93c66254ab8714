enum one { ONE };
enum two { TWO };
void f(int x, enum one *one, enum two *two) {
  int *fine = (int)0.0 + (1 ? 0 : 1);
  int *chosen = 0 ? x : 0;       // error: without a cast
  int *sum = (int)(0.0 + 0.0);   // error: without a cast
  one = two;                     // error: incompatible pointer type
}
