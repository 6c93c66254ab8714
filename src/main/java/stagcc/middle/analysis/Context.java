package stagcc.middle.analysis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Capabilities;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Symbol;
import stagcc.settings.Level;
import stagcc.settings.Settings;

/** What a pass over one function works with. Analyses are kept until the graph changes. */
public final class Context {
  private static final int GENEROUS = 3;

  /** In instructions. Its code fits the caches however much it grows. */
  private static final int SMALL_UNIT = 12_000;

  private final Set<Block> finishedLoops = new HashSet<>();
  private final Program program;
  private final GimpleFunction function;
  private final Builder builder;
  private final boolean wantsRemarks;
  private final List<Remark> remarks = new ArrayList<>();
  private final List<Symbol> newSymbols = new ArrayList<>();
  private @Nullable Dominators dominators;
  private @Nullable Loops loops;
  private @Nullable Summary summary;
  private @Nullable List<Symbol> references;
  private boolean finalAddresses;
  private int analysedVersion = -1;
  private @Nullable Boolean hadLoops;

  public Context(Program program, GimpleFunction function, boolean wantsRemarks) {
    this.program = program;
    this.function = function;
    this.wantsRemarks = wantsRemarks;
    builder = new Builder(function);
  }

  public Program program() {
    return program;
  }

  public GimpleFunction function() {
    return function;
  }

  public Settings settings() {
    return program.settings();
  }

  public Capabilities capabilities() {
    return program.capabilities();
  }

  public Builder builder() {
    return builder;
  }

  /** The builder, placed before {@code instruction}. */
  public Builder before(Instruction instruction) {
    return builder.before(instruction);
  }

  /** Whether small code matters more than fast code here. */
  public boolean favorsSize() {
    return settings().level() == Level.OS || function.symbol().has(Symbol.Attribute.COLD);
  }

  /**
   * How many times more code than usual a gain in speed may cost: more at -O3, and in a small unit.
   */
  public int generosity() {
    Level level = settings().level();
    return (level == Level.O3 ? GENEROUS : 1)
        * (level.atLeast(Level.O2) && program.size() < SMALL_UNIT ? GENEROUS : 1);
  }

  /**
   * The headers of loops that a pass has made or left over, and that are not to be unrolled again.
   */
  public Set<Block> finishedLoops() {
    return finishedLoops;
  }

  public Dominators dominators() {
    if (dominators == null || analysedVersion != function.shapeVersion()) {
      dominators = new Dominators(function);
      loops = null;
      analysedVersion = function.shapeVersion();
    }
    return dominators;
  }

  /** Whether the function had a loop when this was first asked. */
  public boolean hadLoops() {
    hadLoops = hadLoops == null ? dominators().hasCycles() : hadLoops;
    return hadLoops;
  }

  /** Whether the loops' addresses have been given the forms that the CPU takes. */
  public boolean hasFinalAddresses() {
    return finalAddresses;
  }

  public void setFinalAddresses() {
    finalAddresses = true;
  }

  public Loops loops() {
    Dominators current = dominators();
    if (loops == null) {
      loops = new Loops(function, current);
    }
    return loops;
  }

  /** New read-only data, which joins the unit when the passes that run in parallel are done. */
  public Symbol newConstant(String stem, Data data, int alignment) {
    Symbol symbol =
        Symbol.detached(
            stem + "." + function.name() + "." + function.valueLimit() + "." + newSymbols.size());
    symbol.add(Symbol.Attribute.ANONYMOUS);
    symbol.add(Symbol.Attribute.READ_ONLY);
    symbol.setData(data);
    symbol.setAlignment(alignment);
    newSymbols.add(symbol);
    return symbol;
  }

  /**
   * Gives callers facts about this function, from when its results are {@linkplain #publish
   * published}.
   */
  public void setSummary(Summary summary) {
    this.summary = summary;
  }

  /**
   * Lists the symbols that the function names, while it is in the cache and other threads can do
   * the same. Only for the last pass before an interprocedural one.
   */
  public void noteReferences() {
    references = Program.findReferences(function);
  }

  /** Hands new symbols and the summary to the program. No pass may be running. */
  public void publish() {
    for (Symbol symbol : newSymbols) {
      program.unit().adopt(symbol);
    }
    program.setReferences(function, references);
    if (summary != null) {
      program.setSummary(function.symbol(), summary);
    }
  }

  /** Whether anyone reads remarks, so that their text is worth making. */
  public boolean wantsRemarks() {
    return wantsRemarks;
  }

  public void optimized(Instruction at, String text) {
    if (wantsRemarks) {
      remarks.add(new Remark(false, at.location(), text));
    }
  }

  public void missed(Instruction at, String text) {
    if (wantsRemarks) {
      remarks.add(new Remark(true, at.location(), text));
    }
  }

  /** The remarks of the current pass: the list itself. */
  public List<Remark> remarks() {
    return remarks;
  }
}
