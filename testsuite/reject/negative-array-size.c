char check[sizeof(int) == 1 ? 1 : -1]; // error: 'check' is declared as an array with a negative size
