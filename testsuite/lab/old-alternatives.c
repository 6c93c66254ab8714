// options: -std=gnu89 -w
// Definitions and declarations from before prototypes.
counter = 1, other;
sum(a, b) int a, b; { return a + b; }
