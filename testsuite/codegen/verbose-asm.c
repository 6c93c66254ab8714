// options: -O0 -S -o - -fverbose-asm
// check: verbose-asm.c:5: int twice(int half) { return half * 2; }
// check: half
// check: movl	%edi,
int twice(int half) { return half * 2; }
