package stagcc.front.sema;

import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import stagcc.front.parse.DeclarationParser;
import stagcc.front.preprocess.Name;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.TypePrinter;
import stagcc.settings.Standard;
import stagcc.source.Diagnostics;
import stagcc.source.Message;
import stagcc.source.Range;
import stagcc.source.Severity;
import stagcc.source.SourceMap;
import stagcc.source.Warning;

/**
 * Words the arguments of a message, and holds back what would only follow from an earlier error.
 */
final class Reporter {
  private final Diagnostics diagnostics;
  private final DeclarationParser<?> parser;
  private final Standard standard;
  private boolean extension;
  private int unevaluated;
  private boolean lastShown;
  private boolean broken;

  Reporter(Diagnostics diagnostics, DeclarationParser<?> parser, Standard standard) {
    this.diagnostics = diagnostics;
    this.parser = parser;
    this.standard = standard;
  }

  /** A declaration that has {@code __extension__} anywhere in it gets no pedantic warning. */
  void startDeclaration(boolean hasExtension) {
    extension = hasExtension;
    broken |= parser.wasRepaired();
  }

  /**
   * Reports a message. A {@link Type} among the arguments is quoted, and an {@link Expr} is
   * underlined; if either is already known to be wrong, nothing is said. A note is shown only if
   * the message before it was.
   */
  void at(Message message, int location, Object... arguments) {
    if (message.severity() == Severity.NOTE ? !lastShown : isPointless(message)) {
      lastShown = false;
      return;
    }
    lastShown = false;
    broken |= message.severity() == Severity.ERROR;
    Object[] worded = new Object[arguments.length];
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof Type type
          ? isWrong(type)
          : arguments[i] instanceof Expr expr && isWrong(expr.type())) {
        return;
      }
      worded[i] =
          switch (arguments[i]) {
            case Type type -> quote(type);
            case Expr expr -> Trees.range(expr, diagnostics.sources());
            case ParserRuleContext tree -> new Range(Topic.at(tree), Topic.at(tree.stop));
            default -> arguments[i];
          };
    }
    SourceMap sources = diagnostics.sources();
    while (message.severity() != Severity.NOTE
        && !parser.errors().isEmpty()
        && sources.inFile(parser.errors().getFirst().location()) <= sources.inFile(location)) {
      parser.errors().removeFirst().reportTo(diagnostics);
    }
    lastShown = diagnostics.report(message, location, worded);
  }

  /** Reports what matters only if the code runs. */
  void ifEvaluated(Message message, int location, Object... arguments) {
    lastShown = false;
    if (unevaluated == 0) {
      at(message, location, arguments);
    }
  }

  /** Reports a matter of style, unless a macro's body is to blame. */
  void ifWritten(Message message, int location, Object... arguments) {
    lastShown = false;
    if (!SourceMap.isFromMacro(location)) {
      at(message, location, arguments);
    }
  }

  /** Under {@code -pedantic}, points out what an edition before {@code first} does not have. */
  void requires(Standard first, int location, String feature) {
    if (!standard.atLeast(first)) {
      at(DeclarationMessage.LATER_STANDARD, location, feature, first);
    }
  }

  void requiresLongLong(int location) {
    if (!standard.atLeast(Standard.C99)) {
      at(DeclarationMessage.LONG_LONG, location);
    }
  }

  /** Under {@code -pedantic}, points out a GNU extension. */
  void extension(int location, String feature) {
    at(DeclarationMessage.EXTENSION, location, feature);
  }

  void unsupported(int location, String feature) {
    at(DeclarationMessage.UNSUPPORTED, location, feature);
  }

  /** Analyzes something that will not run, if {@code skipped}. */
  <T> T skipping(boolean skipped, Supplier<T> analysis) {
    unevaluated += skipped ? 1 : 0;
    T result = analysis.get();
    unevaluated -= skipped ? 1 : 0;
    return result;
  }

  boolean isEvaluated() {
    return unevaluated == 0;
  }

  boolean wants(Warning warning) {
    return diagnostics.mayWarn(warning);
  }

  /** Whether the program is wrong, and not only held to {@code -Werror}. */
  boolean hasErrors() {
    return broken || parser.wasRepaired();
  }

  /** Whether an earlier stage has just complained of this very token. */
  boolean isBlamed(int location) {
    return diagnostics.hasErrors()
        && diagnostics.shown().stream().anyMatch(shown -> shown.location() == location);
  }

  SourceMap sources() {
    return diagnostics.sources();
  }

  /** Whether a name may have been declared by tokens that the parser had to drop. */
  boolean isForgiven(Name name) {
    return parser.droppedNames().contains(name);
  }

  /** Keeps a name that has been reported as unknown from being reported again. */
  void forgive(Name name) {
    parser.droppedNames().add(name);
  }

  void flushSyntaxErrors() {
    while (!parser.errors().isEmpty()) {
      parser.errors().removeFirst().reportTo(diagnostics);
    }
  }

  private boolean isPointless(Message message) {
    Warning warning = message.warning();
    if (warning == null || message.severity() == Severity.PERMISSIVE_ERROR) {
      return false;
    }
    boolean silent = !diagnostics.mayWarn(warning);
    return silent || parser.wasRepaired() || (extension && warning.isPedantic());
  }

  private static boolean isWrong(Type type) {
    return switch (type.plain()) {
      case PointerType pointer -> isWrong(pointer.target());
      case ArrayType array -> isWrong(array.element());
      case FunctionType function ->
          isWrong(function.result()) || function.parameters().stream().anyMatch(Reporter::isWrong);
      default -> type.isError();
    };
  }

  private static String quote(Type type) {
    String written = type.toString();
    String meaning = TypePrinter.expand(type);
    return "'" + written + (written.equals(meaning) ? "'" : "' (aka '" + meaning + "')");
  }
}
