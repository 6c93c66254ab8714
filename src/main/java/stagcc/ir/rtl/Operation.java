package stagcc.ir.rtl;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.target.Mode;

/** An operator with up to three operands. */
public final class Operation extends Rtx {
  private final @Nullable Rtx first;
  private final @Nullable Rtx second;
  private final @Nullable Rtx third;

  public Operation(
      Code code, Mode mode, @Nullable Rtx first, @Nullable Rtx second, @Nullable Rtx third) {
    super(code, mode);
    this.first = first;
    this.second = second;
    this.third = third;
  }

  public static Operation of(Code code, Mode mode) {
    return new Operation(code, mode, null, null, null);
  }

  public static Operation of(Code code, Mode mode, Rtx operand) {
    return new Operation(code, mode, operand, null, null);
  }

  public static Operation of(Code code, Mode mode, Rtx left, Rtx right) {
    return new Operation(code, mode, left, right, null);
  }

  public static Operation set(Rtx destination, Rtx source) {
    return of(Code.SET, Mode.VOID, destination, source);
  }

  public static Operation mem(Mode mode, Rtx address) {
    return of(Code.MEM, mode, address);
  }

  /** {@code value + amount}, or just the value. */
  public static Rtx offset(Rtx value, long amount) {
    return amount == 0 ? value : of(Code.PLUS, value.mode, value, Const.of(value.mode, amount));
  }

  public Rtx first() {
    return requireNonNull(first);
  }

  public Rtx second() {
    return requireNonNull(second);
  }

  public Rtx operand(int index) {
    return requireNonNull(index == 0 ? first : index == 1 ? second : third);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Operation that
        && code == that.code
        && mode == that.mode
        && Objects.equals(first, that.first)
        && Objects.equals(second, that.second)
        && Objects.equals(third, that.third);
  }

  @Override
  public int hashCode() {
    return (code.ordinal() * 31 + Objects.hashCode(first)) * 31 + Objects.hashCode(second);
  }
}
