package stagcc.middle.memory;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Access;
import stagcc.middle.analysis.Aliases;
import stagcc.middle.analysis.Context;

/**
 * Removes a store if, on every path, its bytes are overwritten or cease to exist before any read.
 */
public final class DeadStores {
  private static final int BUDGET = 200;

  private final Aliases aliases;
  private final int[] entered;
  private final int[] left;
  private int stamp;
  private int budget;

  private DeadStores(Context context) {
    aliases = new Aliases(context);
    entered = new int[context.function().blockLimit()];
    left = new int[entered.length];
  }

  public static void run(Context context) {
    DeadStores pass = new DeadStores(context);
    Set<Value> read = new HashSet<>();
    List<Instruction> stores = new ArrayList<>();
    for (Block block : context.function().blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Opcode opcode = at.opcode();
        if (at.has(Instruction.RETURNS_TWICE)) {
          return;
        }
        if ((opcode == Opcode.LOAD || opcode == Opcode.MEMORY_COPY)
            && pass.aliases.origins().of(at.operand(opcode == Opcode.LOAD ? 0 : 1))
                instanceof Slot slot) {
          read.add(slot);
        }
        if ((opcode == Opcode.STORE || opcode == Opcode.MEMORY_COPY || opcode == Opcode.MEMORY_SET)
            && !at.has(Instruction.VOLATILE)) {
          stores.add(at);
        }
      }
    }
    for (Instruction store : stores) {
      Access access = pass.aliases.access(store);
      boolean neverRead =
          access.origin() instanceof Slot slot
              && !read.contains(slot)
              && !pass.aliases.isShared(access);
      pass.stamp++;
      pass.budget = BUDGET;
      if (neverRead || pass.isDeadFrom(Objects.requireNonNull(store.next()), access)) {
        store.remove();
        access.hideFromDebugger();
      }
    }
  }

  private boolean isDeadFrom(Instruction start, Access access) {
    for (Instruction at = start; at != null; at = at.next()) {
      // Past the definition of its base, an access names other bytes.
      if (--budget < 0 || at == access.base() || aliases.mayRead(at, access)) {
        return false;
      }
      if (at.opcode() == Opcode.RETURN) {
        return access.origin() instanceof Slot;
      }
      boolean writes =
          (at.opcode() == Opcode.STORE && (at.operand(0) != access.base() || access.meets(at)))
              || at.opcode() == Opcode.MEMORY_COPY
              || at.opcode() == Opcode.MEMORY_SET;
      if (writes && aliases.access(at).covers(access)) {
        return true;
      }
      if (at.has(Instruction.VOLATILE) && aliases.isShared(access)) {
        return false;
      }
    }
    Block block = start.block();
    for (int i = 0; i < block.successorCount(); i++) {
      Block next = block.successor(i);
      if (entered[next.id()] != stamp) {
        entered[next.id()] = stamp;
        if (!isDeadFrom(Objects.requireNonNull(next.first()), access)) {
          return false;
        }
        left[next.id()] = stamp;
      } else if (left[next.id()] != stamp && !(access.origin() instanceof Slot)) {
        return false;
      }
    }
    return block.successorCount() > 0 || access.origin() instanceof Slot;
  }
}
