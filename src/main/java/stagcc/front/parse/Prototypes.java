package stagcc.front.parse;

import static stagcc.grammar.CParser.Comma;
import static stagcc.grammar.CParser.Identifier;
import static stagcc.grammar.CParser.LeftBracket;
import static stagcc.grammar.CParser.LeftParen;
import static stagcc.grammar.CParser.RightParen;
import static stagcc.grammar.CParser.TypedefName;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.Names;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.ExternalDeclarationContext;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;

/**
 * Postpones the function prototypes of system headers until the program mentions their names. A
 * small file includes a thousand of them and calls a dozen, so most are never parsed.
 *
 * <p>Only a plain prototype waits: one that declares nothing but a new name, from types that are
 * known, with no string among its attributes and no visibility pragma in force. Such a declaration
 * means the same anywhere at file scope. Anything else is left to the parser where it stands.
 */
public final class Prototypes {
  private static final String BUILTIN_PREFIX = "__builtin_";

  private final ParserTokens tokens;
  private final Names names;
  private final PragmaState pragmas;
  private final Diagnostics diagnostics;
  private final SourceMap sources;
  private final Map<Name, List<PpToken>> waiting = LinkedHashMap.newLinkedHashMap(1024);
  private final ParserTokens resumed;
  private final DeclarationParser<ExternalDeclarationContext> parser;

  /** The index of the token being looked at. */
  private int at;

  public Prototypes(
      ParserTokens tokens, Names names, PragmaState pragmas, Diagnostics diagnostics) {
    this.tokens = tokens;
    this.names = names;
    this.pragmas = pragmas;
    this.diagnostics = diagnostics;
    sources = diagnostics.sources();
    resumed = tokens.inSameScopes();
    parser = DeclarationParser.stock(resumed);
  }

  /** Takes the plain prototypes that come next away from the parser. */
  public void postpone() {
    tokens.startDeclaration();
    for (Name name = skim(); name != null; name = skim()) {
      waiting.put(name, new ArrayList<>(tokens.buffer().subList(0, at)));
      pragmas.takeExtension();
      tokens.seek(at);
      tokens.startDeclaration();
    }
  }

  /** Parses those that the last declaration mentions, and gives them to {@code analyzer}. */
  public void resume(Consumer<ExternalDeclarationContext> analyzer) {
    for (Name name : tokens.mentions().takeNew()) {
      String text = name.text();
      List<PpToken> prototype = waiting.remove(name);
      if (text.startsWith(BUILTIN_PREFIX)) {
        tokens.mentions().add(names.intern(text.substring(BUILTIN_PREFIX.length())));
        resume(analyzer);
      }
      if (prototype != null) {
        resumed.refill(prototype);
        ExternalDeclarationContext tree = parser.next();
        while (!parser.errors().isEmpty()) {
          parser.errors().remove().reportTo(diagnostics);
        }
        resume(analyzer); // An attribute may name another function.
        if (tree != null) {
          pragmas.setAsideDuring(() -> analyzer.accept(tree));
        }
      }
    }
  }

  /** The functions that are declared, but that semantic analysis has not yet heard of. */
  public List<String> waitingNames() {
    return waiting.keySet().stream().map(Name::text).toList();
  }

  /** The name in the plain prototype that comes next, if one does. */
  private @Nullable Name skim() {
    at = 0;
    int first = next();
    if (first == CParser.Typedef
        || first == Token.EOF
        || pragmas.visibility() != null
        || !sources.isSystem(sources.inFile(tokens.get(0).location()))) {
      return null;
    }
    boolean typed = false;
    while (skipAttributes() && next() != Identifier) {
      int type = next();
      typed |= isTypeWord(type);
      if (!isTypeWord(type) && !isModifier(type) && type != CParser.Extern) {
        return null;
      }
      at++;
    }
    if (!typed || next() != Identifier) {
      return null;
    }
    Name name = tokens.get(at++).name();
    boolean plain =
        !tokens.mentions().includes(name)
            && !waiting.containsKey(name)
            && next() == LeftParen
            && skipParameters()
            && skipAttributes()
            && next() == CParser.Semicolon;
    at++;
    return plain ? name : null;
  }

  private boolean skipParameters() {
    int depth = 0;
    int previous = Identifier;
    do {
      int type = next();
      at++;
      boolean plain =
          switch (type) {
            case LeftParen -> ++depth > 0;
            case RightParen -> --depth >= 0;
            case Comma, LeftBracket, CParser.RightBracket, CParser.Number, CParser.Ellipsis -> true;
            case CParser.Struct, CParser.Union, CParser.Enum ->
                tokens.get(at).hasName() && tokens.mentions().includes(tokens.get(at++).name());
            // A parameter's name. Elsewhere it would be an unknown type, or part of an expression.
            case Identifier ->
                previous != LeftParen
                    && previous != Comma
                    && previous != LeftBracket
                    && (next() == Comma || next() == RightParen || next() == LeftBracket);
            default -> isTypeWord(type) || isModifier(type);
          };
      if (!plain) {
        return false;
      }
      previous = type;
    } while (depth > 0);
    return true;
  }

  private boolean skipAttributes() {
    while (next() == CParser.GnuAttribute) {
      int depth = 0;
      do {
        switch (tokens.get(++at).getType()) {
          case LeftParen -> depth++;
          case RightParen -> depth--;
          case Identifier, CParser.Const, CParser.Number, Comma -> {}
          default -> {
            return false;
          }
        }
      } while (depth > 0);
      at++;
    }
    return true;
  }

  private int next() {
    PpToken token = tokens.get(at);
    int type = token.getType();
    return type == Identifier && tokens.typedefs().contains(token.name()) ? TypedefName : type;
  }

  private static boolean isTypeWord(int type) {
    return switch (type) {
      case TypedefName,
          CParser.Void,
          CParser.Char,
          CParser.Short,
          CParser.Int,
          CParser.Long,
          CParser.Float,
          CParser.Double,
          CParser.Signed,
          CParser.Unsigned,
          CParser.Bool,
          CParser.Complex,
          CParser.Float32,
          CParser.Float64,
          CParser.Float128,
          CParser.Float32x,
          CParser.Float64x ->
          true;
      default -> false;
    };
  }

  private static boolean isModifier(int type) {
    return type == CParser.Star
        || type == CParser.Const
        || type == CParser.Restrict
        || type == CParser.Volatile;
  }
}
