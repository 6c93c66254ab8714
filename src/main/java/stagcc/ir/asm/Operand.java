package stagcc.ir.asm;

import org.jspecify.annotations.Nullable;

/**
 * An operand of an instruction. Operands come in the order of the text: AT&amp;T's on x86-64, where
 * the printer supplies {@code $} and the {@code *} of an indirect branch.
 */
public sealed interface Operand
    permits Register,
        Expression,
        Operand.Memory,
        Operand.Offset,
        Operand.Indexed,
        Operand.Shift,
        Operand.Lane,
        Operand.RegisterList,
        Operand.Keyword,
        Operand.Fraction {

  /**
   * x86-64: {@code segment:displacement(base,index,scale)}. The base may be {@link Register#RIP}.
   */
  record Memory(
      Expression displacement,
      @Nullable Register base,
      @Nullable Register index,
      int scale,
      @Nullable Register segment)
      implements Operand {
    public static Memory at(Register base, long displacement) {
      return new Memory(new Expression.Constant(displacement), base, null, 1, null);
    }

    public static Memory ripRelative(Expression target) {
      return new Memory(target, Register.RIP, null, 1, null);
    }
  }

  /** arm64: {@code [base, offset]}, {@code [base, offset]!} or {@code [base], offset}. */
  record Offset(Register base, Expression offset, Writeback writeback) implements Operand {
    public static Offset at(Register base, long offset) {
      return new Offset(base, new Expression.Constant(offset), Writeback.NONE);
    }
  }

  /** When the base of an {@link Offset} is updated. */
  enum Writeback {
    NONE,
    PRE_INDEX,
    POST_INDEX
  }

  /** arm64: {@code [base, index]} or {@code [base, index, sxtw #2]}. */
  record Indexed(Register base, Register index, @Nullable Shift shift) implements Operand {}

  /** arm64: a shift or extension of the operand before it, such as {@code lsl #3}. */
  record Shift(ShiftKind kind, int amount) implements Operand {}

  /** The shifts, then the extensions, each in the order of their encoding. */
  enum ShiftKind {
    LSL,
    LSR,
    ASR,
    ROR,
    UXTB,
    UXTH,
    UXTW,
    UXTX,
    SXTB,
    SXTH,
    SXTW,
    SXTX,
    MSL
  }

  /** arm64: {@code v1.s[2]}, where {@code element} is {@code s1}. */
  record Lane(Register element, int index) implements Operand {}

  /**
   * arm64: consecutive vectors, {@code {v0.16b, v1.16b}}.
   *
   * @param lane -1, or the index in {@code {v0.s, v1.s}[1]}, where {@code first} is {@code s0}
   */
  record RegisterList(Register first, int count, int lane) implements Operand {}

  /** arm64: a condition, barrier, prefetch operation or system register, in lower case. */
  record Keyword(String word) implements Operand {}

  /** arm64: the immediate of {@code fmov} and {@code fcmp}. */
  record Fraction(double value) implements Operand {}
}
