package stagcc.assembler.aarch64;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Register;
import stagcc.object.Field;

/**
 * The bits that numbers, shifts and keywords add to an instruction; {@link #NO} if an operand does
 * not fit.
 */
final class Immediates {
  static final long NO = -1;

  /** The first of the two conditions that always hold. */
  static final int ALWAYS = 14;

  private static final int IMM12_LIMIT = 1 << 12;
  private static final int PAGE_SHIFT = 12;
  private static final int SHIFTED_BIT = 1 << 22;
  private static final int SUBTRACT_BIT = 1 << 30;
  private static final int HALFWORD = 16;
  private static final int HALFWORD_POSITION = 21;
  private static final int SHIFT_POSITION = 22;
  private static final int OPTION_POSITION = 13;
  private static final int MODE_POSITION = 12;
  private static final int LONGEST_EXTENSION_SHIFT = 4;
  private static final int TEST_BIT_POSITION = 19;
  private static final int BYTE_POSITION = 11;
  private static final Pattern GENERIC_SYSTEM_REGISTER =
      Pattern.compile("s([23])_([0-7])_c(1[0-5]|[0-9])_c(1[0-5]|[0-9])_([0-7])");
  private static final int[] SYSTEM_REGISTER_WIDTHS = {2, 3, 4, 4, 3};

  private Immediates() {}

  /** A number. {@code previous} is the operand before it, on which a width depends. */
  static long number(Slot slot, long value, Operand previous) {
    int bits = slot.bits();
    long before = previous instanceof Expression.Constant constant ? constant.value() : 0;
    return switch (slot.kind()) {
      case UNSIGNED -> within(value, 0, (1L << slot.width()) - 1, value << slot.position());
      case ADDEND, PLAIN_ADDEND ->
          addend(
              bits == Integer.SIZE && Field.DATA_32.fits(value) ? (int) value : value,
              slot.kind() == Slot.Kind.ADDEND);
      case WIDE, INVERTED_WIDE, BITMASK, INVERTED_BITMASK -> {
        if (bits == Integer.SIZE && !Field.DATA_32.fits(value) && value >> Integer.SIZE != -1) {
          yield NO;
        }
        long pattern =
            (slot.kind() == Slot.Kind.WIDE || slot.kind() == Slot.Kind.BITMASK ? value : ~value)
                & -1L >>> Long.SIZE - bits;
        yield slot.kind().compareTo(Slot.Kind.BITMASK) < 0 ? wide(pattern) : bitmask(pattern, bits);
      }
      case HALFWORD -> within(value, 0, (1 << HALFWORD) - 1, value << Slot.N);
      case IMMR -> within(value, 0, bits - 1, value << Slot.M);
      case IMMS -> within(value, 0, bits - 1, value << Slot.A);
      case LEFT_SHIFT ->
          within(value, 0, bits - 1, (-value & bits - 1) << Slot.M | bits - 1 - value << Slot.A);
      case EXTRACTED_WIDTH -> within(value, 1, bits - before, before + value - 1 << Slot.A);
      case INSERTED_POSITION -> within(value, 0, bits - 1, (-value & bits - 1) << Slot.M);
      case INSERTED_WIDTH -> within(value, 1, bits - before, value - 1 << Slot.A);
      case BIT ->
          within(
              value,
              0,
              bits - 1,
              value / Integer.SIZE << Integer.SIZE - 1 | value % Integer.SIZE << TEST_BIT_POSITION);
      case FRACTION_BITS -> within(value, 1, Long.SIZE, Long.SIZE - value << Slot.A);
      case BYTE_POSITION -> within(value, 0, slot.bank().size() - 1, value << BYTE_POSITION);
      case LANE_WIDTH -> within(value, bits, bits, 0);
      case LANE_LEFT_SHIFT -> within(value, 0, bits - 1, bits + value << Slot.M);
      case LANE_RIGHT_SHIFT -> within(value, 1, bits, 2L * bits - value << Slot.M);
      case LANE_BYTE -> Field.DATA_8.fits(value) ? splitByte(value & 0xff) : NO;
      case BYTE_MASK -> byteMask(value);
      default -> fraction(slot, (double) value);
    };
  }

  /**
   * The floats that eight bits can hold are n/16 times a power of two, for n from 16 to 31 and
   * exponents from -3 to 4.
   */
  static long fraction(Slot slot, double value) {
    if (slot.kind() == Slot.Kind.ZERO) {
      return Double.doubleToLongBits(value) == 0 ? 0 : NO;
    }
    int exponent = Math.getExponent(value);
    double sixteenths = Math.scalb(Math.abs(value), 4 - exponent);
    if (exponent < -3 || exponent > 4 || sixteenths != Math.rint(sixteenths)) {
      return NO;
    }
    long packed = (value < 0 ? 1 << 7 : 0) | (exponent - 1 & 7) << 4 | (int) sixteenths - 16;
    return slot.kind() == Slot.Kind.FRACTION
        ? packed << OPTION_POSITION
        : slot.kind() == Slot.Kind.LANE_FRACTION ? splitByte(packed) : NO;
  }

  /** A symbol, whose field a fixup will fill. */
  static long symbolic(Slot slot, Expression value) {
    Modifier modifier =
        value instanceof Expression.Reference reference ? reference.modifier() : Modifier.NONE;
    return switch (slot.kind()) {
      case ADDEND -> modifier == Modifier.TLS_LOCAL_EXEC_HIGH ? SHIFTED_BIT : 0;
      case PLAIN_ADDEND -> 0;
      case HALFWORD -> (long) modifier.halfword() << HALFWORD_POSITION;
      case WIDE -> modifier == Modifier.NONE ? 0 : NO;
      default -> NO;
    };
  }

  /** A shift or extension, which is null if it was left out. */
  static long shift(Slot slot, Operand.@Nullable Shift shift, Operand previous) {
    Operand.ShiftKind kind = shift == null ? Operand.ShiftKind.LSL : shift.kind();
    long amount = shift == null ? 0 : shift.amount();
    boolean left = kind == Operand.ShiftKind.LSL;
    int bits = slot.bits();
    return switch (slot.kind()) {
      case SHIFT, ROTATION ->
          kind.compareTo(
                      slot.kind() == Slot.Kind.SHIFT
                          ? Operand.ShiftKind.ASR
                          : Operand.ShiftKind.ROR)
                  > 0
              ? NO
              : within(
                  amount, 0, bits - 1, (long) kind.ordinal() << SHIFT_POSITION | amount << Slot.A);
      case EXTEND -> {
        boolean whole =
            left && previous instanceof Register register && register.bank() == slot.bank();
        long option = whole ? Integer.numberOfTrailingZeros(bits / Byte.SIZE) : extension(kind);
        yield option == NO
            ? NO
            : within(
                amount, 0, LONGEST_EXTENSION_SHIFT, option << OPTION_POSITION | amount << Slot.A);
      }
      case PAGE_SHIFT -> !left ? NO : amount == PAGE_SHIFT ? SHIFTED_BIT : amount == 0 ? 0 : NO;
      case HALFWORD_SHIFT ->
          left && amount % HALFWORD == 0
              ? within(amount, 0, bits - 1, amount / HALFWORD << HALFWORD_POSITION)
              : NO;
      case BYTE_SHIFT ->
          left && amount % Byte.SIZE == 0
              ? within(amount, 0, bits - 1, amount / Byte.SIZE << OPTION_POSITION)
              : NO;
      case ONES_SHIFT ->
          kind == Operand.ShiftKind.MSL && (amount == Byte.SIZE || amount == HALFWORD)
              ? amount / HALFWORD << MODE_POSITION
              : NO;
      default -> NO;
    };
  }

  /** The three bits that name an extension. */
  static long extension(Operand.ShiftKind kind) {
    return within(
        kind.ordinal(),
        Operand.ShiftKind.UXTB.ordinal(),
        Operand.ShiftKind.SXTX.ordinal(),
        (long) kind.ordinal() - Operand.ShiftKind.UXTB.ordinal());
  }

  static long keyword(Slot slot, String word) {
    long value = slot.words().getOrDefault(word, NO);
    return switch (slot.kind()) {
      case KEYWORD -> value == NO ? NO : value << slot.position();
      case CONDITION -> value == NO ? NO : value << MODE_POSITION;
      case OPPOSITE_CONDITION -> within(value, 0, ALWAYS - 1, (value ^ 1) << MODE_POSITION);
      case SYSTEM_REGISTER -> value == NO ? genericSystemRegister(word) : value << Slot.N;
      default -> NO;
    };
  }

  static long within(long value, long least, long most, long bits) {
    return value >= least && value <= most ? bits : NO;
  }

  private static long genericSystemRegister(String word) {
    Matcher parts = GENERIC_SYSTEM_REGISTER.matcher(word);
    if (!parts.matches()) {
      return NO;
    }
    long value = Long.parseLong(parts.group(1)) & 1;
    for (int i = 1; i < SYSTEM_REGISTER_WIDTHS.length; i++) {
      value = value << SYSTEM_REGISTER_WIDTHS[i] | Long.parseLong(parts.group(i + 1));
    }
    return value << Slot.N;
  }

  private static long addend(long value, boolean mayShift) {
    long size = Math.abs(value);
    long operation = value < 0 ? SUBTRACT_BIT : 0;
    if (size >= 0 && size < IMM12_LIMIT) {
      return operation | size << Slot.A;
    }
    return mayShift && size % IMM12_LIMIT == 0
        ? within(
            size / IMM12_LIMIT,
            0,
            IMM12_LIMIT - 1,
            operation | SHIFTED_BIT | size / IMM12_LIMIT << Slot.A)
        : NO;
  }

  private static long wide(long pattern) {
    int part = pattern == 0 ? 0 : Long.numberOfTrailingZeros(pattern) / HALFWORD;
    long halfword = pattern >>> part * HALFWORD;
    return halfword >>> HALFWORD == 0 ? (long) part << HALFWORD_POSITION | halfword << Slot.N : NO;
  }

  /** A logical immediate repeats an element of 2 to 64 bits that is a rotated run of ones. */
  private static long bitmask(long value, int bits) {
    long pattern = bits == Integer.SIZE ? value | value << Integer.SIZE : value;
    if (pattern == 0 || pattern == -1) {
      return NO;
    }
    int size = 2;
    while (Long.rotateRight(pattern, size) != pattern) {
      size *= 2;
    }
    int start = Long.numberOfTrailingZeros(pattern & ~Long.rotateLeft(pattern, 1));
    long run = Long.rotateRight(pattern, start) & -1L >>> Long.SIZE - size;
    if ((run & run + 1) != 0) {
      return NO;
    }
    int length = -2 * size & Long.SIZE - 1 | Long.bitCount(run) - 1;
    return (size == Long.SIZE ? SHIFTED_BIT : 0)
        | (long) (-start & size - 1) << Slot.M
        | (long) length << Slot.A;
  }

  private static long byteMask(long value) {
    long packed = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      byte part = (byte) (value >> i * Byte.SIZE);
      if (part != 0 && part != -1) {
        return NO;
      }
      packed |= (part & 1L) << i;
    }
    return splitByte(packed);
  }

  /** A vector's immediate byte lies in two fields, of three bits and five. */
  private static long splitByte(long value) {
    return value / Integer.SIZE << Slot.M | value % Integer.SIZE << Slot.N;
  }
}
