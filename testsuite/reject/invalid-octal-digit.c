int month = 09; // error: invalid digit '9' in octal constant
