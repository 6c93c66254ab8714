package stagcc.front;

import java.util.function.Consumer;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import stagcc.front.parse.DeclarationParser;
import stagcc.front.parse.Keywords;
import stagcc.front.parse.ParserTokens;
import stagcc.front.parse.PragmaState;
import stagcc.front.parse.Prototypes;
import stagcc.front.preprocess.Features;
import stagcc.front.preprocess.Tokens;
import stagcc.front.sema.Analyzer;
import stagcc.front.sema.LanguageFeatures;
import stagcc.grammar.CParser.ExternalDeclarationContext;
import stagcc.ir.generic.TranslationUnit;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.settings.Standard;
import stagcc.source.Diagnostics;

/** Parses and checks a translation unit. */
public final class FrontEnd {
  private FrontEnd() {}

  /** What the preprocessor's {@code __has_*} probes should answer. */
  public static Features features(Settings settings) {
    return new LanguageFeatures(settings);
  }

  /** The result means nothing if {@code diagnostics} has errors afterwards. */
  public static TranslationUnit analyze(Tokens source, Settings settings, Diagnostics diagnostics) {
    return analyze(source, settings, diagnostics, null);
  }

  /** The same. An {@code observer} sees the parse tree of each external declaration, in order. */
  public static TranslationUnit analyze(
      Tokens source,
      Settings settings,
      Diagnostics diagnostics,
      @Nullable Consumer<ParserRuleContext> observer) {
    diagnostics.setLeniency(
        settings.has(Flag.PERMISSIVE), !settings.standard().atLeast(Standard.C99));
    Keywords.install(source.names(), settings);
    PragmaState pragmas = new PragmaState(source, diagnostics);
    ParserTokens tokens = new ParserTokens(source, pragmas);
    DeclarationParser<ExternalDeclarationContext> parser = DeclarationParser.stock(tokens);
    Prototypes prototypes = new Prototypes(tokens, source.names(), pragmas, diagnostics);
    Analyzer analyzer =
        new Analyzer(settings, diagnostics, source.names(), tokens, parser, pragmas, prototypes);
    if (observer == null) {
      tokens.packAllNumbers();
    }
    while (true) {
      if (observer == null) {
        prototypes.postpone();
      }
      ExternalDeclarationContext tree = parser.next();
      if (tree == null) {
        return analyzer.finish();
      } else if (observer != null) {
        observer.accept(tree);
      }
      prototypes.resume(analyzer::analyze);
      analyzer.analyze(tree);
    }
  }
}
