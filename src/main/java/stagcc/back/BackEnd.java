package stagcc.back;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import stagcc.back.aarch64.ArmMachine;
import stagcc.back.debug.DebugInformation;
import stagcc.back.emit.DataEmitter;
import stagcc.back.expand.Symbols;
import stagcc.back.machine.Machine;
import stagcc.back.x86_64.X86Machine;
import stagcc.host.Workers;
import stagcc.ir.asm.Listing;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.source.Diagnostics;

/** Compiles a unit of GIMPLE to listings. */
public final class BackEnd {
  private BackEnd() {}

  /**
   * Hands each listing to {@code consumer} on the thread that made it, and returns the results in
   * the order of the unit's text: a header, each function, the data, and any debug information.
   */
  public static <T> List<T> compile(
      GimpleUnit unit,
      Settings settings,
      Diagnostics diagnostics,
      Workers workers,
      RtlObserver observer,
      Function<Listing, T> consumer) {
    Machine machine = machine(settings);
    Symbols symbols = new Symbols(unit);
    DataEmitter data = new DataEmitter(unit, settings, symbols, diagnostics);
    int scope = symbols.firstFreeScope();
    DebugInformation debug =
        settings.has(Flag.DEBUG_INFO)
            ? new DebugInformation(
                unit, machine, symbols, diagnostics.sources(), workers, new Listing(scope + 2))
            : null;
    FunctionCompiler.Shared shared =
        new FunctionCompiler.Shared(machine, symbols, data, debug, diagnostics, observer);

    Listing header = listing(scope, data::emitHeader);
    if (debug != null) {
      debug.declareFiles(header);
    }
    List<Supplier<Listing>> jobs = new ArrayList<>(List.of(() -> header));
    for (GimpleFunction function : unit.functions()) {
      jobs.add(() -> new FunctionCompiler(function, shared).compile());
    }
    jobs.add(() -> listing(scope + 1, data::emitData));
    List<T> results =
        new ArrayList<>(
            (observer == RtlObserver.NONE ? workers : Workers.SERIAL)
                .map(jobs, job -> consumer.apply(job.get())));
    if (debug != null) {
      results.add(consumer.apply(debug.finish()));
    }
    return results;
  }

  /** The one place that asks which CPU it is. */
  public static Machine machine(Settings settings) {
    return switch (settings.target().cpu()) {
      case X86_64 -> new X86Machine(settings);
      case AARCH64 -> new ArmMachine(settings);
    };
  }

  private static Listing listing(int scope, Consumer<Listing> writer) {
    Listing listing = new Listing(scope);
    writer.accept(listing);
    return listing;
  }
}
