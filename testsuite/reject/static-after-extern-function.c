int step(void);
static int step(void) { return 0; } // error: static declaration of 'step' follows a non-static one
