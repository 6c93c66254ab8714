package stagcc.assembler.aarch64;

import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Register;

/** The bits that addresses, lanes and lists of registers add to an instruction. */
final class Addresses {
  private static final long NO = Immediates.NO;
  private static final int VECTOR_BIT = 1 << 26;
  private static final int QUADWORD_BIT = 1 << 23;
  private static final int SIZE_POSITION = 30;
  private static final int QUADWORD_SCALE = 4;
  private static final int SCALED_FORM = 1 << 24;
  private static final int INDEXED_FORM = 0x200800;
  private static final int POST_INDEX = 1 << 10;
  private static final int PRE_INDEX = 3 << 10;
  private static final int UNSCALED_POSITION = 12;
  private static final int UNSCALED_LIMIT = 256;
  private static final int SCALED_LIMIT = 4096;
  private static final int OPTION_POSITION = 13;
  private static final int INDEX_SCALED_BIT = 1 << 12;
  private static final int PAIR_FORM_POSITION = 23;
  private static final int PAIR_POSITION = 15;
  private static final int PAIR_LIMIT = 64;
  private static final int LIST_POST_INDEX = 0x9f0000;
  private static final int LANE_POSITION = 11;
  private static final int FACTOR_LOW_BIT = 21;
  private static final int FACTOR_LOWEST_BIT = 20;
  private static final int TABLE_POSITION = 13;
  private static final int LIST_POSITION = 12;
  private static final int REGISTER_MASK = 31;

  /** The opcode of {@code ld1} for one to four registers. */
  private static final int[] LIST_OPCODES = {7, 10, 6, 2};

  private Addresses() {}

  /** The exponent of the size that a single load or store moves. */
  static int scale(int word) {
    return (word & VECTOR_BIT) != 0 && (word & QUADWORD_BIT) != 0
        ? QUADWORD_SCALE
        : word >>> SIZE_POSITION;
  }

  static long offset(Slot slot, Operand.Offset address, int word, Operand first) {
    long base = base(address.base());
    Operand.Writeback writeback = address.writeback();
    boolean updates = writeback != Operand.Writeback.NONE;
    Slot.Kind kind = slot.kind();
    if (!(address.offset() instanceof Expression.Constant(long value))) {
      return !updates && (kind == Slot.Kind.ADDRESS || kind == Slot.Kind.FIXED_ADDRESS)
          ? base | SCALED_FORM
          : NO;
    }
    long unscaled =
        Immediates.within(
            value,
            -UNSCALED_LIMIT,
            UNSCALED_LIMIT - 1,
            (value & 2 * UNSCALED_LIMIT - 1) << UNSCALED_POSITION);
    return base
        | switch (kind) {
          case ADDRESS, FIXED_ADDRESS -> {
            if (updates) {
              yield kind == Slot.Kind.ADDRESS
                  ? unscaled | (writeback == Operand.Writeback.PRE_INDEX ? PRE_INDEX : POST_INDEX)
                  : NO;
            }
            long units = value >> scale(word);
            yield units << scale(word) == value && units >= 0 && units < SCALED_LIMIT
                ? SCALED_FORM | units << Slot.A
                : unscaled;
          }
          case UNSCALED_ADDRESS -> updates ? NO : unscaled;
          case PAIR_ADDRESS, NONTEMPORAL_ADDRESS -> {
            boolean nontemporal = kind == Slot.Kind.NONTEMPORAL_ADDRESS;
            int scale =
                2 + (word >>> ((word & VECTOR_BIT) != 0 ? SIZE_POSITION : SIZE_POSITION + 1));
            long units = value >> scale;
            long form =
                nontemporal ? 0 : !updates ? 2 : writeback == Operand.Writeback.PRE_INDEX ? 3 : 1;
            yield units << scale != value || (nontemporal && updates)
                ? NO
                : Immediates.within(
                    units,
                    -PAIR_LIMIT,
                    PAIR_LIMIT - 1,
                    form << PAIR_FORM_POSITION | (units & 2 * PAIR_LIMIT - 1) << PAIR_POSITION);
          }
          case BASE, LIST_ADDRESS, LANES_ADDRESS -> {
            if (kind == Slot.Kind.BASE || writeback != Operand.Writeback.POST_INDEX) {
              yield updates || value != 0 ? NO : 0;
            }
            Operand.RegisterList list = (Operand.RegisterList) first;
            Register.Bank moved =
                kind == Slot.Kind.LANES_ADDRESS ? Slot.laneOf(slot.bank()) : slot.bank();
            yield value == (long) list.count() * moved.size() ? LIST_POST_INDEX : NO;
          }
          default -> NO;
        };
  }

  static long indexed(Slot slot, Operand.Indexed address, int word) {
    Operand.Shift shift = address.shift();
    Operand.ShiftKind kind =
        shift == null || shift.kind() == Operand.ShiftKind.LSL
            ? Operand.ShiftKind.UXTX
            : shift.kind();
    Register.Bank bank =
        switch (kind) {
          case UXTW, SXTW -> Register.Bank.W;
          case UXTX, SXTX -> Register.Bank.X;
          default -> Register.Bank.Q;
        };
    int amount = shift == null ? 0 : shift.amount();
    boolean fits =
        (slot.kind() == Slot.Kind.ADDRESS || slot.kind() == Slot.Kind.FIXED_ADDRESS)
            && bank != Register.Bank.Q
            && address.index().bank() == bank
            && address.index().number() != Register.STACK
            && (amount == 0 || amount == scale(word));
    return fits
        ? base(address.base())
            | INDEXED_FORM
            | (long) address.index().number() << Slot.M
            | Immediates.extension(kind) << OPTION_POSITION
            | (amount != 0 ? INDEX_SCALED_BIT : 0)
        : NO;
  }

  static long lane(Slot slot, Operand.Lane lane) {
    Register element = lane.element();
    int size = element.bank().size();
    long index = lane.index();
    if (slot.kind() == Slot.Kind.UPPER_HALF) {
      return element.bank() == Register.Bank.D && index == 1
          ? (long) element.number() << slot.position()
          : NO;
    }
    if (element.bank() != Slot.laneOf(slot.bank())
        || index < 0
        || index * size >= Register.Bank.Q.size()) {
      return NO;
    }
    long register = (long) element.number() << slot.position();
    return switch (slot.kind()) {
      case LANE -> register | (2 * index + 1) * size << Slot.M;
      case SOURCE_LANE -> register | index * size << LANE_POSITION;
      case FACTOR -> {
        // The index, in halfwords, is spread over three bits; the lowest is also the register's
        // highest.
        long halfwords = index * size / 2;
        long bits =
            (halfwords >> 2) << LANE_POSITION
                | (halfwords >> 1 & 1) << FACTOR_LOW_BIT
                | (halfwords & 1) << FACTOR_LOWEST_BIT;
        yield size == 2 && element.number() > REGISTER_MASK / 2
            ? NO
            : bits | (long) element.number() << Slot.M;
      }
      default -> NO;
    };
  }

  static long list(Slot slot, Operand.RegisterList list) {
    Register.Bank bank = list.first().bank();
    long register = (long) list.first().number() << slot.position();
    boolean lanes = slot.kind() == Slot.Kind.LANES;
    if (bank != (slot.kind() == Slot.Kind.TABLE ? Register.Bank.V16B : slot.bank())
        || lanes != list.lane() >= 0
        || list.count() < 1
        || list.count() > LIST_OPCODES.length) {
      return NO;
    }
    long position = (long) list.lane() * bank.size();
    return switch (slot.kind()) {
      case LIST -> register | (long) LIST_OPCODES[list.count() - 1] << LIST_POSITION;
      case TABLE -> register | list.count() - 1L << TABLE_POSITION;
      case FIXED_LIST -> list.count() == slot.width() ? register : NO;
      case LANES ->
          list.count() == slot.width() && position < Register.Bank.Q.size()
              ? register | position / Long.BYTES << SIZE_POSITION | position % Long.BYTES << Slot.A
              : NO;
      default -> NO;
    };
  }

  private static long base(Register base) {
    return base.bank() == Register.Bank.X && base.number() != Register.ZERO
        ? (long) Math.min(base.number(), REGISTER_MASK) << Slot.N
        : NO;
  }
}
