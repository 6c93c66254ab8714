package stagcc.middle.lower;

import java.util.ArrayList;
import java.util.List;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.target.Mode;

/** Computes {@code sqrt} with the instruction, and calls the library only to set {@code errno}. */
public final class SquareRoots {
  private static final float RARELY = 0.001f;

  private SquareRoots() {}

  public static void run(Context context) {
    List<Instruction> calls = new ArrayList<>();
    for (Block block : context.function().blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() == Opcode.CALL && isSquareRoot(at)) {
          calls.add(at);
        }
      }
    }
    calls.reversed().forEach(call -> expand(context, call));
  }

  private static boolean isSquareRoot(Instruction call) {
    Mode mode =
        call.builtinName().equals("sqrt")
            ? Mode.F64
            : call.builtinName().equals("sqrtf") ? Mode.F32 : null;
    return call.mode() == mode && call.operandCount() == 2 && call.operand(1).mode() == mode;
  }

  private static void expand(Context context, Instruction call) {
    Value x = call.operand(1);
    Block head = call.block();
    Builder builder = context.before(call);
    Block join = context.function().splitBefore(call);
    Block fast = context.function().newBlock();
    Block slow = context.function().newBlock();
    builder.moveTo(head);
    builder.branch(Condition.LT, x, Constant.of(x.mode(), 0), slow, fast).setProbability(RARELY);
    builder.moveTo(fast);
    Value root = builder.unary(Opcode.SQRT, x);
    builder.jump(join);
    builder.moveTo(slow);
    Value failed = builder.call(call.signature(), call.operand(0), x);
    builder.jump(join);
    call.replaceWith(builder.phi(join, x.mode(), root, failed));
  }
}
