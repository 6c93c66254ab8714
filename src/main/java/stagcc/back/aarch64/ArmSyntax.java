package stagcc.back.aarch64;

import static java.util.Objects.requireNonNull;
import static stagcc.back.aarch64.ArmFrame.x;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import stagcc.back.machine.Syntax;
import stagcc.back.md.Line;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Printer;
import stagcc.ir.asm.Register;
import stagcc.ir.asm.Register.Bank;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.Rtx;
import stagcc.ir.rtl.SymbolRef;
import stagcc.target.Mode;

/**
 * arm64's operands, with GCC's modifiers: {@code w x b h s d q} size a register, and the first two
 * make a zero the zero register. Templates also have {@code z} for that alone; {@code V} for a
 * vector's bytes, {@code L} for its low half and {@code E} for one lane; {@code p} for the address
 * of a pair; and for constants {@code B}, the lowest bit set, {@code N}, the number of bits set,
 * and {@code R} and {@code Q}, 32 and 64 less it.
 */
final class ArmSyntax extends Syntax {
  private static final char PLAIN = Line.Reference.NO_MODIFIER;
  private static final int BYTE_MASK = 0xff;

  private final ArmFrame arm;

  ArmSyntax(ArmFrame frame) {
    super(frame);
    arm = frame;
  }

  @Override
  public @Nullable Operand operand(Rtx value, char modifier, Modifier relocation) {
    if (value instanceof Reg register) {
      return register(register, modifier);
    }
    if (value instanceof Const constant) {
      return constant(constant, modifier);
    }
    if (value instanceof SymbolRef symbol) {
      return reference(symbol, 0, relocation);
    }
    return memory(requireNonNull(value.address()), Math.max(1, value.mode.size()), modifier == 'p');
  }

  private static Operand constant(Const constant, char modifier) {
    if (constant.value == 0 && (modifier == 'z' || modifier == 'w' || modifier == 'x')) {
      return Register.of(
          modifier == 'x' || (modifier == 'z' && constant.mode.size() == Long.BYTES)
              ? Bank.X
              : Bank.W,
          Register.ZERO);
    }
    if (constant.mode.isFloat()) {
      return new Operand.Fraction(Immediates.toDouble(constant));
    }
    return Expression.of(
        switch (modifier) {
          case 'B' -> Long.numberOfTrailingZeros(constant.value);
          case 'N' -> Long.bitCount(constant.value);
          case 'b' -> constant.value & BYTE_MASK;
          case 'n' -> -constant.value;
          case 'R' -> Integer.SIZE - constant.value;
          case 'Q' -> Long.SIZE - constant.value;
          default -> constant.value;
        });
  }

  private static @Nullable Register register(Reg register, char modifier) {
    Mode mode = register.mode;
    if (register.number < Reg.FIRST_VECTOR) {
      boolean wide = modifier == 'x' || (modifier != 'w' && mode == Mode.I64);
      return Register.of(wide ? Bank.X : Bank.W, x(register.number).number());
    }
    Bank bank =
        switch (modifier) {
          case 'b' -> Bank.B;
          case 'h' -> Bank.H;
          case 's' -> Bank.S;
          case 'd' -> Bank.D;
          case 'q' -> Bank.Q;
          case 'V' -> Bank.V16B;
          case 'E' -> bySize(mode.lane(), Bank.B, Bank.H, Bank.S, Bank.D);
          case 'L' -> bySize(mode.lane(), Bank.V8B, Bank.V4H, Bank.V2S, Bank.V1D);
          case PLAIN, 'z' ->
              mode.isVector()
                  ? bySize(mode.lane(), Bank.V16B, Bank.V8H, Bank.V4S, Bank.V2D)
                  : bySize(mode, Bank.B, Bank.H, Bank.S, Bank.D, Bank.Q);
          default -> null;
        };
    return bank == null ? null : Register.of(bank, register.number - Reg.FIRST_VECTOR);
  }

  private static Bank bySize(Mode mode, Bank... banks) {
    return banks[Integer.numberOfTrailingZeros(mode.size())];
  }

  private Operand memory(Address address, int size, boolean pair) {
    Register scratch = x(ArmMachine.SCRATCH);
    if (address.symbol != null) {
      boolean aligned = address.symbol.alignment >= size && address.offset % size == 0;
      arm.loadAddress(scratch, address.symbol, address.offset, !aligned);
      return new Operand.Offset(
          scratch,
          aligned
              ? reference(address.symbol, address.offset, Modifier.PAGE_OFFSET)
              : Expression.ZERO,
          Operand.Writeback.NONE);
    }
    Address resolved = resolve(address);
    Register base = x(((Reg) requireNonNull(resolved.base)).number);
    Reg index = resolved.index;
    if (index != null) {
      Operand.ShiftKind kind =
          index.mode == Mode.I64
              ? Operand.ShiftKind.LSL
              : resolved.signedIndex ? Operand.ShiftKind.SXTW : Operand.ShiftKind.UXTW;
      boolean plain = kind == Operand.ShiftKind.LSL && resolved.shift == 0;
      return new Operand.Indexed(
          base,
          requireNonNull(register(index, PLAIN)),
          plain ? null : new Operand.Shift(kind, resolved.shift));
    }
    long offset = resolved.offset;
    if (pair ? Immediates.isPairOffset(offset, size) : Immediates.isOffset(offset, size)) {
      return Operand.Offset.at(base, offset);
    }
    long near = !pair && offset % size == 0 ? offset & Immediates.FIELD_MASK : 0;
    arm.add(scratch, base, offset - near);
    return Operand.Offset.at(scratch, near);
  }

  private Address resolve(Address address) {
    return address.base instanceof FrameSlot slot ? frame.resolve(slot, address) : address;
  }

  @Override
  public void perform(String directive, Rtx[] operands) {
    Register to = requireNonNull(register((Reg) operands[0], PLAIN));
    if (directive.equals("@constant")) {
      arm.loadConstant(to, ((Const) operands[1]).value);
      return;
    }
    Address address = resolve((Address) operands[1]);
    if (address.symbol != null) {
      arm.loadAddress(to, address.symbol, address.offset, true);
    } else {
      arm.add(to, x(((Reg) requireNonNull(address.base)).number), address.offset);
    }
  }

  @Override
  public Operand compose(String shape, Operand[] parts) {
    return switch (shape) {
      case "[_]" -> Operand.Offset.at((Register) parts[0], 0);
      case "[_, _]" ->
          new Operand.Offset((Register) parts[0], (Expression) parts[1], Operand.Writeback.NONE);
      case "_+_" -> {
        Operand.Offset access = (Operand.Offset) parts[0];
        yield new Operand.Offset(
            access.base(),
            (Expression) parts[1],
            number(access.offset()) == 0
                ? Operand.Writeback.POST_INDEX
                : Operand.Writeback.PRE_INDEX);
      }
      case "[sp]" -> Operand.Offset.at(x(ArmMachine.SP), 0);
      case "_[_]" -> new Operand.Lane((Register) parts[0], number(parts[1]));
      case "_[0]" -> new Operand.Lane((Register) parts[0], 0);
      case "{_}" -> new Operand.RegisterList((Register) parts[0], 1, -1);
      case "sp" -> x(ArmMachine.SP);
      case "x16" -> x(ArmMachine.SCRATCH);
      case "w16" -> Register.of(Bank.W, ArmMachine.SCRATCH);
      case "x1" -> x(1);
      case "xzr" -> Register.of(Bank.X, Register.ZERO);

      default -> word(shape, parts);
    };
  }

  /** A number, a shift or extension such as {@code lsl _}, or a keyword. */
  private static Operand word(String shape, Operand[] parts) {
    if (shape.startsWith("#")) {
      return Expression.of(Long.parseLong(shape.substring(1)));
    }
    int space = shape.indexOf(' ');
    if (space < 0 && !shape.startsWith("xt", 1)) {
      return new Operand.Keyword(shape);
    }
    Operand.ShiftKind kind =
        Operand.ShiftKind.valueOf(
            (space < 0 ? shape : shape.substring(0, space)).toUpperCase(Locale.ROOT));
    return new Operand.Shift(
        kind,
        space < 0
            ? 0
            : parts.length > 0
                ? number(parts[0])
                : Integer.parseInt(shape.substring(shape.indexOf('#') + 1)));
  }

  private static int number(Operand constant) {
    return (int) ((Expression.Constant) constant).value();
  }

  @Override
  public @Nullable String text(Rtx value, char modifier, Printer printer) {
    if (" wxbhsdqcnaP".indexOf(modifier) < 0) {
      return null;
    }
    if (value instanceof Address address && address.symbol != null) {
      return printer.expression(reference(address.symbol, address.offset, Modifier.NONE));
    }
    if (value instanceof Reg register && (modifier == PLAIN || modifier == 'a')) {
      String name =
          register.number < Reg.FIRST_VECTOR
              ? x(register.number).toString()
              : "v" + (register.number - Reg.FIRST_VECTOR);
      return modifier == 'a' ? "[" + name + "]" : name;
    }
    Operand operand = operand(value, modifier, Modifier.NONE);
    return operand == null
        ? null
        : operand instanceof Expression expression
            ? printer.expression(expression)
            : printer.operand(operand);
  }

  @Override
  public boolean hasDialects() {
    return false;
  }
}
