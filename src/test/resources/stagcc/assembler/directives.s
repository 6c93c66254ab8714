# What people write by hand. Each section must come out as GNU as makes it.
	.data
	.equ	ten, 10
	count = 0
	.byte	1 + 2 * 3, (1 + 2) * 3, 1 << 2 + 1, 7 & 3 + 1, -1, ~0, !0, 'a', '\n', 017, 0b101, 0xfF, ten % 3
	.byte	2 < 3, 2 == 3, 1 && 2, 0 || 0, 9 / 2, 6 ^ 3, 5 <> 4 /* a comment */, 8 >> 1
	.short	end - start ; .long (end - start) * 2 ; .quad -2, 0xfffffffffffffffe
	.octa	0x0102030405060708090a0b0c0d0e0f10
	.float	1.5, -0.25
	.double	1e10
start:	.ascii	"a\tb\\\"\101\x42;#", "c"
	.asciz	"d", ""
	.uleb128 300, end - start, 0
	.sleb128 -129, start - end
	.fill	3, 2, 0x1234
	.balign	8, 0xaa
	.skip	200, 7
	.p2align 4,,3
end:	.zero	2
	.space	end - start - 200
	.org	. + 5, 1

	.macro	pair first, second=9
	.byte	\first, \second
	count = count + 1
	.endm
	.macro	all head:req, tail:vararg
label\@\()_\head:
	.byte	\head
	.ifnb	\tail
	all	\tail
	.exitm
	.endif
	.byte	0xee
	.endm
	pair	1
	pair	2 3
	pair	second=4, first=5 + 1
	all	1, 2, 3
	.purgem	pair

	.rept	3
	count = count + 1
	.irp	value, 1, ten
	.byte	count * \value
	.endr
	.endr
	.irpc	digit, 123
	.byte	\digit
	.endr

	.if	count == 5
	.byte	1
	.elseif	count == 6
	.byte	2
	.ifdef	nowhere
	.error	"not reached"
	.else
	.byte	3
	.endif
	.else
	.byte	4
	.endif
	.ifc	a, a
	.byte	5
	.endif

	.pushsection .rodata
1:	.long	2f - 1b, later
	.incbin	"included.bin", 1, 2
2:	.section .rodata.other, "a"
	.byte	1
	.previous
	.include "included.s"
	.popsection
	.byte	0xff
	.set	later, 0x55
