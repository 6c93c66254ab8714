package stagcc.middle.loop;

import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Aliases;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Loop;

/**
 * Where a loop loads what its previous iteration stored, as in {@code a[i] = a[i - 1] + x}, passes
 * it in a register. So too for {@link ChosenElements}.
 */
public final class PredictiveCommoning {
  private static final int MOST_ACCESSES = 32;

  private PredictiveCommoning() {}

  public static void run(Context context) {
    Aliases aliases = null;
    for (Loop loop : LoopForm.simpleLoops(context)) {
      List<Instruction> accesses =
          loop.isInnermost() && LoopForm.isPlain(loop) ? LoopForm.accesses(loop) : List.of();
      List<Instruction> stores =
          accesses.stream().filter(access -> access.opcode() == Opcode.STORE).toList();
      if (stores.isEmpty() && loop.blocks().size() == 1 && accesses.size() <= MOST_ACCESSES) {
        ChosenElements.carry(context, loop, accesses);
      } else if (!stores.isEmpty()
          && stores.size() < accesses.size()
          && accesses.size() <= MOST_ACCESSES) {
        aliases = aliases == null ? new Aliases(context) : aliases;
        Evolutions evolutions = new Evolutions(context, loop, null);
        for (Instruction load : accesses) {
          if (load.opcode() == Opcode.LOAD && load.block() == loop.header()) {
            forward(context, loop, evolutions, load, onlyWriter(aliases, stores, load));
          }
        }
      }
    }
  }

  private static @Nullable Instruction onlyWriter(
      Aliases aliases, List<Instruction> stores, Instruction load) {
    List<Instruction> writers =
        stores.stream()
            .filter(store -> aliases.mayShareObject(aliases.access(store), aliases.access(load)))
            .toList();
    return writers.size() == 1 ? writers.getFirst() : null;
  }

  private static void forward(
      Context context,
      Loop loop,
      Evolutions evolutions,
      Instruction load,
      @Nullable Instruction store) {
    if (store == null
        || store.width() != load.width()
        || !context.dominators().dominates(store.block(), loop.latch())) {
      return;
    }
    Evolution read = evolutions.ofAccess(load);
    Evolution written = evolutions.ofAccess(store);
    boolean follows =
        read != null
            && written != null
            && read.step().isConstant()
            && Math.abs(read.step().constant()) >= load.width().size()
            && written.step().equals(read.step())
            && written.start().minus(read.start()).equals(read.step());
    if (read == null || !follows) {
      return;
    }
    Builder builder = context.before(loop.preheader().terminator());
    Value[] values = new Value[2];
    values[loop.entryIndex()] =
        builder.load(load.width(), read.start().emit(builder), 0, load.tag(), load.flags());
    values[1 - loop.entryIndex()] =
        load.mode().isInteger()
            ? context
                .before(store)
                .extend(store.operand(1), load.width(), load.mode(), load.has(Instruction.SIGNED))
            : store.operand(1);
    context.optimized(load, "the load takes what the previous iteration stored");
    load.replaceWith(context.before(load).phi(loop.header(), load.mode(), values));
  }
}
