package stagcc.middle.memory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Access;
import stagcc.middle.analysis.Aliases;

/** Finds stores to adjacent bytes that could all happen where the last of them does. */
public final class StoreRuns {
  private static final int MOST_STORES = 64;
  private static final int MOST_OPEN_RUNS = 8;

  private final Aliases aliases;
  private final List<List<Instruction>> open = new ArrayList<>();
  private final List<List<Instruction>> closed = new ArrayList<>();

  private StoreRuns(Aliases aliases) {
    this.aliases = aliases;
  }

  /** Whether some block stores twice through one address, so that a closer look may pay. */
  public static boolean mayExist(GimpleFunction function) {
    for (Block block : function.blocks()) {
      Value base = null;
      Value earlier = null;
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() == Opcode.STORE) {
          if (at.operand(0) == base || at.operand(0) == earlier) {
            return true;
          }
          earlier = base;
          base = at.operand(0);
        }
      }
    }
    return false;
  }

  /** Groups of disjoint stores through one address, each in the order of the block. */
  public static List<List<Instruction>> of(Block block, Aliases aliases) {
    StoreRuns runs = new StoreRuns(aliases);
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (at.opcode().hasEffect() || at.opcode() == Opcode.LOAD) {
        runs.visit(at);
      }
    }
    return runs.closed;
  }

  private void visit(Instruction at) {
    boolean plain =
        (at.opcode() == Opcode.LOAD || at.opcode() == Opcode.STORE)
            && !at.has(Instruction.VOLATILE);
    for (int i = open.size() - 1; i >= 0; i--) {
      List<Instruction> run = open.get(i);
      if (!plain
          || run.size() == MOST_STORES
          || open.size() > MOST_OPEN_RUNS
          || conflicts(run, aliases.access(at))) {
        open.remove(i);
        if (run.size() > 1) {
          closed.add(run);
        }
      }
    }
    if (plain && at.opcode() == Opcode.STORE) {
      for (List<Instruction> run : open) {
        if (run.getFirst().operand(0) == at.operand(0)) {
          run.add(at);
          return;
        }
      }
      open.add(new ArrayList<>(List.of(at)));
    }
  }

  private boolean conflicts(List<Instruction> run, Access access) {
    for (Instruction store : run) {
      if (aliases.mayAlias(aliases.access(store), access)) {
        return true;
      }
    }
    return false;
  }

  /** The stores of a run in the order of their addresses. */
  public static List<Instruction> byOffset(List<Instruction> run) {
    return run.stream().sorted(Comparator.comparingLong(Instruction::immediate)).toList();
  }

  /** The stores from {@code start} on that fill just {@code size} bytes without a gap; or none. */
  public static List<Instruction> filling(List<Instruction> sorted, int start, int size) {
    long first = sorted.get(start).immediate();
    long end = first;
    int next = start;
    for (;
        next < sorted.size() && sorted.get(next).immediate() == end && end < first + size;
        next++) {
      end += sorted.get(next).width().size();
    }
    return end == first + size ? sorted.subList(start, next) : List.of();
  }

  /** Which of some stores of a run comes last. */
  public static Instruction last(List<Instruction> run, List<Instruction> stores) {
    return Collections.max(stores, Comparator.comparingInt(run::indexOf));
  }
}
