package stagcc.ir.gimple.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import stagcc.grammar.GimpleLexer;
import stagcc.grammar.GimpleParser;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.settings.Visibility;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;
import stagcc.source.SourceText;
import stagcc.target.Target;

/**
 * Reads a unit from the text that {@link GimplePrinter} writes, and checks it with the verifier.
 */
public final class GimpleReader {
  private static final int MOST_LABELS = 1 << 20;

  private final GimpleUnit unit;
  private final Words words;
  private final Set<Symbol> declared = new HashSet<>();

  private GimpleReader(GimpleUnit unit, Words words) {
    this.unit = unit;
    this.words = words;
  }

  /** Reports the first error, and throws {@link CompilationStopped}. */
  public static GimpleUnit read(String name, byte[] bytes, Target target, Diagnostics diagnostics) {
    SourceText text = new SourceText(bytes);
    Words words =
        new Words(
            diagnostics,
            diagnostics.sources().addFile(name, text, SourceMap.NOWHERE, false).base());
    GimpleLexer lexer =
        new GimpleLexer(CharStreams.fromString(new String(bytes, StandardCharsets.ISO_8859_1)));
    lexer.getInputStream().seek(text.start());
    GimpleParser parser = new GimpleParser(new CommonTokenStream(lexer));
    for (Recognizer<?, ?> recognizer : List.of(lexer, parser)) {
      recognizer.removeErrorListeners();
      recognizer.addErrorListener(new Stopper(words));
    }
    GimpleReader reader = new GimpleReader(new GimpleUnit(name, target), words);
    reader.read(parser.unit());
    return reader.unit;
  }

  private static final class Stopper extends BaseErrorListener {
    private final Words words;

    Stopper(Words words) {
      this.words = words;
    }

    @Override
    public void syntaxError(
        Recognizer<?, ?> recognizer,
        Object offender,
        int line,
        int column,
        String message,
        RecognitionException cause) {
      if (offender instanceof Token token) {
        throw words.stop(
            GimpleMessage.SYNTAX,
            words.location(token),
            token.getType() == Token.EOF ? "end of file" : "'" + token.getText() + "'");
      }
      throw words.stop(
          GimpleMessage.SYNTAX,
          words.location(((Lexer) recognizer)._tokenStartCharIndex),
          "character");
    }
  }

  private void read(GimpleParser.UnitContext tree) {
    tree.assembly()
        .forEach(assembly -> unit.assembly().add(words.text(assembly.String().getSymbol())));
    for (GimpleParser.RegisterContext register : tree.register()) {
      String name = words.text(register.String().getSymbol());
      words.require(unit.target().canFix(name), register, "no variable can take this register");
      unit.fixedRegisters().add(name);
    }
    tree.symbol().forEach(this::declare);
    List<FunctionReader> functions =
        tree.function().stream()
            .map(function -> new FunctionReader(this, words, function))
            .toList();
    tree.symbol().forEach(this::define);
    functions.forEach(FunctionReader::readBody);
    for (GimpleParser.SymbolContext symbol : tree.symbol()) {
      check(symbol(symbol.name()), symbol);
    }
  }

  GimpleUnit unit() {
    return unit;
  }

  Symbol symbol(GimpleParser.NameContext name) {
    return unit.symbol(words.name(name));
  }

  boolean isDeclared(Symbol symbol) {
    return declared.contains(symbol);
  }

  Value address(GimpleParser.AddressContext tree) {
    return tree.LabelName() == null
        ? symbol(tree.name())
        : label(symbol(tree.name()), tree.LabelName().getSymbol());
  }

  Label label(Symbol function, Token name) {
    GimpleFunction body = function.body();
    if (body == null) {
      throw words.stop(GimpleMessage.UNDEFINED, words.location(name), function.name());
    }
    int number = (int) words.number(name, 0, MOST_LABELS);
    while (body.labels().size() <= number) {
      body.newLabel();
    }
    return body.labels().get(number);
  }

  private void declare(GimpleParser.SymbolContext tree) {
    Symbol symbol = symbol(tree.name());
    if (!declared.add(symbol)) {
      throw words.stop(GimpleMessage.REDEFINED, tree.name().getStart());
    }
    symbol.setLocation(words.location(tree.name().getStart()));
    for (Words.Attribute attribute : words.attributes(tree.attributes())) {
      switch (attribute.word()) {
        case "visibility" ->
            symbol.setVisibility(words.choice(Visibility.values(), attribute.argument(0)));
        case "tls" ->
            symbol.setTlsModel(words.choice(Symbol.TlsModel.values(), attribute.argument(0)));
        case "align" -> symbol.setAlignment(words.alignment(attribute.argument(0)));
        case "constructor" ->
            symbol.setConstructorPriority(
                (int) words.number(attribute.argument(0), 0, Symbol.DEFAULT_PRIORITY));
        case "destructor" ->
            symbol.setDestructorPriority(
                (int) words.number(attribute.argument(0), 0, Symbol.DEFAULT_PRIORITY));
        case "section" -> symbol.setSection(words.text(attribute.argument(0)));
        case "alias" -> symbol.setAliased(unit.symbol(words.text(attribute.argument(0))));
        default -> {
          Symbol.Linkage linkage = Words.find(Symbol.Linkage.values(), attribute.word());
          Symbol.Attribute flag = Words.find(Symbol.Attribute.values(), attribute.word());
          if (linkage != null) {
            symbol.setLinkage(linkage);
          } else if (flag != null) {
            symbol.add(flag);
          } else {
            throw attribute.unknown();
          }
        }
      }
    }
  }

  private void define(GimpleParser.SymbolContext tree) {
    if (tree.size == null) {
      return;
    }
    long size = words.number(tree.size, 0, Words.LARGEST_SIZE);
    List<Data.Chunk> chunks = new ArrayList<>();
    List<Data.Relocation> relocations = new ArrayList<>();
    for (GimpleParser.DatumContext datum : tree.datum()) {
      if (datum.String() != null) {
        byte[] bytes = Spelling.unquote(datum.String().getText());
        chunks.add(
            new Data.Chunk(
                words.number(
                    datum.offset,
                    chunks.isEmpty()
                        ? 0
                        : chunks.getLast().offset() + chunks.getLast().bytes().length,
                    size - bytes.length),
                bytes));
      } else {
        relocations.add(
            relocation(
                datum,
                relocations.isEmpty()
                    ? 0
                    : relocations.getLast().offset() + relocations.getLast().size(),
                size));
      }
    }
    symbol(tree.name()).setData(new Data(size, chunks, relocations));
  }

  private Data.Relocation relocation(GimpleParser.DatumContext datum, long start, long end) {
    int size = Long.BYTES;
    for (Words.Attribute attribute : words.attributes(datum.attributes())) {
      if (!attribute.word().equals("size")) {
        throw attribute.unknown();
      }
      size = words.alignment(attribute.argument(0));
    }
    Value target = address(datum.address(0));
    Value base = datum.address().size() > 1 ? address(datum.address(1)) : null;
    words.require(
        base == null
            ? size == Long.BYTES
            : base instanceof Label && target instanceof Label && size <= Long.BYTES,
        datum,
        "only labels can be subtracted, and an address has 8 bytes");
    return new Data.Relocation(
        words.number(datum.offset, start, end - size),
        size,
        target,
        (Label) base,
        datum.addend == null ? 0 : words.number(datum.addend));
  }

  private void check(Symbol symbol, GimpleParser.SymbolContext tree) {
    words.require(
        symbol.data() == null || (!symbol.isFunction() && symbol.aliased() == null),
        tree,
        "a function or an alias has data");
    words.require(symbol.body() == null || symbol.aliased() == null, tree, "an alias has a body");
    words.require(
        !symbol.isFunction() || !symbol.isThreadLocal(), tree, "a function is thread-local");
    Set<Symbol> seen = new HashSet<>();
    for (Symbol at = symbol; at != null; at = at.aliased()) {
      words.require(seen.add(at), tree, "aliases form a cycle");
    }
  }
}
