package stagcc.middle.ipa;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Set;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Symbol;
import stagcc.middle.analysis.CallGraph;
import stagcc.middle.analysis.Program;

/** Removes the functions, the data and the declarations that nothing visible leads to. */
public final class UnusedSymbols {
  private final Set<Symbol> reached = new HashSet<>();
  private final ArrayDeque<Symbol> pending = new ArrayDeque<>();

  private UnusedSymbols() {}

  /** Keeps the library functions that later passes may call. */
  public static void run(Program program) {
    sweep(program, true);
  }

  /** Once inlining is over: also drops the bodies that were only there to be inlined. */
  public static void afterInlining(Program program) {
    for (Symbol symbol : program.unit().symbols()) {
      if (symbol.has(Symbol.Attribute.INLINE_ONLY)) {
        symbol.setBody(null);
        symbol.set(Symbol.Attribute.INLINE_ONLY, false);
      }
    }
    sweep(program, true);
  }

  public static void last(Program program) {
    sweep(program, false);
  }

  private static void sweep(Program program, boolean keepLibrary) {
    UnusedSymbols sweep = new UnusedSymbols();
    for (Symbol symbol : program.unit().symbols()) {
      if (isRoot(symbol, program) || (keepLibrary && program.isLibrary(symbol))) {
        sweep.reach(symbol);
      }
    }
    while (!sweep.pending.isEmpty()) {
      sweep.scan(sweep.pending.removeLast(), program);
    }
    program.unit().symbols().removeIf(symbol -> !sweep.reached.contains(symbol));
  }

  private static boolean isRoot(Symbol symbol, Program program) {
    if (!symbol.isDefined() || symbol.has(Symbol.Attribute.INLINE_ONLY)) {
      return false;
    }
    if (symbol.linkage() != Symbol.Linkage.INTERNAL || CallGraph.isKept(symbol)) {
      return true;
    }
    // Without optimization, a debugger or a top-level asm may name what the code does not.
    return !program.settings().level().optimizes()
        && !symbol.has(Symbol.Attribute.ANONYMOUS)
        && (!symbol.isFunction()
            || (!program.unit().assembly().isEmpty() && !symbol.has(Symbol.Attribute.INLINE_HINT)));
  }

  private void reach(Symbol symbol) {
    if (reached.add(symbol)) {
      pending.add(symbol);
    }
  }

  private void scan(Symbol symbol, Program program) {
    Symbol aliased = symbol.aliased();
    if (aliased != null) {
      reach(aliased);
    }
    Data data = symbol.data();
    if (data != null) {
      for (Data.Relocation relocation : data.relocations()) {
        reach(
            relocation.target() instanceof Label label
                ? label.function()
                : (Symbol) relocation.target());
      }
    }
    GimpleFunction body = symbol.body();
    if (body != null) {
      for (Symbol used : program.references(body)) {
        reach((Symbol) used.current());
      }
    }
  }
}
