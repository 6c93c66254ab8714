package stagcc.views.llvm;

import java.util.Arrays;
import java.util.stream.Collectors;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/** The text of a function being written, with the small steps that most instructions share. */
final class Body {
  private final LlvmPrinter module;
  private final StringBuilder prologue = new StringBuilder();
  private final StringBuilder text = new StringBuilder();

  private int temporaries;

  Body(LlvmPrinter module) {
    this.module = module;
  }

  /** The allocations, then the rest. */
  String text() {
    return prologue.toString() + text;
  }

  void label(String name) {
    text.append('\n').append(name).append(":\n");
  }

  void line(String line) {
    text.append("  ").append(line).append('\n');
  }

  /** Emits an instruction under a new name, and returns that. */
  String temporary(String instruction) {
    String name = "%t" + temporaries++;
    line(name + " = " + instruction);
    return name;
  }

  /** Reserves stack space at the function's start. */
  String allocate(String name, long size, int alignment) {
    prologue.append("  " + name + " = alloca [" + size + " x i8], align " + alignment + "\n");
    return name;
  }

  String allocate(long size) {
    return allocate("%t" + temporaries++, size, Mode.V2I64.size());
  }

  static String name(Slot slot) {
    return "%" + stem(slot.name()) + "slot" + slot.id();
  }

  static String name(Instruction at) {
    return "%" + stem(at.variableName()) + "v" + at.id();
  }

  private static String stem(String variable) {
    return variable.matches("[a-zA-Z_]\\w*") ? variable + "." : "";
  }

  /** Gives a slot's address a name as an integer too. */
  void allocate(Slot slot) {
    allocate(name(slot), slot.size(), slot.alignment());
    prologue.append("  " + name(slot) + ".address = ptrtoint ptr " + name(slot) + " to i64\n");
  }

  static String value(Value value) {
    return switch (value) {
      case Instruction at -> name(at);
      case Constant constant -> Syntax.constant(constant);
      case Slot slot -> name(slot) + ".address";
      default -> Syntax.address(value);
    };
  }

  static String typed(Value value) {
    return Syntax.type(value.mode()) + " " + value(value);
  }

  String pointer(Value address, long offset) {
    return displaced(
        address instanceof Slot slot
            ? name(slot)
            : address instanceof Symbol || address instanceof Label
                ? Syntax.pointer(address)
                : temporary("inttoptr " + typed(address) + " to ptr"),
        offset);
  }

  String displaced(String pointer, long offset) {
    return offset == 0
        ? pointer
        : temporary("getelementptr i8, ptr " + pointer + ", i64 " + offset);
  }

  /** A typed value cut to {@code width}, if that is a narrower integer. */
  String narrowed(Value value, Mode width) {
    return value.mode() == width
        ? typed(value)
        : Syntax.type(width)
            + " "
            + temporary("trunc " + typed(value) + " to " + Syntax.type(width));
  }

  /**
   * The instruction that gives what {@code instruction} gives in {@code width}, extended to {@code
   * mode}.
   */
  String extended(String instruction, Mode width, Mode mode, boolean signed) {
    return width == mode
        ? instruction
        : (signed ? "sext " : "zext ")
            + Syntax.type(width)
            + " "
            + temporary(instruction)
            + " to "
            + Syntax.type(mode);
  }

  /** A call of an intrinsic with typed arguments. */
  String intrinsic(String result, String name, String... arguments) {
    String types =
        Arrays.stream(arguments)
            .map(
                argument ->
                    argument.substring(
                        0,
                        argument.indexOf(argument.startsWith("<") ? "> " : " ")
                            + (argument.startsWith("<") ? 1 : 0)))
            .collect(Collectors.joining(", "));
    module.declareIntrinsic("declare " + result + " @llvm." + name + "(" + types + ")");
    return "call " + result + " @llvm." + name + "(" + String.join(", ", arguments) + ")";
  }

  void copy(String to, String from, long size) {
    line(
        intrinsic(
            "void", "memcpy.p0.p0.i64", "ptr " + to, "ptr " + from, "i64 " + size, "i1 false"));
  }
}
