package stagcc.ir.asm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Objects;
import stagcc.target.Target;

/** Writes instructions, operands and symbols for a {@link Printer}. */
final class OperandPrinter {
  private static final int VECTOR_REGISTERS = 32;

  private final Target target;
  private final boolean x86;

  OperandPrinter(Target target) {
    this.target = target;
    this.x86 = target.cpu() == Target.Cpu.X86_64;
  }

  /** A text with one character for each byte of its UTF-8. */
  static String asBytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  /** Whether a name needs no quotes. */
  static boolean isPlain(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      boolean inner = c == '$' || (c >= '0' && c <= '9');
      if (inner ? i == 0 : !(Character.isLetter(c) || c == '_' || c == '.' || c > Byte.MAX_VALUE)) {
        return false;
      }
    }
    return !name.isEmpty();
  }

  String name(Symbol symbol) {
    return switch (symbol) {
      case Label(int scope, int number) -> (target.isApple() ? "L" : ".L") + scope + "_" + number;
      case Symbol.Named(String name, boolean verbatim) -> {
        String spelled = asBytes(target.isApple() && !verbatim ? "_" + name : name);
        yield isPlain(spelled)
            ? spelled
            : '"' + spelled.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
      }
    };
  }

  void instruction(Item.Instruction instruction, StringBuilder out) {
    out.append('\t').append(instruction.mnemonic().name());
    boolean branch = x86 && instruction.mnemonic().isBranch();
    String separator = "\t";
    for (Operand operand : instruction.operands()) {
      out.append(separator);
      separator = ", ";
      if (branch && operand instanceof Expression destination) {
        expression(destination, out);
      } else {
        operand(operand, out.append(branch ? "*" : ""));
      }
    }
  }

  void operand(Operand operand, StringBuilder out) {
    switch (operand) {
      case Register register -> out.append(x86 ? "%" : "").append(register);
      case Expression value ->
          expression(
              value, out.append(x86 ? "$" : value instanceof Expression.Constant ? "#" : ""));
      case Operand.Memory memory -> memory(memory, out);
      case Operand.Offset offset -> offset(offset, out);
      case Operand.Indexed indexed -> {
        out.append('[').append(indexed.base()).append(", ").append(indexed.index());
        Operand.Shift shift = indexed.shift();
        if (shift != null && (shift.amount() != 0 || shift.kind() != Operand.ShiftKind.LSL)) {
          operand(shift, out.append(", "));
        }
        out.append(']');
      }
      case Operand.Shift(Operand.ShiftKind kind, int amount) -> {
        boolean extension = kind.compareTo(Operand.ShiftKind.UXTB) >= 0;
        out.append(kind.name().toLowerCase(Locale.ROOT))
            .append(extension && amount == 0 ? "" : " #" + amount);
      }
      case Operand.Lane(Register element, int index) ->
          out.append(element(element)).append('[').append(index).append(']');
      case Operand.RegisterList(Register first, int count, int lane) -> {
        for (int i = 0; i < count; i++) {
          Register register = Register.of(first.bank(), (first.number() + i) % VECTOR_REGISTERS);
          out.append(i == 0 ? "{" : ", ")
              .append(lane < 0 ? register.toString() : element(register));
        }
        out.append(lane < 0 ? "}" : "}[" + lane + "]");
      }
      case Operand.Keyword(String word) -> out.append(word);
      case Operand.Fraction(double value) -> out.append('#').append(value);
    }
  }

  void expression(Expression expression, StringBuilder out) {
    switch (expression) {
      case Expression.Constant(long value) -> out.append(value);
      case Expression.Reference(Symbol symbol, long addend, Modifier modifier) -> {
        String spelling =
            Objects.requireNonNullElseGet(modifier.spelling(target), () -> "@" + modifier);
        out.append(spelling.startsWith(":") ? spelling + name(symbol) : name(symbol) + spelling);
        if (addend != 0) {
          out.append(addend > 0 ? "+" : "").append(addend);
        }
      }
      case Expression.Binary(Expression.Operator operator, Expression left, Expression right) -> {
        nested(left, out);
        nested(right, out.append(operator.spelling()));
      }
    }
  }

  private void nested(Expression expression, StringBuilder out) {
    boolean bare =
        (expression instanceof Expression.Constant constant && constant.value() >= 0)
            || (expression instanceof Expression.Reference reference && reference.addend() == 0);
    expression(expression, out.append(bare ? "" : "("));
    out.append(bare ? "" : ")");
  }

  private static String element(Register register) {
    return "v" + register.number() + "." + register.bank().name().toLowerCase(Locale.ROOT);
  }

  private void memory(Operand.Memory memory, StringBuilder out) {
    if (memory.segment() != null) {
      out.append('%').append(memory.segment()).append(':');
    }
    boolean hasRegisters = memory.base() != null || memory.index() != null;
    if (!hasRegisters || !memory.displacement().equals(Expression.ZERO)) {
      expression(memory.displacement(), out);
    }
    if (hasRegisters) {
      out.append(memory.base() == null ? "(" : "(%" + memory.base());
      if (memory.index() != null) {
        out.append(",%")
            .append(memory.index())
            .append(memory.scale() == 1 ? "" : "," + memory.scale());
      }
      out.append(')');
    }
  }

  private void offset(Operand.Offset offset, StringBuilder out) {
    out.append('[').append(offset.base());
    if (offset.writeback() == Operand.Writeback.POST_INDEX) {
      operand(offset.offset(), out.append("], "));
      return;
    }
    boolean updates = offset.writeback() == Operand.Writeback.PRE_INDEX;
    if (updates || !offset.offset().equals(Expression.ZERO)) {
      operand(offset.offset(), out.append(", "));
    }
    out.append(updates ? "]!" : "]");
  }
}
