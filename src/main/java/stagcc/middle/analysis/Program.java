package stagcc.middle.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Capabilities;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Instruction;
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
  private final Map<GimpleFunction, @Nullable List<Symbol>> references = new HashMap<>();
  private final Map<String, Symbol> library = new HashMap<>();
  private final List<Remark> remarks = new ArrayList<>();
  private @Nullable CallGraph callGraph;
  private int size;

  public Program(GimpleUnit unit, Settings settings, Diagnostics diagnostics) {
    this.unit = unit;
    this.settings = settings;
    this.diagnostics = diagnostics;
    capabilities = new Capabilities(settings);
    measure();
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

  /**
   * The call graph as it was when first asked for, since it was last {@linkplain #forgetCallGraph
   * forgotten}.
   */
  public CallGraph callGraph() {
    if (callGraph == null) {
      callGraph = new CallGraph(unit);
    }
    return callGraph;
  }

  /** To be called when calls may have been added or removed. */
  public void forgetCallGraph() {
    callGraph = null;
  }

  /** About how many instructions the unit had before anything was inlined. */
  public int size() {
    return size;
  }

  /** Takes the {@link #size} afresh. */
  public void measure() {
    size = 0;
    for (GimpleFunction function : unit.functions()) {
      size += function.valueLimit();
    }
  }

  /** The symbols that a function names, perhaps more than once. */
  public List<Symbol> references(GimpleFunction function) {
    List<Symbol> known = references.get(function);
    return known != null ? known : findReferences(function);
  }

  /** Null if the function has changed since they were listed. */
  public void setReferences(GimpleFunction function, @Nullable List<Symbol> symbols) {
    references.put(function, symbols);
  }

  static List<Symbol> findReferences(GimpleFunction function) {
    List<Symbol> symbols = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount(); i++) {
          if (at.operand(i) instanceof Symbol symbol) {
            symbols.add(symbol);
          }
        }
      }
    }
    return symbols;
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
