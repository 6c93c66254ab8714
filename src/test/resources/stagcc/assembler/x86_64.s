# Branches at the edge of their reach, prefixes, relocations and unwind rules.
	.text
	.globl	function
	.type	function, @function
function:
	.cfi_startproc
	pushq	%rbp
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rbp, 0
	.cfi_remember_state
0:	jmp	1f
	.skip	127, 0x90
1:	jne	1f
	.skip	128, 0x90
1:	jz	0b
	loop	1b
	.cfi_def_cfa rsp, 32
	.cfi_register 3, r12
	.cfi_escape 0x2e, 0
	.p2align 4
	LOCK addl $1, (%rdi)
	rep; movsb
	rep stosq
	rep stos %eax, %es:(%rdi)
	notrack jmp *%rax
	call	*8(%rax,%rbx,8)
	movl	(%eax,%ecx), %edx
	movb	%ah, %bl
	movq	%fs:40, %rax
	movl	$(2f - 1b), 4 * (1 + 1)(,%rax,4)
	fadd	%st(1), %st
	.cfi_restore_state
	.cfi_restore rbp
	call	outside
	call	outside@PLT
	jmp	outside
	movq	outside@GOTPCREL(%rip), %rax
	call	*outside@GOTPCREL(%rip)
	cmpl	$1, outside+8(%rip)
	movl	$outside, %eax
	movq	$outside, %rax
	movabsq	$outside@GOTOFF, %rax
	movl	%fs:variable@tpoff, %eax
	addq	variable@gottpoff(%rip), %rax
	leaq	variable@tlsld(%rip), %rdi
2:	ret
	.cfi_endproc
	.size	function, .-function
	.weakref alias, optional
	.data
	.quad	alias, function + 1
	.long	outside - .
	.set	moving, outside
	.quad	moving
	.set	moving, other
	.quad	moving
	.comm	shared, 8, 8
	.lcomm	private, 3
