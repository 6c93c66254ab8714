package stagcc.middle.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Capabilities;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Symbol;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.source.Diagnostics;

/** What all passes over one unit share. Passes that run in parallel only read it. */
public final class Program {
  /** Functions that passes introduce calls to. They are declared beforehand, for determinism. */
  public static final List<String> INTRODUCED =
      List.of("memcpy", "memmove", "memset", "strcpy", "puts", "putchar", "fputs", "fputc");

  private final GimpleUnit unit;
  private final Settings settings;
  private final Diagnostics diagnostics;
  private final Capabilities capabilities;
  private final Map<Symbol, Summary> summaries = new HashMap<>();
  private final Map<String, Symbol> library = new HashMap<>();
  private final List<Remark> remarks = new ArrayList<>();
  private @Nullable CallGraph callGraph;

  public Program(GimpleUnit unit, Settings settings, Diagnostics diagnostics) {
    this.unit = unit;
    this.settings = settings;
    this.diagnostics = diagnostics;
    capabilities = new Capabilities(settings);
    for (String name : INTRODUCED) {
      Symbol symbol = unit.libraryFunction(name);
      if (symbol.linkage() == Symbol.Linkage.INTERNAL) {
        unit.symbols().remove(symbol);
        Symbol namesake = symbol;
        symbol = unit.libraryFunction(name);
        unit.adopt(namesake);
      }
      library.put(name, symbol);
    }
  }

  public GimpleUnit unit() {
    return unit;
  }

  public Settings settings() {
    return settings;
  }

  public Diagnostics diagnostics() {
    return diagnostics;
  }

  public Capabilities capabilities() {
    return capabilities;
  }

  /** A library function that a pass may introduce a call to. */
  public Symbol library(String name) {
    return Objects.requireNonNull(library.get(name));
  }

  public boolean isLibrary(Symbol symbol) {
    return library.get(symbol.name()) == symbol;
  }

  /** What is known of a function, once it has been optimized on the way up the call graph. */
  public @Nullable Summary summary(Symbol function) {
    return summaries.get(function);
  }

  public void setSummary(Symbol function, Summary summary) {
    summaries.put(function, summary);
  }

  /** The call graph as it was when last {@linkplain #rebuildCallGraph rebuilt}. */
  public CallGraph callGraph() {
    return callGraph == null ? rebuildCallGraph() : callGraph;
  }

  public CallGraph rebuildCallGraph() {
    callGraph = new CallGraph(unit);
    return callGraph;
  }

  /** The remarks of the current interprocedural pass: the list itself. */
  public List<Remark> remarks() {
    return remarks;
  }

  /** Whether the definition here is the one that the program will use. */
  public boolean isFinal(Symbol symbol) {
    return symbol.isDefined()
        && symbol.aliased() == null
        && switch (symbol.linkage()) {
          case INTERNAL -> true;
          case EXTERNAL ->
              symbol.bindsLocally()
                  || !settings.has(Flag.PIC)
                  || !settings.has(Flag.SEMANTIC_INTERPOSITION);
          case WEAK, COMMON -> false;
        };
  }
}
