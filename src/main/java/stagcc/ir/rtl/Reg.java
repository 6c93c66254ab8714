package stagcc.ir.rtl;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import stagcc.target.Mode;

/**
 * A register, seen in one mode. The low numbers are the CPU's own registers; the others are
 * pseudo-registers, of which there is no shortage.
 */
public final class Reg extends Rtx {
  public static final int FIRST_VECTOR = 32;
  public static final int FIRST_PSEUDO = 64;

  private static final Reg[] HARD = new Reg[Mode.values().length * FIRST_PSEUDO];

  static {
    Mode[] modes = Mode.values();
    Arrays.setAll(HARD, i -> new Reg(modes[i / FIRST_PSEUDO], i % FIRST_PSEUDO));
  }

  public final int number;

  Reg(Mode mode, int number) {
    super(Code.REG, mode);
    this.number = number;
  }

  public static Reg of(Mode mode, int number) {
    return number < FIRST_PSEUDO
        ? HARD[mode.ordinal() * FIRST_PSEUDO + number]
        : new Reg(mode, number);
  }

  public boolean isPseudo() {
    return number >= FIRST_PSEUDO;
  }

  /** The same register in another mode. */
  public Reg as(Mode other) {
    return other == mode ? this : of(other, number);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Reg that && number == that.number && mode == that.mode;
  }

  @Override
  public int hashCode() {
    return number;
  }
}
