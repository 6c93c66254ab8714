// options: -fsyntax-only -Wall
#include <string.h>
enum colour { RED };
enum shape { ROUND };
int take(int, int);

int layout(int n) {
  if (n)
    n++;
    n--;                                 // warning: as if it were inside the 'if'
  for (int i = 0; i < n; i++);
  {                                      // warning: as if it were inside the 'for'
    n--;
  }
  while (take(n, n));
  if (n)
    n++;
  return n;
}

int order(int i, int *a) {
  i = i++;                               // warning: 'i' is changed and also used
  a[i] = i++;                            // warning: 'i' is changed and also used
  take(i++, i);                          // warning: 'i' is changed and also used
  i = take(i++, 0);
  i = i++ && i;
  a[0] = (i++, i);
  *a++ = i = i + 1;
  return i++ ? i : -i;
}

int compare(int n, double d, enum colour colour, enum shape shape, long *p, long **q) {
  memset(p, 0, sizeof p);                // warning: the size of the pointer 'long *'
  memset(p, sizeof *p, 0);               // warning: may be swapped
  memcpy(q, &p, sizeof p);
  if (n == n) return d != d;             // warning: 'n' is compared with itself
  return colour == shape;                // warning: different enumerations
}
