package stagcc.middle.scalar;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Case;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.edit.Edges;

/** Simplifies the control-flow graph. */
public final class CfgCleanup {
  private static final int MOST_ROUNDS = 8;
  private static final int SHORT_BLOCK = 32;

  private final GimpleFunction function;
  private boolean changed;

  private CfgCleanup(GimpleFunction function) {
    this.function = function;
  }

  /** The least that every level needs: removes what can never run. */
  public static void dropDeadCode(Context context) {
    context.function().blocks().forEach(CfgCleanup::dropDeadEdges);
    Edges.dropUnreachable(context.function());
  }

  /** The first pass of all. */
  public static void first(Context context) {
    dropDeadCode(context);
    context.noteReferences();
  }

  /** Ends a block after a call that does not return, or makes it jump where a constant leads. */
  public static void dropDeadEdges(Block block) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (at.has(Instruction.NO_RETURN)) {
        cutAfter(at);
        return;
      }
    }
    decide(block);
  }

  /** Also removes trivial phis and empty blocks, and joins blocks that always run together. */
  public static void run(Context context) {
    if (context.function().blocks().size() == 1) {
      return;
    }
    CfgCleanup cleanup = new CfgCleanup(context.function());
    int round = 0;
    do {
      cleanup.changed = false;
      cleanup.sweep();
    } while (cleanup.changed && ++round < MOST_ROUNDS);
    Edges.dropUnreachable(context.function());
  }

  private static void cutAfter(Instruction call) {
    Block block = call.block();
    Instruction end = block.terminator();
    Edges.dropAll(block);
    for (Instruction at = call.next(); at != null && at != end; at = at.next()) {
      at.replaceWith(Constant.undefined(at.mode()));
    }
  }

  private static boolean decide(Block block) {
    int taken = Edges.decided(block.terminator());
    if (taken >= 0) {
      Edges.keepOnly(block, taken);
    }
    return taken >= 0;
  }

  private void sweep() {
    for (Block block : function.blocks()) {
      decide(block);
    }
    Edges.dropUnreachable(function);
    // From here on every block that has predecessors is reachable, which trivial phis rely on.
    for (Block block : function.blocks()) {
      if (!isGone(block)) {
        // A phi that goes may leave an earlier one trivial.
        changed |= removeTrivialPhis(block) && block.predecessorCount() > 1;
        absorbSuccessors(block, Integer.MAX_VALUE);
      }
    }
    for (Block block : function.blocks()) {
      if (!isGone(block)) {
        bypassEmptySuccessors(block);
      }
    }
    for (Block block : function.blocks()) {
      if (!isGone(block)) {
        changed |= decide(block) || canAbsorb(block);
      }
    }
    function.blocks().removeIf(block -> block.first() == null);
  }

  private boolean isGone(Block block) {
    return block.predecessorCount() == 0 && block != function.entry();
  }

  private static boolean removeTrivialPhis(Block block) {
    boolean removed = false;
    for (Instruction phi = block.firstPhi(); phi != null; phi = phi.nextPhi()) {
      Value only = Edges.onlyValue(phi);
      if (only != null) {
        phi.replaceWith(only);
        removed = true;
      }
    }
    return removed;
  }

  private static boolean canAbsorb(Block block) {
    return block.terminator().opcode() == Opcode.JUMP && block.successor(0).predecessorCount() == 1;
  }

  /** For a pass that works backwards, and so would move a long block again and again. */
  static void absorbShortSuccessors(Block block) {
    absorbSuccessors(block, SHORT_BLOCK);
  }

  private static boolean isLongerThan(Block block, int length) {
    int count = 0;
    for (Instruction at = block.first(); at != null && count <= length; at = at.next()) {
      count++;
    }
    return count > length;
  }

  /** Appends to a block those that only it leads to. They are left empty, and must be dropped. */
  private static void absorbSuccessors(Block block, int longest) {
    while (canAbsorb(block)
        && (longest == Integer.MAX_VALUE || !isLongerThan(block.successor(0), longest))) {
      Block next = block.successor(0);
      removeTrivialPhis(next);
      block.terminator().remove();
      block.removeSuccessor(0);
      for (Instruction at = next.first(); at != null; at = next.first()) {
        at.remove();
        block.insert(at, null);
      }
      next.moveSuccessorsTo(block);
    }
  }

  private void bypassEmptySuccessors(Block block) {
    Instruction end = block.terminator();
    if (end.opcode() == Opcode.INDIRECT_JUMP || end.opcode() == Opcode.ASM_GOTO) {
      return;
    }
    int[] heir = null;
    for (int i = 0; i < block.successorCount(); i++) {
      for (int hops = 0; hops < MOST_ROUNDS && isEmpty(block.successor(i)); hops++) {
        Block empty = block.successor(i);
        Block target = empty.successor(0);
        int direct = block.successorIndex(target);
        if (direct >= 0) {
          if (Edges.phisAgree(target, block.indexInSuccessor(direct), empty.indexInSuccessor(0))) {
            heir = heir == null ? identity(block.successorCount()) : heir;
            heir[i] = direct;
          }
          break;
        }
        block.setSuccessor(i, target);
        Edges.copyPhiOperands(target, empty.indexInSuccessor(0));
        release(empty);
      }
    }
    if (heir != null) {
      mergeEdges(block, heir);
    }
  }

  private static boolean isEmpty(Block block) {
    Instruction end = block.terminator();
    return end == block.first() && end.opcode() == Opcode.JUMP && block.successor(0) != block;
  }

  private static void release(Block empty) {
    if (empty.predecessorCount() == 0) {
      empty.removeSuccessor(0);
      empty.terminator().remove();
    }
  }

  private static int[] identity(int count) {
    int[] indices = new int[count];
    Arrays.setAll(indices, i -> i);
    return indices;
  }

  /** Lets each edge i of a branch or a switch be served by edge {@code heir[i]}. */
  private void mergeEdges(Block block, int[] heir) {
    Instruction end = block.terminator();
    Block[] before = new Block[heir.length];
    Arrays.setAll(before, block::successor);
    if (end.opcode() == Opcode.BRANCH) {
      int kept = heir[0] == 0 ? 0 : 1;
      Edges.keepOnly(block, kept);
      changed = true;
      release(before[1 - kept]);
      return;
    }
    // Only edges whose heirs stay are dropped, and the default edge keeps its index.
    Block[] targets = before.clone();
    for (int i = heir.length - 1; i > 0; i--) {
      if (heir[i] != i && heir[heir[i]] == heir[i]) {
        targets[i] = before[heir[i]];
        block.removeSuccessor(i);
        release(before[i]);
      }
    }
    changed |= block.successorCount() < heir.length;
    List<Case> cases = new ArrayList<>();
    for (Case arm : end.cases()) {
      int successor = block.successorIndex(targets[arm.successor()]);
      Case last = cases.isEmpty() ? null : cases.getLast();
      if (last != null && last.successor() == successor && last.high() + 1 == arm.low()) {
        cases.set(cases.size() - 1, new Case(last.low(), arm.high(), successor));
      } else if (successor != 0) {
        cases.add(new Case(arm.low(), arm.high(), successor));
      }
    }
    end.setCases(cases.toArray(new Case[0]));
  }
}
