register int nameless;                  // error: not allowed in a declaration at file scope
register long scratch asm("rax");       // error: in the register 'rax' is not supported
register double real asm("r13");        // error: must be an integer or a pointer
register long counter asm("r14");
long *where(void) { return &counter; }  // error: cannot take the address
