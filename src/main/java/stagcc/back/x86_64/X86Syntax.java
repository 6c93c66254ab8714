package stagcc.back.x86_64;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.back.machine.Frame;
import stagcc.back.machine.Syntax;
import stagcc.back.md.Line;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Printer;
import stagcc.ir.asm.Register;
import stagcc.ir.asm.Symbol;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.Rtx;
import stagcc.ir.rtl.SymbolRef;

/**
 * AT&amp;T operands, with GCC's modifiers: {@code b w k q h x} size a register, {@code H} is 8
 * bytes further on, and {@code n} negates. Templates also have {@code m} for a symbol as memory,
 * {@code L} for the number of the bit that differs from the rest, {@code N} for the exponent of the
 * adjacent power of two, {@code e} and {@code o} for 2n and 2n + 1, and {@code s} for the shuffle
 * that swaps lanes 0 and n.
 */
final class X86Syntax extends Syntax {
  private static final char PLAIN = Line.Reference.NO_MODIFIER;
  private static final int IDENTITY_SHUFFLE = 0b11_10_01_00;
  private static final Map<String, Register> REGISTERS = registers();

  X86Syntax(Frame frame) {
    super(frame);
  }

  private static Map<String, Register> registers() {
    Map<String, Register> registers = new HashMap<>();
    for (Register.Bank bank :
        List.of(Register.Bank.BYTE, Register.Bank.LONG, Register.Bank.QUAD, Register.Bank.X87)) {
      for (int i = 0; i < bank.count(); i++) {
        registers.put("%".concat(Register.of(bank, i).toString()), Register.of(bank, i));
      }
    }
    registers.put("%st", Register.of(Register.Bank.X87, 0));
    return Map.copyOf(registers);
  }

  @Override
  public @Nullable Operand operand(Rtx value, char modifier, Modifier relocation) {
    if (value instanceof Reg register) {
      return register(register, modifier);
    }
    if (value instanceof Const constant) {
      return Expression.of(immediate(constant, modifier));
    }
    if (value instanceof SymbolRef symbol) {
      boolean viaStub =
          modifier == PLAIN
              && relocation == Modifier.NONE
              && symbol.kind == SymbolRef.Kind.PREEMPTIBLE;
      Expression reference = reference(symbol, 0, viaStub ? Modifier.PLT : relocation);
      return modifier == 'm' ? Operand.Memory.ripRelative(reference) : reference;
    }
    return memory(requireNonNull(value.address()), modifier == 'H' ? Long.BYTES : 0);
  }

  private static long immediate(Const constant, char modifier) {
    return switch (modifier) {
      case 'n' -> -constant.value;
      case 'b' -> (byte) constant.value;
      case 'w' -> (short) constant.value;
      case 'L' ->
          Long.numberOfTrailingZeros(
              Long.bitCount(constant.unsigned()) == 1 ? constant.value : ~constant.value);
      case 'N' -> Long.SIZE - 1 - Long.numberOfLeadingZeros(constant.value + 1);
      case 'e' -> 2 * constant.value;
      case 'o' -> 2 * constant.value + 1;
      case 's' -> (IDENTITY_SHUFFLE & ~(3L << 2 * constant.value)) | constant.value;
      default -> constant.value;
    };
  }

  private static @Nullable Register register(Reg register, char modifier) {
    if (register.number >= Reg.FIRST_VECTOR) {
      return Register.of(
          modifier == 't' ? Register.Bank.YMM : Register.Bank.XMM,
          register.number - Reg.FIRST_VECTOR);
    }
    Register.Bank bank =
        switch (modifier) {
          case PLAIN ->
              switch (register.mode) {
                case I8 -> Register.Bank.BYTE;
                case I16 -> Register.Bank.WORD;
                case I32 -> Register.Bank.LONG;
                default -> Register.Bank.QUAD;
              };
          case 'b' -> Register.Bank.BYTE;
          case 'w' -> Register.Bank.WORD;
          case 'k' -> Register.Bank.LONG;
          case 'q' -> Register.Bank.QUAD;
          case 'h' -> Register.Bank.HIGH_BYTE;
          default -> null;
        };
    return bank == null || register.number >= bank.count()
        ? null
        : Register.of(bank, register.number);
  }

  private Operand memory(Address address, int further) {
    if (address.symbol != null) {
      return Operand.Memory.ripRelative(
          reference(address.symbol, address.offset + further, Modifier.NONE));
    }
    if (address.base instanceof FrameSlot slot) {
      address = frame.resolve(slot, address);
    }
    return new Operand.Memory(
        Expression.of(address.offset + further),
        quad(address.base),
        quad(address.index),
        1 << address.shift,
        null);
  }

  private static @Nullable Register quad(@Nullable Rtx register) {
    return register == null ? null : Register.of(Register.Bank.QUAD, ((Reg) register).number);
  }

  /** Tests the one byte of operand 0, in memory, that the mask in operand 1 has bits in. */
  @Override
  public void perform(String directive, Rtx[] operands) {
    Const mask = (Const) operands[1];
    int offset = lowestByte(mask);
    frame.emit(
        "testb",
        Expression.of((byte) (mask.value >> Byte.SIZE * offset)),
        memory(requireNonNull(operands[0].address()), offset));
  }

  /** The index of the first byte that is not zero, if any is. */
  static int lowestByte(Const constant) {
    return Long.numberOfTrailingZeros(constant.value) / Byte.SIZE % Long.BYTES;
  }

  @Override
  public Operand compose(String shape, Operand[] parts) {
    if (shape.startsWith("$")) {
      return Expression.of(Long.parseLong(shape.substring(1)));
    }
    if (shape.startsWith("%fs:")) {
      return new Operand.Memory(
          Expression.of(Long.parseLong(shape.substring("%fs:".length()))),
          null,
          null,
          1,
          Register.FS);
    }
    return switch (shape) {
      case "(_)" -> Operand.Memory.at((Register) parts[0], 0);
      case "_(_)" -> new Operand.Memory((Expression) parts[0], (Register) parts[1], null, 1, null);
      case "(%rsp)", "(%rdi)" ->
          Operand.Memory.at(
              requireNonNull(REGISTERS.get(shape.substring(1, shape.length() - 1))), 0);
      case "__tls_get_addr" -> Symbol.of(shape).reference(0, Modifier.PLT);
      default -> requireNonNull(REGISTERS.get(shape), shape);
    };
  }

  @Override
  public @Nullable String text(Rtx value, char modifier, Printer printer) {
    if (modifier == 'z') {
      return value.mode.isInteger()
          ? String.valueOf("bwlq".charAt(Integer.numberOfTrailingZeros(value.mode.size())))
          : null;
    }
    boolean bare = "cPpnal".indexOf(modifier) >= 0;
    if (value instanceof Address address && address.symbol != null) {
      Expression reference = reference(address.symbol, address.offset, Modifier.NONE);
      return modifier == 'a'
          ? printer.operand(Operand.Memory.ripRelative(reference))
          : bare ? printer.expression(reference) : printer.operand(reference);
    }
    if (value instanceof Reg register && modifier == 'a') {
      return printer.operand(Operand.Memory.at(requireNonNull(quad(register)), 0));
    }
    boolean sizes = "bwkqhxtH".indexOf(modifier) >= 0;
    if (!bare && !sizes && " VA".indexOf(modifier) < 0) {
      return null;
    }
    Operand operand =
        operand(
            value,
            sizes || (modifier == 'n' && value instanceof Const) ? modifier : PLAIN,
            Modifier.NONE);
    if (operand == null) {
      return null;
    }
    String text =
        bare && operand instanceof Expression expression
            ? printer.expression(expression)
            : printer.operand(operand);
    return modifier == 'V' ? text.replace("%", "") : modifier == 'A' ? "*" + text : text;
  }

  @Override
  public boolean hasDialects() {
    return true;
  }
}
