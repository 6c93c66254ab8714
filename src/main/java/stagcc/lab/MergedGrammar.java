package stagcc.lab;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.runtime.CommonToken;
import org.antlr.v4.parse.ANTLRParser;
import org.antlr.v4.tool.ast.GrammarAST;
import org.antlr.v4.tool.ast.GrammarRootAST;
import stagcc.lab.GrammarFile.Spot;

/**
 * The text of a grammar with extensions merged in. The base keeps its lines, and its rules gain
 * references to the additions, which follow it as rules of their own.
 */
final class MergedGrammar {
  /** In this rule an addition that is a suffix takes its turn among the binary operators. */
  static final String OPERATOR_CHAIN = "assignmentExpression";

  private final StringBuilder text;
  private final TreeMap<Integer, Spot> spotsByLine = new TreeMap<>();

  MergedGrammar(GrammarFile base, List<Addition> additions) {
    text = new StringBuilder(base.text());
    spotsByLine.put(1, new Spot(base, 1, 0));
    if (additions.isEmpty()) {
      return;
    }
    Map<String, List<Addition>> byRule =
        additions.stream()
            .collect(
                Collectors.groupingBy(Addition::rule, LinkedHashMap::new, Collectors.toList()));
    GrammarRootAST root = base.parse();
    for (GrammarAST rule : GrammarFile.rules(root).reversed()) {
      List<Addition> added = byRule.remove(GrammarFile.nameOf(rule));
      if (added != null) {
        check(added, true);
        extend(root, rule, added);
      }
    }
    byRule.forEach(
        (rule, added) -> {
          check(added, false);
          append(
              added.getFirst().spot(),
              rule + " : (" + references(added, false) + ")" + suffixes(rule, added) + " ;");
        });
    additions.forEach(
        addition -> append(addition.spot(), addition.name() + " : " + addition.syntax() + "\n;"));
  }

  String text() {
    return text.toString();
  }

  /** Where a place in the merged text came from. */
  Spot spot(int line, int column) {
    Map.Entry<Integer, Spot> chunk = spotsByLine.floorEntry(Math.max(1, line));
    Spot start = chunk.getValue();
    boolean moved = chunk.getKey() == line && line > 1;
    return new Spot(
        start.file(),
        start.line() + Math.max(1, line) - chunk.getKey(),
        moved ? start.column() : column);
  }

  private static void check(List<Addition> added, boolean inBase) {
    for (Addition addition : added) {
      if (inBase && addition.rewrite() == null) {
        throw new GrammarFault(
            addition.spot(),
            "an alternative that is added to '"
                + addition.rule()
                + "' must end in a rewrite, { like this }");
      }
      for (Addition earlier : added.subList(0, added.indexOf(addition))) {
        if (!inBase && !earlier.spot().file().equals(addition.spot().file())) {
          throw new GrammarFault(
              addition.spot(), earlier.spot(), "both define the rule '" + addition.rule() + "'");
        } else if (earlier.shape().equals(addition.shape())) {
          throw new GrammarFault(
              addition.spot(),
              earlier.spot(),
              "both add " + addition.shape() + " to '" + addition.rule() + "'");
        }
      }
    }
  }

  /**
   * The rule's own alternatives stay first, so that plain C keeps its meaning. They lose their
   * labels.
   */
  private void extend(GrammarRootAST root, GrammarAST rule, List<Addition> added) {
    GrammarAST body = GrammarFile.body(rule);
    String alternatives = references(added, false);
    String suffixes = suffixes(GrammarFile.nameOf(rule), added);
    int end = GrammarFile.token(root, rule.getTokenStopIndex()).getStartIndex();
    text.insert(
        end,
        (alternatives.isEmpty() ? "" : " | " + alternatives)
            + (suffixes.isEmpty() ? "" : ")" + suffixes));
    for (int i = body.getTokenStartIndex(); i <= body.getTokenStopIndex(); i++) {
      CommonToken token = GrammarFile.token(root, i);
      if (token.getType() == ANTLRParser.POUND) {
        Matcher label = Pattern.compile("# *\\w+").matcher(text).region(token.getStartIndex(), end);
        if (label.lookingAt()) {
          text.replace(label.start(), label.end(), " ".repeat(label.end() - label.start()));
        }
      }
    }
    text.insert(
        GrammarFile.token(root, body.getTokenStartIndex()).getStartIndex(),
        suffixes.isEmpty() ? "" : "(");
  }

  private static String suffixes(String rule, List<Addition> added) {
    String names = references(added, true);
    return names.isEmpty()
        ? ""
        : " (("
            + names
            + ")"
            + (rule.equals(OPERATOR_CHAIN) ? " (infixOperator castExpression)*" : "")
            + ")*";
  }

  private static String references(List<Addition> added, boolean suffixes) {
    return added.stream()
        .filter(each -> (each.operand() != null) == suffixes)
        .map(Addition::name)
        .collect(Collectors.joining(" | "));
  }

  private void append(Spot spot, String rule) {
    text.append('\n');
    spotsByLine.put((int) text.chars().filter(c -> c == '\n').count() + 1, spot);
    text.append(rule);
  }
}
