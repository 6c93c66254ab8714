package stagcc.lab;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import stagcc.front.parse.DeclarationParser;
import stagcc.front.parse.Keywords;
import stagcc.front.parse.ParserTokens;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Tokens;
import stagcc.grammar.CParser;
import stagcc.settings.Settings;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;
import stagcc.source.Suggestions;
import stagcc.views.View;

/** The interpreter at work on one translation unit's tokens. */
public final class Session {
  final Dialect dialect;
  final Diagnostics diagnostics;
  final NewTokens newTokens;
  final ParserTokens tokens;
  final Interpreter interpreter;

  /** For a token, the pragmas and each {@code __extension__} before it, which no grammar sees. */
  final Map<PpToken, List<PpToken>> unparsed = new IdentityHashMap<>();

  private final DeclarationParser<ParserRuleContext> parser;
  private final Ambiguities ambiguities;
  private final List<PpToken> pending = new ArrayList<>();
  private String rule = Dialect.START_RULE;

  /** Ambiguities are shown for the decisions that {@code shown} accepts. */
  public Session(
      Dialect dialect,
      Tokens source,
      IntPredicate shown,
      Settings settings,
      Diagnostics diagnostics) {
    this.dialect = dialect;
    this.diagnostics = diagnostics;
    Keywords.install(source.names(), settings);
    newTokens = new NewTokens(source, dialect.newTokens, diagnostics.sources());
    tokens = new ParserTokens(newTokens, this::admit);
    interpreter = new Interpreter(dialect, tokens);
    parser =
        new DeclarationParser<>(
            interpreter,
            () -> interpreter.parse(dialect.grammar.getRule(rule).index),
            tokens,
            interpreter.tracker);
    ambiguities = new Ambiguities(dialect, interpreter, parser, shown, diagnostics);
    interpreter.addErrorListener(ambiguities);
  }

  /**
   * Parses all the input as one {@code startRule}, after the declarations of any system headers.
   */
  public void parseFragment(String startRule, View view) {
    if (dialect.grammar.getRule(startRule) == null) {
      throw diagnostics.stop(
          LabMessage.UNKNOWN_RULE,
          SourceMap.NOWHERE,
          startRule,
          Suggestions.didYouMean(startRule, dialect.ruleNames()));
    }
    while (isSystem(tokens.LT(1)) && tokens.LA(1) != Token.EOF) {
      next();
    }
    rule = startRule;
    ParserRuleContext tree = next();
    PpToken next = tokens.LT(1);
    if (!diagnostics.hasErrors()
        && (tree == null || next.getType() != Token.EOF || wasRepaired())) {
      diagnostics.report(
          LabMessage.BEYOND_RULE,
          next.location(),
          next.getType() == Token.EOF ? "nothing that fits" : next.getText(),
          rule);
    } else if (tree != null && !diagnostics.hasErrors()) {
      view.parsed(tree, ruleNames());
    }
  }

  boolean hasNext() {
    return tokens.LA(1) != Token.EOF;
  }

  void forEachTree(Consumer<ParserRuleContext> action) {
    for (ParserRuleContext tree = next(); tree != null; tree = next()) {
      action.accept(tree);
    }
  }

  /** The next declaration, or null at the end. Syntax errors are reported. */
  @Nullable ParserRuleContext next() {
    tokens.startDeclaration();
    return parse();
  }

  /** Parses the current declaration from its start. */
  @Nullable ParserRuleContext parse() {
    tokens.restart();
    ParserRuleContext tree = parser.next();
    while (!parser.errors().isEmpty()) {
      parser.errors().remove().reportTo(diagnostics);
    }
    return tree == null
        ? null
        : ambiguities.settle(tree, wasRepaired() || isSystem((PpToken) tree.start));
  }

  boolean wasRepaired() {
    return parser.wasRepaired();
  }

  String[] ruleNames() {
    return interpreter.getRuleNames();
  }

  boolean isSystem(PpToken token) {
    return diagnostics.sources().isSystem(diagnostics.sources().inFile(token.location()));
  }

  private boolean admit(PpToken token) {
    if (token.getType() == CParser.Pragma || token.getType() == CParser.Extension) {
      pending.add(token);
      return false;
    } else if (!pending.isEmpty()) {
      unparsed.put(token, List.copyOf(pending));
      pending.clear();
    }
    return true;
  }
}
