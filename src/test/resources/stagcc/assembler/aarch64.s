// Aliases, literal pools, relocations and unwind rules.
	.text
	.globl	function
counter	.req	x9
function:
	.cfi_startproc
	stp	fp, lr, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset x29, -16
	.cfi_offset d8, -8
	MOV	counter, 5
	add	x0, x1, #-4096
	cmp	w0, #(1 << 4) + 1
	add	x0, sp, w1, uxtw
	ldr	w0, [x1, w2, sxtw 2]
	ldr	x0, [x1], 8
	ldr	x0, [x1, #-8]
	ld1	{v0.16b-v3.16b}, [x0], #64
	mov	v0.s[1], w2
	fmov	d0, 2.5e+0
	fcmp	s0, #0.0
1:	b.ne	1b
	tbz	x3, #40, 1b
	ldr	x0, =0x1122334455667788
	adrp	x0, s1
	add	x0, x0, :lo12:s1
	ldrh	w0, [x0, #:lo12:s1 + 2]
	adrp	x0, :got:outside
	ldr	x0, [x0, :got_lo12:outside]
	add	x0, x0, #:tprel_hi12:variable, lsl #12
	adrp	x0, :tlsdesc:variable
	.tlsdesccall variable
	blr	x1
	mrs	x0, s3_3_c13_c0_2
	bl	outside
	mov	x2, #later
	add	x2, x2, later
	ldr	x2, [x3, later]
	movk	x2, #:abs_g1_nc:0x12345678
	.inst	0xd503201f
	b	outside
	.cfi_endproc
	.data
	.word	outside - .
	.xword	function
later = 24
