package stagcc.back.expand;

import static java.util.Objects.requireNonNull;

import java.util.IdentityHashMap;
import java.util.Map;
import stagcc.ir.asm.Label;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.rtl.SymbolRef;

/** What a unit's symbols are called in its listings. Any thread may ask. */
public final class Symbols {
  /** The scope of the labels that stand for anonymous data. */
  private static final int ANONYMOUS_SCOPE = 0;

  private final Map<Symbol, SymbolRef> references = new IdentityHashMap<>();
  private final Map<Symbol, Integer> scopes = new IdentityHashMap<>();
  private final GimpleUnit unit;

  public Symbols(GimpleUnit unit) {
    this.unit = unit;
    int labels = 0;
    for (Symbol symbol : unit.symbols()) {
      // Apple's linkers split a section at its symbols, so there only strings can do without one.
      boolean anonymous =
          symbol.has(Symbol.Attribute.ANONYMOUS)
              && symbol.linkage() == Symbol.Linkage.INTERNAL
              && (!unit.target().isApple() || isString(symbol));
      references.put(
          symbol,
          describe(symbol, anonymous ? new Label(ANONYMOUS_SCOPE, labels++) : named(symbol)));
      if (symbol.body() != null) {
        scopes.put(symbol, scopes.size() + 1);
      }
    }
  }

  /** Whether a symbol can go in a section of strings that the linker merges. */
  public static boolean isString(Symbol symbol) {
    return symbol.has(Symbol.Attribute.STRING)
        && symbol.alignment() == 1
        && symbol.section() == null;
  }

  public SymbolRef of(Symbol symbol) {
    SymbolRef reference = references.get(symbol);
    return reference != null ? reference : describe(symbol, named(symbol));
  }

  /** A function or an object of the C library, unless the unit has its own of that name. */
  public SymbolRef library(String name) {
    Symbol known = unit.find(name);
    return known != null
        ? of(known)
        : new SymbolRef(stagcc.ir.asm.Symbol.of(name), SymbolRef.Kind.PREEMPTIBLE, 1);
  }

  /** A function's labels begin with those whose addresses are taken. */
  public Label of(stagcc.ir.gimple.Label label) {
    return new Label(scope(label.function()), label.number());
  }

  /** The scope of the labels in a function's listing. */
  public int scope(Symbol function) {
    return requireNonNull(scopes.get(function));
  }

  /** The first scope that neither a function nor anonymous data has. */
  public int firstFreeScope() {
    return scopes.size() + 1;
  }

  private static stagcc.ir.asm.Symbol named(Symbol symbol) {
    return new stagcc.ir.asm.Symbol.Named(symbol.name(), symbol.has(Symbol.Attribute.VERBATIM));
  }

  private static SymbolRef describe(Symbol symbol, stagcc.ir.asm.Symbol name) {
    // An absent weak symbol is at address 0, which code cannot reach by a distance.
    boolean indirect =
        symbol.has(Symbol.Attribute.IFUNC)
            || (symbol.linkage() == Symbol.Linkage.WEAK && !symbol.isDefined());
    SymbolRef.Kind kind =
        symbol.bindsLocally() && !indirect ? SymbolRef.Kind.LOCAL : SymbolRef.Kind.PREEMPTIBLE;
    return new SymbolRef(name, kind, symbol.data() != null ? symbol.alignment() : 1);
  }
}
