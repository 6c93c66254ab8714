package stagcc.middle.fold;

import static stagcc.target.Mode.I32;
import static stagcc.target.Mode.I64;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.ConstantData;
import stagcc.middle.analysis.Context;
import stagcc.settings.Flag;
import stagcc.target.Mode;
import stagcc.target.Target;

/** Replaces calls of the C library with instructions, with constants, or with cheaper calls. */
final class LibraryRules extends Rules {
  private static final int DEPTH = 4;

  LibraryRules(Context context, int[] uses) {
    super(context, uses);
  }

  @Override
  public @Nullable Value apply(Instruction call) {
    Symbol callee = call.callee();
    if (callee != null && callee.has(Symbol.Attribute.NO_RETURN)) {
      call.addFlags(Instruction.NO_RETURN);
    }
    if (callee == null
        || !(callee.has(Symbol.Attribute.BUILTIN) || isReserved(callee))
        || call.operandCount() == 1
        || call.signature().results().size() != 1
        || call.has(Instruction.FORWARDS_ARGUMENTS)
        || callee == context.function().symbol()) {
      return null;
    }
    Mode mode = call.mode();
    Value first = call.operand(1);
    return switch (callee.name()) {
      case "abs", "labs", "llabs" ->
          mode.isInteger() && call.takes(mode) ? make(Opcode.ABS, first) : null;
      case "fabs", "fabsf" -> mode.isFloat() && call.takes(mode) ? make(Opcode.ABS, first) : null;
      case "copysign", "copysignf" ->
          mode.isFloat() && call.takes(mode, mode)
              ? make(Opcode.COPY_SIGN, first, call.operand(2))
              : null;
      case "sqrt", "sqrtf" ->
          mode.isFloat()
                  && call.takes(mode)
                  && (!context.settings().has(Flag.MATH_ERRNO) || isNeverNegative(first, DEPTH))
              ? make(Opcode.SQRT, first)
              : null;
      case "fmin", "fminf", "fmax", "fmaxf" ->
          (mode == Mode.F32 || mode == Mode.F64) && call.takes(mode, mode)
              ? extreme(
                  callee.name().startsWith("fmin") ? Opcode.MIN : Opcode.MAX,
                  first,
                  call.operand(2))
              : null;
      case "pow" ->
          mode == Mode.F64
                  && call.takes(mode, mode)
                  && call.operand(2).isSame(Constant.real(mode, 2))
                  && !context.settings().has(Flag.MATH_ERRNO)
              ? make(Opcode.MULTIPLY, first, first)
              : null;
      case "memcpy", "memmove", "memset", "strcpy" ->
          mode == I64 ? writeMemory(call, callee.name()) : null;
      case "__memcpy_chk", "__memmove_chk", "__memset_chk", "__strcpy_chk" ->
          mode == I64 ? unchecked(call, callee.name()) : null;
      case "strlen" -> {
        String text = text(first);
        yield text != null && mode == I64 ? Constant.i64(text.length()) : null;
      }
      case "strcmp" -> {
        String a = mode == I32 && call.takes(I64, I64) ? text(first) : null;
        String b = a == null ? null : text(call.operand(2));
        yield a == null || b == null ? null : Constant.i32(Integer.signum(a.compareTo(b)));
      }
      case "printf",
          "fprintf",
          "vprintf",
          "vfprintf",
          "__printf_chk",
          "__fprintf_chk",
          "__vprintf_chk",
          "__vfprintf_chk" ->
          isUnused(call) && mode == I32 ? print(call, callee.name()) : null;
      default -> null;
    };
  }

  /**
   * A checking function's name is the implementation's, so it means the same where this unit
   * defines it.
   */
  private boolean isReserved(Symbol callee) {
    return callee.name().endsWith("printf_chk")
        && context.settings().has(Flag.BUILTIN)
        && context.settings().has(Flag.HOSTED)
        && !context.settings().disabledBuiltins().contains(callee.name());
  }

  /**
   * MIN and MAX give their second operand for a NaN, and for two zeros. So does x86-64's library
   * for zeros, but arm64's takes their signs into account.
   */
  private @Nullable Value extreme(Opcode opcode, Value x, Value y) {
    if (x instanceof Constant constant && !(y instanceof Constant) && constant.real() != 0) {
      return extreme(opcode, y, x);
    }
    double bound = y instanceof Constant constant ? constant.real() : Double.NaN;
    if (context.settings().target().cpu() == Target.Cpu.AARCH64 && !(Math.abs(bound) > 0)) {
      return null;
    }
    Value chosen = make(opcode, x, y);
    return Double.isNaN(bound) ? builder.select(Condition.UNORDERED, y, y, x, chosen) : chosen;
  }

  /** Whether a float is never below zero. It may be a NaN. */
  private static boolean isNeverNegative(Value value, int depth) {
    if (value instanceof Constant constant) {
      return value.mode().size() <= Double.BYTES && constant.real() >= 0;
    }
    return depth > 0
        && switch (value.opcode()) {
          case ABS, SQRT -> true;
          case FLOAT_CONVERT -> isNeverNegative(left(value), depth - 1);
          case ADD, MULTIPLY ->
              (is(value, Opcode.MULTIPLY) && left(value) == right(value))
                  || (isNeverNegative(left(value), depth - 1)
                      && isNeverNegative(right(value), depth - 1));
          default -> false;
        };
  }

  private @Nullable String text(Value address) {
    return ConstantData.string(context.program(), address);
  }

  private @Nullable Value writeMemory(Instruction call, String name) {
    Value to = call.operand(1);
    if (name.equals("strcpy")) {
      String text = call.takes(I64, I64) ? text(call.operand(2)) : null;
      if (text == null) {
        return null;
      }
      builder.copyMemory(to, call.operand(2), Constant.i64(text.length() + 1L));
      return to;
    }
    if (!call.takes(I64, name.equals("memset") ? I32 : I64, I64)
        || !(call.operand(3) instanceof Constant size)) {
      return null;
    }
    if (name.equals("memmove")
        && (size.value() < 0 || size.value() > Long.BYTES || Long.bitCount(size.value()) > 1)) {
      return null;
    }
    if (name.equals("memmove") && !size.is(0)) {
      Mode width = Mode.integer((int) size.value());
      builder.store(width, to, 0, builder.load(width, call.operand(2), 0));
    } else {
      builder.emit(
          name.equals("memset") ? Opcode.MEMORY_SET : Opcode.MEMORY_COPY,
          Mode.VOID,
          to,
          call.operand(2),
          size);
    }
    return to;
  }

  /** Drops a check that cannot fail: the room is unknown, or enough. */
  private @Nullable Value unchecked(Instruction call, String name) {
    Value[] arguments = Arrays.copyOfRange(call.operands(), 1, call.operandCount() - 1);
    if (arguments.length < 2 || !(call.operand(call.operandCount() - 1) instanceof Constant room)) {
      return null;
    }
    boolean fits =
        arguments.length > 2
            && arguments[2] instanceof Constant size
            && Long.compareUnsigned(size.value(), room.value()) <= 0;
    // An inline wrapper of the plain name is what called the checking function.
    Symbol plain =
        context.program().library(name.substring("__".length(), name.length() - "_chk".length()));
    return (room.is(-1) || fits) && plain.body() == null ? call(plain, I64, arguments) : null;
  }

  /** Prints with a simpler function, if the format is plain text or one bare conversion. */
  private @Nullable Value print(Instruction call, String name) {
    Value stream = name.contains("fprintf") ? call.operand(1) : null;
    int at = 1 + (stream == null ? 0 : 1) + (name.endsWith("_chk") ? 1 : 0);
    String format =
        at < call.operandCount() && (stream == null || stream.mode() == I64)
            ? text(call.operand(at))
            : null;
    if (format == null) {
      return null;
    }
    if (!format.contains("%")) {
      return printText(stream, call.operand(at), format);
    }
    Value argument =
        call.operandCount() == at + 2 && !name.contains("v") ? call.operand(at + 1) : null;
    if (argument == null || argument.mode() != (format.equals("%c") ? I32 : I64)) {
      return null;
    }
    return switch (format) {
      case "%c" ->
          stream == null
              ? callIfStandard("putchar", argument)
              : callIfStandard("fputc", argument, stream);
      case "%s" -> printText(stream, argument, text(argument));
      case "%s\n" -> stream == null ? callIfStandard("puts", argument) : null;
      default -> null;
    };
  }

  /** Prints the string at an address, whose {@code text} may be known. */
  private @Nullable Value printText(@Nullable Value stream, Value address, @Nullable String text) {
    if (text != null && text.isEmpty()) {
      return Constant.FALSE;
    }
    if (stream != null) {
      return callIfStandard("fputs", address, stream);
    }
    if (text != null && text.length() == 1) {
      return callIfStandard("putchar", Constant.i32(text.charAt(0)));
    }
    if (text == null || !text.endsWith("\n") || !isStandard("puts")) {
      return null;
    }
    Symbol line =
        context.newConstant(
            ".str",
            Data.of(
                (text.substring(0, text.length() - 1) + "\0")
                    .getBytes(StandardCharsets.ISO_8859_1)),
            1);
    line.add(Symbol.Attribute.STRING);
    return callIfStandard("puts", line);
  }

  private boolean isStandard(String name) {
    Symbol symbol = context.program().library(name);
    return symbol.has(Symbol.Attribute.BUILTIN)
        && !symbol.isDefined()
        && !context.settings().disabledBuiltins().contains(name);
  }

  private @Nullable Value callIfStandard(String name, Value... arguments) {
    return isStandard(name) ? call(context.program().library(name), I32, arguments) : null;
  }

  private Value call(Symbol function, Mode result, Value... arguments) {
    Mode[] modes = new Mode[arguments.length];
    Arrays.setAll(modes, i -> arguments[i].mode());
    return builder.call(
        Signature.of(context.settings().target(), result, modes), function, arguments);
  }
}
