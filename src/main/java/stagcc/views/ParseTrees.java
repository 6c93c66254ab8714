package stagcc.views;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Spellings;
import stagcc.views.FlowGraph.Line;

/** Writes the parse trees of any grammar. */
public final class ParseTrees {
  /**
   * Deeper lines are indented no further, so that the text does not grow with the square of the
   * depth.
   */
  private static final int DEEPEST_INDENT = 100;

  private ParseTrees() {}

  /** The tokens of a tree. */
  public static List<PpToken> tokens(ParseTree tree) {
    List<PpToken> tokens = new ArrayList<>();
    collect(tree, tokens);
    return tokens;
  }

  public static String text(ParseTree tree) {
    return Spellings.decode(Spellings.join(tokens(tree)));
  }

  public static String outline(ParseTree tree, String[] ruleNames) {
    return lines(tree, ruleNames, "  ").stream()
        .map(line -> line.text() + "\n")
        .collect(Collectors.joining());
  }

  /** A node on each line, indented beneath its parent. An only child shares its parent's line. */
  public static List<Line> lines(ParseTree tree, String[] ruleNames, String indent) {
    List<Line> lines = new ArrayList<>();
    addLines(tree, ruleNames, indent, 0, lines);
    return lines;
  }

  private static void addLines(
      ParseTree tree, String[] ruleNames, String indent, int depth, List<Line> lines) {
    int location = location(tree);
    StringJoiner text =
        new StringJoiner(" > ", indent.repeat(Math.min(depth, DEEPEST_INDENT)), "")
            .add(label(tree, ruleNames));
    while (tree.getChildCount() == 1) {
      tree = tree.getChild(0);
      text.add(label(tree, ruleNames));
    }
    lines.add(new Line(text.toString(), location));
    for (int i = 0; i < tree.getChildCount(); i++) {
      addLines(tree.getChild(i), ruleNames, indent, depth + 1, lines);
    }
  }

  /** A rule's name, or a token in quotes. */
  static String label(ParseTree tree, String[] ruleNames) {
    return tree instanceof ParserRuleContext rule
        ? ruleNames[rule.getRuleIndex()]
        : "'" + text(tree) + "'";
  }

  static int location(ParseTree tree) {
    return tree instanceof ParserRuleContext rule
        ? rule.start.getStartIndex()
        : ((PpToken) tree.getPayload()).location();
  }

  private static void collect(ParseTree tree, List<PpToken> tokens) {
    if (tree.getPayload() instanceof PpToken token) {
      tokens.add(token);
    }
    for (int i = 0; i < tree.getChildCount(); i++) {
      collect(tree.getChild(i), tokens);
    }
  }
}
