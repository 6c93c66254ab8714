int x;
/* never closed // error: unterminated comment
