package stagcc.lab;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import stagcc.front.parse.DeclarationParser;
import stagcc.front.parse.ParserTokens;
import stagcc.front.preprocess.Names;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Tokens;
import stagcc.grammar.CParser;
import stagcc.source.Diagnostics;
import stagcc.views.View;

/**
 * Stands between the preprocessor and the front end. It parses each external declaration under a
 * dialect, rewrites it until it is plain C, checks that the stock grammar sees the same thing, and
 * passes its tokens on. With extensions alone, plain C never reaches the interpreter.
 */
public final class Experiment implements Tokens {
  /** How often one declaration may be rewritten, and how many tokens all rewrites may make. */
  private static final int MAX_ROUNDS = 200;

  private static final int MAX_REWRITTEN_TOKENS = 5_000_000;

  private final Dialect dialect;
  private final Diagnostics diagnostics;
  private final View view;
  private final boolean needsMeaning;
  private final Session session;
  private final DeclarationParser<?> stock;
  private final Hygiene hygiene;
  private final Rewriter rewriter;
  private final Meaning meaning;
  private final Deque<PpToken> ready = new ArrayDeque<>();
  private boolean meaningless;
  private long rewrittenTokens;

  /** Unless it {@code needsMeaning}, syntax that has none only ends the checking of meaning. */
  public Experiment(Session session, View view, boolean needsMeaning) {
    this.session = session;
    this.view = view;
    this.needsMeaning = needsMeaning;
    dialect = session.dialect;
    diagnostics = session.diagnostics;
    stock = DeclarationParser.stock(session.tokens);
    hygiene = new Hygiene(names(), session.unparsed);
    rewriter = new Rewriter(dialect, names(), hygiene);
    meaning = new Meaning(session.ruleNames());
  }

  @Override
  public PpToken next() {
    while (ready.isEmpty()) {
      session.tokens.startDeclaration();
      if (session.tokens.LA(1) == Token.EOF) {
        passOn(List.of(session.tokens.LT(1)));
      } else {
        translateDeclaration();
      }
    }
    return ready.remove();
  }

  private void translateDeclaration() {
    ParserTokens tokens = session.tokens;
    boolean written = !hygiene.isRewritten(tokens.LT(1));
    for (int round = 0; ; round++) {
      ParserRuleContext plain = stock.tryAgain();
      PpToken lastSeen = tokens.LT(1);
      ParserRuleContext tree = plain != null && !dialect.isEdited ? plain : session.parse();
      if (tree == null) {
        return;
      }
      String[] names = tree == plain ? CParser.ruleNames : session.ruleNames();
      if (round == 0 && written) {
        view.parsed(tree, names);
      }
      hygiene.learn(tree, names, false);
      List<PpToken> declaration = tokens.buffer().subList(0, tokens.index());
      ParserRuleContext use =
          tree == plain || !dialect.isExtended() ? null : rewriter.firstUse(tree);
      if (use == null) {
        if (tree != plain && !session.wasRepaired()) {
          checkMeaning(tree, plain, lastSeen);
        }
        passOn(meaningless ? List.of() : declaration);
        return;
      }
      List<PpToken> rewritten = session.newTokens.classify(rewriter.rewrite(tree));
      rewrittenTokens += rewritten.size();
      if (round == MAX_ROUNDS || rewrittenTokens > MAX_REWRITTEN_TOKENS) {
        throw diagnostics.stop(
            LabMessage.ENDLESS_REWRITE, use.start.getStartIndex(), meaning.nameOf(use));
      }
      hygiene.markRewritten(rewritten);
      declaration.clear();
      tokens.buffer().addAll(0, rewritten);
    }
  }

  private void checkMeaning(
      ParserRuleContext tree, @Nullable ParserRuleContext plain, PpToken lastSeen) {
    ParserRuleContext culprit =
        plain != null
            ? meaning.firstDifference(tree, plain)
            : Objects.requireNonNullElse(meaning.ruleAround(tree, lastSeen), tree);
    meaningless |= culprit != null;
    if (culprit != null && needsMeaning) {
      diagnostics.report(
          LabMessage.NO_MEANING, culprit.start.getStartIndex(), meaning.nameOf(culprit));
    }
  }

  /** Gives tokens back the types that the preprocessor would have given them. */
  private void passOn(List<PpToken> declaration) {
    PpToken previous = null;
    for (PpToken token : declaration) {
      for (PpToken unparsed : session.unparsed.getOrDefault(token, List.of())) {
        ready.add(
            unparsed.hasName()
                ? unparsed.as(CParser.Identifier, unparsed.getText(), unparsed.name())
                : unparsed);
      }
      if (token.getType() == CParser.NumberRun) {
        for (PpToken number : session.tokens.numbersOf(token)) {
          ready.add(number);
          if (number.getType() == CParser.Number) {
            ready.add(number.as(CParser.Comma, ",", null));
          }
        }
        ready.removeLast();
      } else if (token.hasName()) {
        String text =
            dialect.newTokens.containsKey(token.getText())
                    && token.getType() >= CParser.Auto
                    && token.getType() <= CParser.VaArg
                ? CParser.VOCABULARY.getLiteralName(token.getType()).replace("'", "")
                : hygiene.spelling(token, previous);
        ready.add(token.as(CParser.Identifier, text, names().intern(text)));
      } else {
        int type = token.getType();
        ready.add(
            token.as(
                type == CParser.AttributeOpen
                    ? CParser.LeftBracket
                    : type == CParser.AnyLength ? CParser.Star : type,
                token.getText(),
                null));
      }
      previous = token;
    }
  }

  @Override
  public Names names() {
    return session.newTokens.names();
  }

  @Override
  public List<PpToken> pragmaWords(PpToken pragma) {
    return session.newTokens.pragmaWords(pragma);
  }
}
