struct point { int x; };
point origin; // error: unknown type name 'point'; did you mean 'struct point'?
