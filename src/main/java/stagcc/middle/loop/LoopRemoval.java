package stagcc.middle.loop;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Aliases;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Uses;
import stagcc.middle.edit.Edges;
import stagcc.settings.Flag;
import stagcc.settings.Level;
import stagcc.settings.Settings;
import stagcc.target.Mode;

/**
 * Removes a counted loop that does nothing, or only fills or copies an array: {@code memset} or
 * {@code memcpy} then does that, and the final values of its counters are computed directly.
 */
public final class LoopRemoval {
  private final Context context;
  private final Uses uses;
  private @Nullable Aliases aliases;

  private LoopRemoval(Context context) {
    this.context = context;
    uses = new Uses(context.function());
  }

  public static void run(Context context) {
    List<Loop> loops =
        LoopForm.simpleLoops(context).stream()
            .filter(loop -> loop.blocks().size() == 1 && LoopForm.isPlain(loop))
            .toList();
    if (loops.isEmpty()) {
      return;
    }
    LoopRemoval pass = new LoopRemoval(context);
    List<CountedLoop> removable =
        loops.stream()
            .map(loop -> CountedLoop.of(context, loop))
            .filter(Objects::nonNull)
            .filter(pass::replaceStores)
            .toList();
    removable.forEach(pass::remove);
  }

  /** If the loop can go, puts what it does to memory before it. */
  private boolean replaceStores(CountedLoop counted) {
    Loop loop = counted.loop();
    if (!LoopForm.results(loop, uses).stream()
        .allMatch(result -> counterOf(loop, result) != null)) {
      return false;
    }
    List<Instruction> stores = new ArrayList<>();
    for (Instruction at = loop.header().first(); at != null; at = at.next()) {
      if (at.opcode() == Opcode.STORE) {
        stores.add(at);
      }
    }
    return stores.isEmpty()
        || (stores.size() == 1 && mayCallLibrary() && replace(counted, stores.getFirst()));
  }

  /** The library's own functions must not become calls of themselves. */
  private boolean mayCallLibrary() {
    Settings settings = context.settings();
    return settings.has(Flag.BUILTIN)
        && settings.has(Flag.HOSTED)
        && settings.level().atLeast(Level.OS)
        && Stream.of("memset", "memcpy")
            .noneMatch(
                name ->
                    settings.disabledBuiltins().contains(name)
                        || context.program().library(name).isDefined());
  }

  private static @Nullable Instruction counterOf(Loop loop, Instruction value) {
    Instruction phi =
        value.opcode() == Opcode.ADD && value.operand(0) instanceof Instruction inner
            ? inner
            : value;
    return phi.opcode() == Opcode.PHI
            && phi.block() == loop.header()
            && Evolutions.constantStep(loop, phi) != 0
            && (value == phi || value == loop.next(phi))
        ? phi
        : null;
  }

  private boolean replace(CountedLoop counted, Instruction store) {
    Loop loop = counted.loop();
    Evolutions evolutions = new Evolutions(context, loop, counted);
    int size = store.width().size();
    Evolution to = evolutions.ofAccess(store);
    if (to == null || !to.step().is(size)) {
      return false;
    }
    Value value = store.operand(1);
    Evolution from = null;
    if (value instanceof Instruction load
        && load.opcode() == Opcode.LOAD
        && !loop.isInvariant(load)) {
      aliases = aliases == null ? new Aliases(context) : aliases;
      from = evolutions.ofAccess(load);
      if (from == null
          || !from.step().is(size)
          || load.width() != store.width()
          || aliases.mayShareObject(aliases.access(load), aliases.access(store))) {
        return false;
      }
    } else if (!(size == 1
        ? loop.isInvariant(value)
        : value instanceof Constant fill && (fill.isZero() || fill.is(-1)))) {
      return false;
    }
    Builder builder = context.before(loop.preheader().terminator());
    builder.setLocation(store.location());
    Value bytes = builder.binary(Opcode.MULTIPLY, counted.iterations(builder), size);
    if (from != null) {
      builder.copyMemory(to.start().emit(builder), from.start().emit(builder), bytes);
    } else {
      builder.setMemory(
          to.start().emit(builder),
          value instanceof Constant fill
              ? Constant.i32((byte) fill.value())
              : builder.extend(value, Mode.I32, Mode.I32, false),
          bytes);
    }
    context.optimized(store, "loop replaced with " + (from != null ? "memcpy" : "memset"));
    store.remove();
    return true;
  }

  /** Lets the body run once, as the last iteration; what it computes is then dead or final. */
  private void remove(CountedLoop counted) {
    Loop loop = counted.loop();
    Builder builder = context.before(loop.preheader().terminator());
    Value skipped = builder.offset(counted.iterations(builder), -1);
    for (Instruction phi = loop.header().firstPhi(); phi != null; phi = phi.nextPhi()) {
      if (Evolutions.constantStep(loop, phi) != 0) {
        phi.setOperand(loop.entryIndex(), Evolutions.advanced(builder, loop, phi, skipped));
      }
    }
    context.function().bindings().removeIf(binding -> !loop.isInvariant(binding.value()));
    Edges.keepOnly(loop.header(), counted.exitIndex());
  }
}
