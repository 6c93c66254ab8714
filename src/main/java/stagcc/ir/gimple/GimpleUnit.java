package stagcc.ir.gimple;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Function;
import stagcc.target.Target;

/** A translation unit: its symbols, in the order in which they were first named. */
public final class GimpleUnit {
  private final String name;
  private final Target target;
  private final Map<Integer, Function> unwantedCalls = new HashMap<>();
  private final Map<String, Symbol> symbols = new LinkedHashMap<>();
  private final List<String> assembly = new ArrayList<>();
  private final List<String> fixedRegisters = new ArrayList<>();
  private int uniqueNames;

  /** An empty unit for the source file {@code name}. */
  public GimpleUnit(String name, Target target) {
    this.name = name;
    this.target = target;
  }

  /**
   * By the location of a call, the function that it names, if that has a complaint against calls.
   */
  public Map<Integer, Function> unwantedCalls() {
    return unwantedCalls;
  }

  public String name() {
    return name;
  }

  public Target target() {
    return target;
  }

  /** The symbol of this name. A new one is an undefined external object. */
  public Symbol symbol(String symbolName) {
    return symbols.computeIfAbsent(symbolName, Symbol::new);
  }

  public @Nullable Symbol find(String symbolName) {
    return symbols.get(symbolName);
  }

  /** A new internal symbol named {@code stem.N}, for a static local or a literal. */
  public Symbol uniqueSymbol(String stem) {
    Symbol symbol = symbol(uniqueName(stem));
    symbol.setLinkage(Symbol.Linkage.INTERNAL);
    return symbol;
  }

  /** A function of the C library or of the runtime library. */
  public Symbol libraryFunction(String functionName) {
    Symbol symbol = symbols.get(functionName);
    if (symbol == null) {
      symbol = symbol(functionName);
      symbol.add(Symbol.Attribute.FUNCTION);
      symbol.add(Symbol.Attribute.BUILTIN);
    }
    return symbol;
  }

  /** A view of all symbols, through which they can be removed. */
  public Collection<Symbol> symbols() {
    return symbols.values();
  }

  /** A new list of the bodies. */
  public List<GimpleFunction> functions() {
    List<GimpleFunction> functions = new ArrayList<>();
    for (Symbol symbol : symbols.values()) {
      GimpleFunction body = symbol.body();
      if (body != null) {
        functions.add(body);
      }
    }
    return functions;
  }

  /** The registers that global register variables have taken: the list itself. */
  public List<String> fixedRegisters() {
    return fixedRegisters;
  }

  /** The texts of the {@code asm} statements outside functions: the list itself. */
  public List<String> assembly() {
    return assembly;
  }

  /**
   * Takes in a symbol from elsewhere. If its name is taken, whichever is internal gets a new one.
   */
  public void adopt(Symbol symbol) {
    Symbol rival = symbols.get(symbol.name());
    if (rival != null) {
      Symbol yielding = symbol.linkage() == Symbol.Linkage.INTERNAL ? symbol : rival;
      yielding.rename(uniqueName(yielding.name()));
      symbols.put(rival.name(), rival);
    }
    symbols.put(symbol.name(), symbol);
  }

  /** Makes every use of {@code symbol} a use of {@code heir}, and drops it. */
  public void merge(Symbol symbol, Symbol heir) {
    symbol.replacement = heir;
    symbols.remove(symbol.name(), symbol);
  }

  private String uniqueName(String stem) {
    String candidate;
    do {
      candidate = stem + "." + uniqueNames++;
    } while (symbols.containsKey(candidate));
    return candidate;
  }
}
