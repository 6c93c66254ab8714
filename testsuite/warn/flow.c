// options: -fsyntax-only -Wall -Wextra
enum color { RED, GREEN, BLUE };
void use(int);

int f(enum color color, signed char small) {
  int unset, sum;
  use(unset);                                // warning: 'unset' is used uninitialized
  for (int i = 0; i < 3; i++) sum += i;      // warning: 'sum' is used uninitialized
  switch (color) {                           // warning: this switch statement does not handle 'BLUE'
    case RED: use(1);
    case GREEN: use(2);                      // warning: control falls into this case
  }
  switch (color) { case 7: default: break; } // warning: the case value 7 is not in 'enum color'
  switch (small) { case 200: break; }        // warning: outside the range of 'signed char'
  if (small);                                // warning: this 'if' has an empty body
  if (small) if (color) use(1); else use(2); // warning: add braces to show which 'if'
  if (small) return 1;
}                                            // warning: control reaches the end of the non-void function 'f'
