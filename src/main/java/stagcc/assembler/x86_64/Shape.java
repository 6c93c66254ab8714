package stagcc.assembler.x86_64;

import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Register;
import stagcc.object.Field;

/** What an operand is, as bits: a row of the table matches if it shares a bit with each operand. */
final class Shape {
  static final long BYTE =
      1L << Register.Bank.BYTE.ordinal() | 1L << Register.Bank.HIGH_BYTE.ordinal();

  // The low bits are the register banks.
  static final long MEMORY = 1L << 32;
  static final long ABSOLUTE = 1L << 33;
  static final long CL = 1L << 34;
  static final long DX = 1L << 35;
  static final long STACK_TOP = 1L << 36;
  static final long XMM0 = 1L << 37;
  static final long FS = 1L << 38;
  static final long GS = 1L << 39;
  static final long ONE = 1L << 40;
  static final long THREE = 1L << 41;
  static final long SIGNED_32 = 1L << 42;

  /** Memory whose index is a vector, for gathers. */
  static final long XMM_INDEXED = 1L << 60;

  static final long YMM_INDEXED = 1L << 61;

  /** Each of these is the first of four bits, for operands of 1, 2, 4 and 8 bytes. */
  private static final long ACCUMULATOR = 1L << 44;

  private static final long IMMEDIATE = 1L << 48;
  private static final long SIGN_EXTENDED_BYTE = 1L << 52;
  private static final long NOT_ACCUMULATOR = 1L << 56;

  private static final long ANY_IMMEDIATE =
      immediate(1) | immediate(2) | immediate(4) | immediate(8) | SIGNED_32;

  private Shape() {}

  static long bank(Register.Bank bank) {
    return 1L << bank.ordinal();
  }

  static long general(int size) {
    return switch (size) {
      case Byte.BYTES -> BYTE;
      case Short.BYTES -> bank(Register.Bank.WORD);
      case Integer.BYTES -> bank(Register.Bank.LONG);
      default -> bank(Register.Bank.QUAD);
    };
  }

  static long accumulator(int size) {
    return ACCUMULATOR << Integer.numberOfTrailingZeros(size);
  }

  static long notAccumulator(int size) {
    return NOT_ACCUMULATOR << Integer.numberOfTrailingZeros(size);
  }

  /** A number that fits so many bytes, with or without a sign. */
  static long immediate(int size) {
    return IMMEDIATE << Integer.numberOfTrailingZeros(size);
  }

  /** A number of so many bytes that is the sign extension of its lowest. */
  static long signExtendedByte(int size) {
    return SIGN_EXTENDED_BYTE << Integer.numberOfTrailingZeros(size);
  }

  static long of(Operand operand) {
    if (operand instanceof Register register) {
      return ofRegister(register);
    }
    if (operand instanceof Operand.Memory memory) {
      Register index = memory.index();
      if (index == null) {
        return memory.base() == null ? MEMORY | ABSOLUTE : MEMORY;
      }
      return index.bank() == Register.Bank.XMM
          ? XMM_INDEXED
          : index.bank() == Register.Bank.YMM ? YMM_INDEXED : MEMORY;
    }
    if (operand instanceof Expression.Constant constant) {
      return ofConstant(constant.value());
    }
    return operand instanceof Expression ? ANY_IMMEDIATE : 0;
  }

  private static long ofRegister(Register register) {
    Register.Bank bank = register.bank();
    int number = register.number();
    return bank(bank)
        | switch (bank) {
          case BYTE, WORD, LONG, QUAD ->
              (number == 0 ? accumulator(bank.size()) : notAccumulator(bank.size()))
                  | (bank == Register.Bank.BYTE && number == 1 ? CL : 0)
                  | (bank == Register.Bank.WORD && number == 2 ? DX : 0);
          case X87 -> number == 0 ? STACK_TOP : 0;
          case XMM -> number == 0 ? XMM0 : 0;
          case SEGMENT -> register == Register.FS ? FS : register == Register.GS ? GS : 0;
          default -> 0;
        };
  }

  private static long ofConstant(long value) {
    if (value == (byte) value) {
      return ANY_IMMEDIATE
          | signExtendedByte(2)
          | signExtendedByte(4)
          | signExtendedByte(8)
          | (value == 1 ? ONE : 0)
          | (value == 3 ? THREE : 0);
    }
    long shape =
        immediate(8)
            | (value == (int) value ? SIGNED_32 : 0)
            | (Field.DATA_8.fits(value) ? immediate(1) : 0);
    if (Field.DATA_16.fits(value)) {
      shape |= immediate(2) | ((short) value == (byte) value ? signExtendedByte(2) : 0);
    }
    if (Field.DATA_32.fits(value)) {
      shape |= immediate(4) | ((int) value == (byte) value ? signExtendedByte(4) : 0);
    }
    return shape;
  }
}
