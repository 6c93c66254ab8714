int area(int);
long area(int side) { return side; } // error: conflicting types for 'area': 'long (int)' here, but 'int (int)' before
