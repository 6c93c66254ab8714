package stagcc.middle.scalar;

import java.util.Arrays;
import java.util.List;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Loops;
import stagcc.middle.analysis.Uses;

/** Moves each computation down to where it is needed, so that the other paths do not pay for it. */
public final class Sinking {
  private static final int MOST_USES = 16;
  private static final int MOST_SCANNED = 64;
  private static final int MOST_OPERANDS = 300;

  private final Dominators dominators;
  private final Loops loops;
  private final Uses uses;

  private Sinking(Context context) {
    dominators = context.dominators();
    loops = context.loops();
    uses = new Uses(context.function());
  }

  public static void run(Context context) {
    if (context.function().blocks().size() == 1 || Costs.returnsTwice(context.function())) {
      return;
    }
    splitExits(context);
    Sinking pass = new Sinking(context);
    Block[] order = pass.dominators.order();
    for (int i = order.length - 1; i >= 0; i--) {
      for (Instruction at = order[i].last(); at != null; ) {
        Instruction previous = at.previous();
        if (at.opcode().isPure() || (at.opcode() == Opcode.LOAD && !at.has(Instruction.VOLATILE))) {
          pass.sink(at);
        }
        at = previous;
      }
    }
  }

  /** Makes a place outside each loop for what only a phi after it needs. */
  private static void splitExits(Context context) {
    Loops loops = context.loops();
    for (Block block : List.copyOf(context.function().blocks())) {
      Loop loop = loops.of(block);
      for (int i = 0; loop != null && block.terminator().opcode() == Opcode.BRANCH && i < 2; i++) {
        if (block.successor(i).hasPhis()
            && !loop.contains(block.successor(i))
            && !context.favorsSize()) {
          context.function().splitEdge(block, i);
        }
      }
    }
  }

  private void sink(Instruction at) {
    Block home = at.block();
    Block target = null;
    int count = uses.count(at);
    for (int i = 0; i < count && count <= MOST_USES && target != home; i++) {
      Instruction user = uses.user(at, i);
      if (user.operandCount() > MOST_OPERANDS) {
        return;
      }
      for (int operand = 0; operand < user.operandCount(); operand++) {
        if (user.operand(operand) == at) {
          Block place =
              user.opcode() == Opcode.PHI ? user.block().predecessor(operand) : user.block();
          target = target == null ? place : dominators.commonDominator(target, place);
        }
      }
    }
    for (int steps = 0; target != null && target != home && !isNoHotter(target, home); steps++) {
      target = steps < MOST_SCANNED ? dominators.parent(target) : home;
    }
    if (target != null
        && target != home
        && (at.opcode() == Opcode.LOAD ? isUnwritten(at, target) : staysCheap(at, target))) {
      at.moveBefore(target.firstOrdinary());
    }
  }

  private boolean isNoHotter(Block target, Block home) {
    Loop loop = loops.of(target);
    return (loop == null || loop.contains(home)) && target.predecessorCount() == 1;
  }

  /** Sinking past calls and joins could keep two operands alive where one result was. */
  private boolean staysCheap(Instruction at, Block target) {
    int variables = 0;
    for (int i = 0; i < at.operandCount(); i++) {
      variables += at.operand(i) instanceof Instruction ? 1 : 0;
    }
    Loop loop = loops.of(at.block());
    if (loop == null || loop.contains(target)) {
      return variables <= 1 || isUnwritten(at, target);
    }
    // After the loop, a variable's value from the start of the last iteration would need a copy in
    // each.
    return loop.isInnermost()
        && Arrays.stream(at.operands())
            .noneMatch(
                operand ->
                    operand instanceof Instruction phi
                        && phi.opcode() == Opcode.PHI
                        && phi.block() == loop.header());
  }

  /** Whether only branches and computations lie between an instruction and the start of a block. */
  private static boolean isUnwritten(Instruction from, Block target) {
    Block block = target;
    int budget = MOST_SCANNED;
    while (block.predecessorCount() == 1) {
      block = block.predecessor(0);
      for (Instruction at = block.last(); at != null; at = at.previous()) {
        if (at == from) {
          return true;
        }
        if (--budget < 0
            || (at.opcode().hasEffect()
                && at.opcode() != Opcode.BRANCH
                && at.opcode() != Opcode.JUMP
                && at.opcode() != Opcode.SWITCH)) {
          return false;
        }
      }
    }
    return false;
  }
}
