package stagcc.middle.loop;

import java.util.ArrayList;
import java.util.List;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Uses;
import stagcc.middle.edit.Duplicator;
import stagcc.middle.edit.Edges;
import stagcc.middle.scalar.CfgCleanup;

/** Makes loops {@linkplain Loop#isSimple simple}, and tests their conditions at the bottom. */
public final class LoopForm {
  private static final int LARGEST_HEADER = 20;
  private static final int LARGEST_HEADER_FOR_SIZE = 2;

  private LoopForm() {}

  /** The loops of a function, inner ones first, each with a preheader and one latch. */
  public static List<Loop> simpleLoops(Context context) {
    for (Loop loop : context.loops().all()) {
      if (!loop.isSimple()) {
        List<Block> entries = new ArrayList<>();
        List<Block> latches = new ArrayList<>();
        Block header = loop.header();
        for (int i = 0; i < header.predecessorCount(); i++) {
          (loop.contains(header.predecessor(i)) ? latches : entries).add(header.predecessor(i));
        }
        if (entries.size() > 1 || entries.getFirst().terminator().opcode() != Opcode.JUMP) {
          Edges.funnel(context, entries, header);
        }
        if (latches.size() > 1) {
          Edges.funnel(context, latches, header);
        }
      }
    }
    return context.loops().all();
  }

  /** Turns {@code while (c) body} into {@code if (c) do body while (c)}, by copying the header. */
  public static void rotate(Context context) {
    List<Block> preheaders = new ArrayList<>();
    for (Loop loop : simpleLoops(context)) {
      Block header = loop.header();
      boolean small =
          Costs.size(header) <= (context.favorsSize() ? LARGEST_HEADER_FOR_SIZE : LARGEST_HEADER);
      if (header.terminator().opcode() == Opcode.BRANCH
          && loop.exitsFrom(header)
          && !loop.exitsFrom(loop.latch())
          && small
          && Costs.canCopy(header)
          && !isEmptyBody(loop)) {
        preheaders.add(loop.preheader());
      }
    }
    if (preheaders.isEmpty()) {
      return;
    }
    Duplicator duplicator = new Duplicator(context);
    for (Block preheader : preheaders) {
      Block header = preheader.successor(0);
      Edges.redirect(preheader, 0, duplicator.copy(List.of(header)).of(header));
    }
    duplicator.repair();
    CfgCleanup.run(context);
  }

  private static boolean isEmptyBody(Loop loop) {
    return loop.blocks().size() == 2 && loop.latch().first() == loop.latch().terminator();
  }

  /**
   * Copies a loop. Its preheader then ends in a test of whether two operands are equal, which the
   * caller sets; if not, the copy runs.
   */
  static Duplicator.Copy fork(Duplicator duplicator, Loop loop) {
    Block header = loop.header();
    Block preheader = loop.preheader();
    Duplicator.Copy copy = duplicator.copy(loop.blocks());
    preheader.addSuccessor(copy.of(header));
    for (Instruction phi = header.firstPhi(); phi != null; phi = phi.nextPhi()) {
      ((Instruction) copy.of(phi)).addOperand(phi.operand(preheader.indexInSuccessor(0)));
    }
    preheader.terminator().become(Opcode.BRANCH, Constant.FALSE, Constant.FALSE);
    preheader.terminator().setCondition(Condition.EQ);
    return copy;
  }

  static List<Instruction> accesses(Loop loop) {
    List<Instruction> accesses = new ArrayList<>();
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() == Opcode.LOAD || at.opcode() == Opcode.STORE) {
          accesses.add(at);
        }
      }
    }
    return accesses;
  }

  /** Whether every block of a loop may exist twice. */
  static boolean canCopy(Loop loop) {
    return loop.blocks().stream().allMatch(Costs::canCopy);
  }

  /** Whether a loop does nothing but compute, and read and write memory plainly. */
  public static boolean isPlain(Loop loop) {
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        boolean plain =
            switch (at.opcode()) {
              case LOAD, STORE -> !at.has(Instruction.VOLATILE);
              case PHI, JUMP, BRANCH -> true;
              default -> at.opcode().isPure();
            };
        if (!plain) {
          return false;
        }
      }
    }
    return true;
  }

  /** The values of a loop that are used outside it. */
  public static List<Instruction> results(Loop loop, Uses uses) {
    List<Instruction> results = new ArrayList<>();
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < uses.count(at); i++) {
          Instruction user = uses.user(at, i);
          if (!user.isPlaced() || !loop.contains(user.block())) {
            results.add(at);
            break;
          }
        }
      }
    }
    return results;
  }
}
