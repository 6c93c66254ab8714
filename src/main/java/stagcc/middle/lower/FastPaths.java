package stagcc.middle.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.ConstantData;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Relation;
import stagcc.target.Mode;

/**
 * Does the usual case of a library function in line, and calls the function only for the others.
 */
public final class FastPaths {
  private static final float RARELY = 0.001f;
  private static final float SELDOM = 0.2f;

  /** A comparison of no more characters needs no call at all. */
  private static final int MOST_CHARACTERS = 3;

  private FastPaths() {}

  /** {@code sqrt} and squares by {@code pow} need the library only to set {@code errno}. */
  public static void mathematics(Context context) {
    for (Instruction call : libraryCalls(context.function())) {
      Mode mode = call.builtinName().endsWith("f") ? Mode.F32 : Mode.F64;
      if (call.mode() == mode && call.operandCount() > 1 && call.operand(1).mode() == mode) {
        switch (call.builtinName()) {
          case "sqrt", "sqrtf" -> squareRoot(context, call);
          case "pow", "powf" -> square(context, call);
          default -> {}
        }
      }
    }
  }

  /** Most strings differ from a given one in their first character. */
  public static void strings(Context context) {
    if (context.favorsSize() || (context.generosity() == 1 && !context.hadLoops())) {
      return;
    }
    for (Instruction call : libraryCalls(context.function())) {
      boolean whole = call.builtinName().equals("strcmp") && call.takes(Mode.I64, Mode.I64);
      if (call.mode() == Mode.I32
          && (whole
              || (call.builtinName().equals("strncmp")
                  && call.takes(Mode.I64, Mode.I64, Mode.I64)
                  && call.operand(3) instanceof Constant))) {
        compare(context, call, whole ? -1 : ((Constant) call.operand(3)).value());
      }
    }
  }

  /** The last comes first, so that splitting a long block moves each instruction once. */
  private static List<Instruction> libraryCalls(GimpleFunction function) {
    List<Instruction> calls = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() == Opcode.CALL && !at.builtinName().isEmpty()) {
          calls.add(at);
        }
      }
    }
    return calls.reversed();
  }

  private static void squareRoot(Context context, Instruction call) {
    Value x = call.operand(1);
    if (call.operandCount() == 2) {
      bypass(
          context,
          call,
          new Relation(Condition.UNGE, x, Constant.of(x.mode(), 0)),
          1 - RARELY,
          builder -> builder.unary(Opcode.SQRT, x));
    }
  }

  private static void square(Context context, Instruction call) {
    Value x = call.operand(1);
    if (context.favorsSize()
        || call.operandCount() != 3
        || !call.operand(2).isSame(Constant.real(x.mode(), 2))) {
      return;
    }
    Builder builder = context.before(call);
    Value square = builder.binary(Opcode.MULTIPLY, x, x);

    double least = x.mode() == Mode.F32 ? Float.MIN_NORMAL : Double.MIN_NORMAL;
    double most = x.mode() == Mode.F32 ? Float.MAX_VALUE : Double.MAX_VALUE;
    Value normal =
        builder.binary(
            Opcode.MIN,
            builder.binary(Opcode.MAX, square, Constant.real(x.mode(), least)),
            Constant.real(x.mode(), most));
    bypass(context, call, new Relation(Condition.EQ, normal, square), 1 - RARELY, _ -> square);
  }

  private static void compare(Context context, Instruction call, long limit) {
    int side = ConstantData.string(context.program(), call.operand(2)) != null ? 2 : 1;
    String text = ConstantData.string(context.program(), call.operand(side));
    if (text == null || limit == 0) {
      return;
    }
    String characters = text + "\0";
    long length = limit < 0 ? characters.length() : Math.min(limit, characters.length());
    int count = length <= MOST_CHARACTERS ? (int) length : 1;
    for (int i = 0; i < count; i++) {
      Builder builder = context.before(call);
      Value actual = builder.load(Mode.I8, call.operand(3 - side), i);
      Value expected = Constant.i32(characters.charAt(i));
      Value difference =
          side == 2
              ? builder.binary(Opcode.SUBTRACT, actual, expected)
              : builder.binary(Opcode.SUBTRACT, expected, actual);
      if (i == length - 1) {
        call.replaceWith(difference);
      } else {
        call =
            bypass(
                context,
                call,
                new Relation(Condition.NE, difference, Constant.FALSE),
                i == 0 ? 1 - SELDOM : Instruction.UNKNOWN_PROBABILITY,
                _ -> difference);
      }
    }
  }

  /**
   * Computes the result of a call in another way where {@code usual} holds. Returns the call that
   * remains.
   */
  private static Instruction bypass(
      Context context,
      Instruction call,
      Relation usual,
      float probability,
      Function<Builder, Value> shortcut) {
    Block head = call.block();
    Builder builder = context.before(call);
    Block join = context.function().splitBefore(call);
    Block fast = context.function().newBlock();
    Block slow = context.function().newBlock();
    builder.moveTo(head);
    builder
        .branch(usual.condition(), usual.left(), usual.right(), fast, slow)
        .setProbability(probability);
    builder.moveTo(fast);
    Value result = shortcut.apply(builder);
    builder.jump(join);
    builder.moveTo(slow);
    Instruction rest =
        builder.call(
            call.signature(),
            call.operand(0),
            Arrays.copyOfRange(call.operands(), 1, call.operandCount()));
    builder.jump(join);
    call.replaceWith(builder.phi(join, call.mode(), result, rest));
    return rest;
  }
}
