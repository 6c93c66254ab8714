package stagcc.ir.gimple.text;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.settings.Visibility;
import stagcc.source.SourceMap;
import stagcc.target.Target;

/**
 * Collects a dump. Functions are printed as they are when {@linkplain #add added}; {@link #text}
 * puts the symbols in front, so that the whole reads back in.
 */
public final class GimplePrinter {
  /**
   * What to print besides the code.
   *
   * @param lines if present, each statement starts with its {@code [file:line:column]}
   * @param details whether to show alias tags and branch probabilities
   */
  public record Options(@Nullable SourceMap lines, boolean details) {
    public static final Options PLAIN = new Options(null, false);
  }

  /** A line of a function, with the location of the source that it came from. */
  public record Line(String text, int location) {}

  private final Target target;
  private final Options options;
  private final Set<Symbol> named = new LinkedHashSet<>();
  private final StringBuilder functions = new StringBuilder();

  public GimplePrinter(Target target, Options options) {
    this.target = target;
    this.options = options;
  }

  /** A whole unit. */
  public static String print(GimpleUnit unit, Options options) {
    GimplePrinter printer = new GimplePrinter(unit.target(), options);
    unit.functions().forEach(printer::add);
    return printer.text(unit);
  }

  /** The lines of one function, which is not added. */
  public List<Line> lines(GimpleFunction function) {
    return new FunctionPrinter(function, target, options, new HashSet<>()).print();
  }

  /** The lines of one block, from its label on, for drawing a graph. */
  public List<Line> lines(GimpleFunction function, Block block) {
    return new FunctionPrinter(function, target, options, new HashSet<>()).print(block);
  }

  public void add(GimpleFunction function) {
    named.add(function.symbol());
    functions.append("\n;; Function ").append(Spelling.name(function.name())).append("\n\n");
    for (Line line : new FunctionPrinter(function, target, options, named).print()) {
      functions.append(line.text()).append('\n');
    }
  }

  /** The dump: the unit's definitions, the symbols that anything names, and the added functions. */
  public String text(GimpleUnit unit) {
    StringBuilder text = new StringBuilder();
    for (Symbol symbol : unit.symbols()) {
      if (symbol.isDefined()) {
        named.add(symbol);
      }
    }
    List<Symbol> symbols = new ArrayList<>(named);
    for (int i = 0; i < symbols.size(); i++) {
      Symbol symbol = symbols.get(i);
      text.append("symbol ")
          .append(Spelling.name(symbol.name()))
          .append(attributes(symbol, symbols));
      Data data = symbol.data();
      if (data != null) {
        text.append(" = ").append(data.size()).append(contents(data, symbols));
      }
      text.append(";\n");
    }
    for (String register : unit.fixedRegisters()) {
      text.append("register ").append(Spelling.quote(register)).append(";\n");
    }
    for (String assembly : unit.assembly()) {
      text.append("asm ").append(Spelling.quote(assembly)).append(";\n");
    }
    return text.append(functions).toString();
  }

  private String attributes(Symbol symbol, List<Symbol> pending) {
    StringJoiner words = new StringJoiner(", ", " [", "]").setEmptyValue("");
    if (symbol.linkage() != Symbol.Linkage.EXTERNAL) {
      words.add(Spelling.word(symbol.linkage()));
    }
    for (Symbol.Attribute attribute : Symbol.Attribute.values()) {
      if (symbol.has(attribute)) {
        words.add(Spelling.word(attribute));
      }
    }
    if (symbol.visibility() != Visibility.DEFAULT) {
      words.add("visibility " + Spelling.word(symbol.visibility()));
    }
    if (symbol.isThreadLocal()) {
      words.add("tls " + Spelling.word(symbol.tlsModel()));
    }
    if (symbol.alignment() != 1) {
      words.add("align " + symbol.alignment());
    }
    if (symbol.constructorPriority() != Symbol.NO_PRIORITY) {
      words.add("constructor " + symbol.constructorPriority());
    }
    if (symbol.destructorPriority() != Symbol.NO_PRIORITY) {
      words.add("destructor " + symbol.destructorPriority());
    }
    String section = symbol.section();
    if (section != null) {
      words.add("section " + Spelling.quote(section));
    }
    Symbol aliased = symbol.aliased();
    if (aliased != null) {
      words.add("alias " + mention(aliased, pending));
    }
    return words.toString();
  }

  private String contents(Data data, List<Symbol> pending) {
    StringJoiner items = new StringJoiner(", ", " {", "}").setEmptyValue("");
    for (Data.Chunk chunk : data.chunks()) {
      items.add(chunk.offset() + ": " + Spelling.quote(chunk.bytes()));
    }
    for (Data.Relocation relocation : data.relocations()) {
      String item = relocation.offset() + ": " + address(relocation.target(), pending);
      Label base = relocation.base();
      if (base != null) {
        item += " - " + address(base, pending);
      }
      item += relocation.addend() == 0 ? "" : " + " + relocation.addend();
      items.add(
          relocation.size() == Long.BYTES ? item : item + " [size " + relocation.size() + "]");
    }
    return items.toString();
  }

  private String address(Value value, List<Symbol> pending) {
    return value instanceof Label label
        ? "&&" + mention(label.function(), pending) + " <L" + label.number() + ">"
        : "&" + mention((Symbol) value, pending);
  }

  private String mention(Symbol symbol, List<Symbol> pending) {
    if (named.add(symbol)) {
      pending.add(symbol);
    }
    return Spelling.name(symbol.name());
  }
}
