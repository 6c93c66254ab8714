package stagcc.lab;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.Names;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Precedence;
import stagcc.front.preprocess.Spellings;
import stagcc.grammar.CParser;
import stagcc.views.ParseTrees;

/**
 * Replaces each use of an extension by its template. The result may use extensions again, so it is
 * parsed again. Expressions keep their grouping, and statements their {@code else}, because both
 * are bracketed on the way in and on the way out.
 */
final class Rewriter {
  private static final Set<String> EXPRESSIONS =
      Set.of(
          "expression",
          "assignmentExpression",
          "castExpression",
          "unaryExpression",
          "primaryExpression");
  private static final Set<String> STATEMENTS = Set.of("statement", "secondaryBlock");

  /** What a label matched: a node, unless it is the left operand of a suffix. */
  private record Match(@Nullable ParseTree node, List<PpToken> tokens) {}

  private final Dialect dialect;
  private final Names names;
  private final Hygiene hygiene;

  Rewriter(Dialect dialect, Names names, Hygiene hygiene) {
    this.dialect = dialect;
    this.names = names;
    this.hygiene = hygiene;
  }

  /** The first use of an extension in a tree. */
  @Nullable ParserRuleContext firstUse(ParseTree tree) {
    if (tree instanceof ParserRuleContext rule && dialect.addition(rule.getRuleIndex()) != null) {
      return rule;
    }
    ParserRuleContext use = null;
    for (int i = 0; use == null && i < tree.getChildCount(); i++) {
      use = firstUse(tree.getChild(i));
    }
    return use;
  }

  List<PpToken> rewrite(ParseTree tree) {
    List<PpToken> result = new ArrayList<>();
    append(tree, result);
    return result;
  }

  private void append(ParseTree tree, List<PpToken> result) {
    if (!(tree instanceof ParserRuleContext rule)) {
      result.add(hygiene.keep((PpToken) tree.getPayload()));
      return;
    }
    int operandStart = result.size();
    for (ParseTree child : children(rule)) {
      Addition addition =
          child instanceof ParserRuleContext use ? dialect.addition(use.getRuleIndex()) : null;
      if (addition == null || addition.rewrite() == null) {
        append(child, result);
        operandStart = isLooserThanAnySuffix(child) ? result.size() : operandStart;
        continue;
      }
      ParserRuleContext use = (ParserRuleContext) child;
      Map<String, List<Match>> matches = matches(use, Map.of());
      if (addition.operand() != null) {
        List<PpToken> operand = result.subList(operandStart, result.size());
        matches.put(
            addition.operand(),
            List.of(new Match(null, bracket(addition.rule(), new ArrayList<>(operand), use))));
        operand.clear();
      }
      List<PpToken> filled = new ArrayList<>();
      fill(addition.rewrite(), matches, hygiene.newUse(), (PpToken) use.start, filled);
      result.addAll(bracket(addition.rule(), filled, use));
    }
  }

  /** Assignment and {@code ?:} take the result of an added operator, rather than the reverse. */
  private boolean isLooserThanAnySuffix(ParseTree tree) {
    return tree instanceof ParserRuleContext rule
        && nameOf(rule).equals("infixOperator")
        && Precedence.of(rule.start.getType()) == 0;
  }

  /** The labels of a node, over those of the nodes around it. */
  private Map<String, List<Match>> matches(ParserRuleContext node, Map<String, List<Match>> outer) {
    Map<String, List<Match>> matches = new HashMap<>();
    for (ParseTree child : children(node)) {
      String label =
          dialect.label(
              child instanceof ParserRuleContext rule
                  ? rule.invokingState
                  : ((Interpreter.Leaf) child).state);
      if (label != null) {
        List<PpToken> rewritten = rewrite(child);
        List<PpToken> grouped =
            child instanceof ParserRuleContext rule
                ? bracket(nameOf(rule), rewritten, rule)
                : rewritten;
        matches.computeIfAbsent(label, _ -> new ArrayList<>()).add(new Match(child, grouped));
      }
    }
    outer.forEach(matches::putIfAbsent);
    return matches;
  }

  private void fill(
      Template template,
      Map<String, List<Match>> matches,
      Hygiene.Use use,
      PpToken site,
      List<PpToken> result) {
    int pasteAt = -1;
    for (Template.Piece piece : template.pieces()) {
      switch (piece) {
        case Template.Word word ->
            result.add(
                use.introduce(word(word.type(), word.text(), site).spaced(word.spaceBefore())));
        case Template.Paste _ -> pasteAt = result.size();
        case Template.Hole hole -> {
          List<PpToken> matched =
              matches.getOrDefault(hole.label(), List.of()).stream()
                  .flatMap(match -> match.tokens.stream())
                  .toList();
          if (hole.stringized()) {
            result.add(
                word(
                    CParser.StringLiteral,
                    Spellings.stringize(asWritten(matches.getOrDefault(hole.label(), List.of()))),
                    site));
          } else {
            matched.forEach(
                token ->
                    result.add(
                        hygiene
                            .keep(token)
                            .spaced(token.hasSpaceBefore() || token == matched.getFirst())));
          }
        }
        case Template.Repeat repeat -> repeat(repeat, matches, use, site, result);
      }
      if (pasteAt > 0 && pasteAt < result.size()) {
        PpToken left = result.get(pasteAt - 1);
        result.set(
            pasteAt - 1,
            word(CParser.Identifier, left.getText() + result.remove(pasteAt).getText(), left));
        pasteAt = -1;
      }
    }
  }

  private static List<PpToken> asWritten(List<Match> matches) {
    return matches.stream()
        .flatMap(
            match -> (match.node == null ? match.tokens : ParseTrees.tokens(match.node)).stream())
        .toList();
  }

  private void repeat(
      Template.Repeat repeat,
      Map<String, List<Match>> matches,
      Hygiene.Use use,
      PpToken site,
      List<PpToken> result) {
    List<Match> all = matches.getOrDefault(repeat.label(), List.of());
    for (Match match : all) {
      if (repeat.commas() && match != all.getFirst()) {
        result.add(word(CParser.Comma, ",", site));
      }
      Map<String, List<Match>> inner = new HashMap<>(matches);
      if (match.node instanceof ParserRuleContext rule
          && rule.getChild(0) instanceof ParserRuleContext alternative
          && dialect.addition(alternative.getRuleIndex()) != null
          && !EXPRESSIONS.contains(nameOf(rule))
          && !STATEMENTS.contains(nameOf(rule))) {
        inner = matches(alternative, matches);
      }
      inner.put(repeat.label(), List.of(match));
      fill(
          repeat.body(),
          inner,
          use,
          match.tokens.isEmpty() ? site : match.tokens.getFirst(),
          result);
    }
  }

  private List<PpToken> bracket(String rule, List<PpToken> inside, ParserRuleContext node) {
    boolean expression = EXPRESSIONS.contains(rule) && inside.size() > 1;
    if (expression || (STATEMENTS.contains(rule) && !isBlock(inside))) {
      inside.addFirst(
          word(
              expression ? CParser.LeftParen : CParser.LeftBrace,
              expression ? "(" : "{",
              (PpToken) node.start));
      inside.add(
          word(
              expression ? CParser.RightParen : CParser.RightBrace,
              expression ? ")" : "}",
              (PpToken) node.stop));
    }
    return inside;
  }

  private static boolean isBlock(List<PpToken> tokens) {
    int depth = 0;
    for (int i = 0; i < tokens.size(); i++) {
      int type = tokens.get(i).getType();
      depth += type == CParser.LeftBrace ? 1 : type == CParser.RightBrace ? -1 : 0;
      if (depth == 0) {
        return i > 0 && i == tokens.size() - 1;
      }
    }
    return false;
  }

  /** A new token, which messages and debuggers place at {@code site}. */
  private PpToken word(int type, String text, PpToken site) {
    Name name = type == CParser.Identifier ? names.intern(text) : null;
    return new PpToken(
            name != null && name.keyword != 0 ? name.keyword : type, site.location(), text, name)
        .spaced(true);
  }

  private String nameOf(ParserRuleContext rule) {
    return dialect.grammar.getRule(rule.getRuleIndex()).name;
  }

  private static List<ParseTree> children(ParserRuleContext rule) {
    return Objects.requireNonNullElse(rule.children, List.of());
  }
}
