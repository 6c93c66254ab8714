package stagcc.middle.edit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Case;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.fold.ConstantFolder;

/** Edits of the edges between blocks that keep terminators and phis in step. */
public final class Edges {
  private Edges() {}

  /** Makes a block jump to its successor {@code index}, and drops its other edges. */
  public static void keepOnly(Block block, int index) {
    Block kept = block.successor(index);
    for (int i = block.successorCount() - 1; i >= 0; i--) {
      if (block.successor(i) != kept) {
        block.removeSuccessor(i);
      }
    }
    block.terminator().become(Opcode.JUMP);
  }

  /** Drops all edges out of a block, and makes it end in {@link Opcode#UNREACHABLE}. */
  public static void dropAll(Block block) {
    for (int i = block.successorCount() - 1; i >= 0; i--) {
      block.successor(i).setLabel(null);
      block.removeSuccessor(i);
    }
    block.terminator().become(Opcode.UNREACHABLE);
  }

  /** The successor that a branch or a switch takes if its operands are constants, or else -1. */
  public static int decided(Instruction end) {
    return end.opcode() == Opcode.BRANCH || end.opcode() == Opcode.SWITCH
        ? decided(end, end.operand(0), end.operand(end.operandCount() - 1))
        : -1;
  }

  /** The successor that a branch or a switch would take with other operands, or -1. */
  public static int decided(Instruction end, Value first, Value second) {
    if (end.opcode() == Opcode.BRANCH) {
      Constant outcome = ConstantFolder.compare(end.condition(), first, second);
      return outcome == null ? -1 : outcome.is(0) ? 1 : 0;
    }
    return first instanceof Constant value
        ? successorFor(end, value.value())
        : end.block().successorCount() == 1 ? 0 : -1;
  }

  private static int successorFor(Instruction choice, long value) {
    Case[] cases = choice.cases();
    int low = 0;
    int high = cases.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (value < cases[middle].low()) {
        high = middle;
      } else if (value > cases[middle].high()) {
        low = middle + 1;
      } else {
        return cases[middle].successor();
      }
    }
    return 0;
  }

  /** Gives the newest edge into {@code target} the phi operands of its edge {@code model}. */
  public static void copyPhiOperands(Block target, int model) {
    for (Instruction phi = target.firstPhi(); phi != null; phi = phi.nextPhi()) {
      phi.addOperand(phi.operand(model));
    }
  }

  /** Whether the phis of a block take the same values from two of its predecessors. */
  public static boolean phisAgree(Block target, int first, int second) {
    for (Instruction phi = target.firstPhi(); phi != null; phi = phi.nextPhi()) {
      if (!phi.operand(first).isSame(phi.operand(second))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Points an edge at {@code twin}, whose phis correspond in order to those of its present target.
   */
  public static void redirect(Block source, int index, Block twin) {
    Block target = source.successor(index);
    Instruction copy = twin.firstPhi();
    for (Instruction phi = target.firstPhi(); phi != null && copy != null; phi = phi.nextPhi()) {
      copy.addOperand(phi.operand(source.indexInSuccessor(index)));
      copy = copy.nextPhi();
    }
    source.setSuccessor(index, twin);
  }

  /** Routes the edges from {@code sources} to {@code target} through one new block. */
  public static Block funnel(Context context, List<Block> sources, Block target) {
    if (sources.size() == 1) {
      return context
          .function()
          .splitEdge(sources.getFirst(), sources.getFirst().successorIndex(target));
    }
    Block funnel = context.function().newBlock();
    Builder builder = context.before(target.firstOrdinary());
    builder.moveTo(funnel);
    List<Instruction> merged = new ArrayList<>();
    for (Instruction phi = target.firstPhi(); phi != null; phi = phi.nextPhi()) {
      merged.add(builder.emit(Opcode.PHI, phi.mode()));
      merged.getLast().setVariable(phi.variable());
    }
    for (Block source : sources) {
      redirect(source, source.successorIndex(target), funnel);
    }
    builder.jump(target);
    Instruction phi = target.firstPhi();
    for (int i = 0; phi != null; phi = phi.nextPhi()) {
      Instruction inner = merged.get(i++);
      phi.addOperand(inner);
      Value only = onlyValue(inner);
      if (only != null) {
        inner.replaceWith(only);
      }
    }
    return funnel;
  }

  /** The one value, other than itself, that a phi takes; null if there are several or none. */
  public static @Nullable Value onlyValue(Instruction phi) {
    Value only = null;
    for (int i = 0; i < phi.operandCount(); i++) {
      Value operand = phi.operand(i);
      if (operand != phi) {
        if (only != null && !only.isSame(operand)) {
          return null;
        }
        only = operand;
      }
    }
    return only;
  }

  /** Removes the blocks that the entry does not reach. */
  public static void dropUnreachable(GimpleFunction function) {
    if (!function.isAllReachable()) {
      dropUnreached(function);
      function.noteAllReachable();
    }
  }

  private static void dropUnreached(GimpleFunction function) {
    boolean[] reached = new boolean[function.blockLimit()];
    if (reach(function.entry(), reached) == function.blocks().size()) {
      return;
    }
    for (Block block : function.blocks()) {
      if (!reached[block.id()] && block.isTerminated()) {
        dropAll(block);
      }
    }
    function.blocks().removeIf(block -> !reached[block.id()]);
    function
        .bindings()
        .removeIf(
            binding ->
                binding.value() instanceof Instruction value
                    && !(value.isPlaced() && reached[value.block().id()]));
  }

  private static int reach(Block block, boolean[] reached) {
    reached[block.id()] = true;
    int count = 1;
    for (int i = 0; i < block.successorCount(); i++) {
      if (!reached[block.successor(i).id()]) {
        count += reach(block.successor(i), reached);
      }
    }
    return count;
  }
}
