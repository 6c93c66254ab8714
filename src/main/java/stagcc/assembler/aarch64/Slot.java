package stagcc.assembler.aarch64;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.asm.Register;
import stagcc.target.Target;

/**
 * One operand of a row of the table.
 *
 * @param bank the register's bank; for other kinds, the row's
 * @param position the lowest bit of the field that takes the register or number
 * @param width the bits of an unsigned number, or the registers of a list
 * @param words the meaning of each keyword
 */
record Slot(
    Kind kind,
    Register.Bank bank,
    int position,
    int width,
    Map<String, Long> words,
    boolean optional) {
  static final int D = 0;
  static final int N = 5;
  static final int A = 10;
  static final int M = 16;

  /**
   * The kinds of operand. Those from {@link #PARTNER} on are written in the table by these names.
   */
  enum Kind {
    REGISTER,
    REGISTER_OR_STACK,
    REGISTER_TWICE,
    EXTENDED_REGISTER,
    UNSIGNED,
    KEYWORD,
    /** The register after the one before, in a pair. */
    PARTNER,
    /** The register that a post-indexed list adds to its base. */
    STRIDE,

    /** A shift of the register before; a rotation also allows {@code ror}. */
    SHIFT,
    ROTATION,
    EXTEND,
    PAGE_SHIFT,
    HALFWORD_SHIFT,
    BYTE_SHIFT,
    ONES_SHIFT,

    /**
     * Twelve bits, which may be shifted, and negated with the operation; a plain one is never
     * shifted.
     */
    ADDEND,
    PLAIN_ADDEND,
    /** What one {@code movz}, {@code movn} or logical instruction can hold. */
    WIDE,
    INVERTED_WIDE,
    BITMASK,
    INVERTED_BITMASK,
    HALFWORD,
    IMMR,
    IMMS,
    LEFT_SHIFT,
    EXTRACTED_WIDTH,
    INSERTED_POSITION,
    INSERTED_WIDTH,
    BIT,
    ZERO,
    FRACTION,
    FRACTION_BITS,
    BYTE_POSITION,
    LANE_WIDTH,
    LANE_LEFT_SHIFT,
    LANE_RIGHT_SHIFT,
    LANE_BYTE,
    BYTE_MASK,
    LANE_FRACTION,
    CONDITION,
    OPPOSITE_CONDITION,
    SYSTEM_REGISTER,

    /** One lane: in imm5, in imm4, as a multiplier, or {@code v.d[1]}. */
    LANE,
    SOURCE_LANE,
    FACTOR,
    UPPER_HALF,
    /**
     * Any list for {@code ld1}, one of a fixed length, one of lanes, or the table of {@code tbl}.
     */
    LIST,
    FIXED_LIST,
    LANES,
    TABLE,

    /** Any address of a load; one that is not written back; and so on. */
    ADDRESS,
    FIXED_ADDRESS,
    UNSCALED_ADDRESS,
    PAIR_ADDRESS,
    NONTEMPORAL_ADDRESS,
    BASE,
    LIST_ADDRESS,
    LANES_ADDRESS,

    FAR_LABEL,
    BRANCH_LABEL,
    TEST_LABEL,
    LITERAL_LABEL,
    NEAR_ADDRESS,
    PAGE,
    DESCRIPTOR_LABEL;

    boolean isLabel() {
      return compareTo(FAR_LABEL) >= 0;
    }
  }

  /** Reads a word of the table, for a row of this bank. */
  static Slot parse(String word, Register.Bank row) {
    boolean optional = word.endsWith("?");
    int at = word.indexOf('@');
    if (at >= 0) {
      int position = Integer.parseInt(word.substring(at + 1));
      return word.startsWith("{")
          ? new Slot(Kind.KEYWORD, row, position, 0, words(word.substring(0, at)), false)
          : new Slot(
              Kind.UNSIGNED,
              row,
              position,
              Integer.parseInt(word.substring(1, at)),
              Map.of(),
              false);
    }
    int colon = word.indexOf(':');
    String name =
        colon >= 0
            ? word.substring(0, colon)
            : optional ? word.substring(0, word.length() - 1) : word;
    String field = colon >= 0 ? word.substring(colon + 1) : "d";
    int position =
        switch (field) {
          case "d" -> D;
          case "a" -> A;
          case "m" -> M;
          default -> N;
        };
    Register.Bank bank = registerBank(name, row);
    if (bank != null) {
      Kind kind =
          name.equals("Rs")
              ? Kind.REGISTER_OR_STACK
              : name.equals("WX")
                  ? Kind.EXTENDED_REGISTER
                  : field.equals("nm") ? Kind.REGISTER_TWICE : Kind.REGISTER;
      return new Slot(kind, bank, position, 0, Map.of(), false);
    }
    int count = Character.digit(name.charAt(name.length() - 1), Integer.BYTES + 1);
    if (count > 0) {
      return new Slot(
          name.startsWith("list") ? Kind.FIXED_LIST : Kind.LANES,
          row,
          position,
          count,
          Map.of(),
          false);
    }
    Kind kind = Kind.valueOf(name.toUpperCase(Locale.ROOT));
    Map<String, Long> words =
        kind == Kind.SYSTEM_REGISTER
            ? words("{system}")
            : name.endsWith("condition") ? words("{cc}") : Map.of();
    return new Slot(kind, row, position, 0, words, optional);
  }

  /** The bank that the table calls {@code x} or {@code 4s}. */
  static Register.Bank bankNamed(String name) {
    return Register.Bank.valueOf((name.length() > 1 ? "V" : "") + name.toUpperCase(Locale.ROOT));
  }

  /** The scalar bank of one lane of a vector; a scalar is its own. */
  static Register.Bank laneOf(Register.Bank bank) {
    return switch (bank) {
      case V8B, V16B -> Register.Bank.B;
      case V4H, V8H -> Register.Bank.H;
      case V2S, V4S -> Register.Bank.S;
      case V1D, V2D -> Register.Bank.D;
      default -> bank;
    };
  }

  /** The bits in a lane, or in a scalar. */
  int bits() {
    return laneOf(bank).size() * Byte.SIZE;
  }

  private static Register.@Nullable Bank registerBank(String name, Register.Bank row) {
    return switch (name) {
      case "R", "Rs", "WX" -> row;
      case "E" -> laneOf(row);
      case "E2" -> twiceAsWide(row);
      case "G" -> laneOf(row) == Register.Bank.D ? Register.Bank.X : Register.Bank.W;
      case "Wide", "Paired" -> {
        Register.Bank lane = twiceAsWide(row);
        yield bankNamed(
            (name.equals("Wide") ? Register.Bank.Q.size() : row.size()) / lane.size()
                + lane.name());
      }
      default -> name.length() == 1 || Character.isDigit(name.charAt(0)) ? bankNamed(name) : null;
    };
  }

  private static Register.Bank twiceAsWide(Register.Bank bank) {
    return Register.Bank.values()[laneOf(bank).ordinal() + 1];
  }

  private static Map<String, Long> words(String set) {
    Map<String, Long> words = new HashMap<>();
    InstructionSet.of(Target.Cpu.AARCH64)
        .expand(set)
        .forEach(member -> words.put(member.name(), member.parameter()));
    return words;
  }
}
