package stagcc.lab;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.parse.ANTLRParser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.tool.ast.GrammarAST;

/**
 * {@code --grammar-coverage}: the alternatives, options and tokens of a set that no input reached.
 */
public final class Coverage implements Survey {
  /** A token that was matched in a state, or with type 0 a rule that was called from it. */
  private record Step(int state, int type) {}

  private final Dialect dialect;
  private final Set<Step> steps = new HashSet<>();
  private final List<String> missed = new ArrayList<>();
  private int alternatives;

  public Coverage(Dialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public void add(Function<Dialect, Session> sessions) {
    sessions.apply(dialect).forEachTree(this::record);
  }

  private void record(ParseTree tree) {
    if (tree instanceof Interpreter.Leaf leaf) {
      Collections.addAll(
          steps, new Step(leaf.state, leaf.symbol.getType()), new Step(leaf.state, 0));
    } else {
      steps.add(new Step(((ParserRuleContext) tree).invokingState, 0));
    }
    for (int i = 0; i < tree.getChildCount(); i++) {
      record(tree.getChild(i));
    }
  }

  /** The compiler parses the parts of a translation unit, and never the whole. */
  @Override
  public String report() {
    dialect.grammar.rules.values().stream()
        .filter(rule -> !rule.name.equals("translationUnit"))
        .forEach(rule -> inspect(GrammarFile.body(rule.ast), rule.name));
    return String.join("", missed)
        + (alternatives - missed.size())
        + " of "
        + alternatives
        + " alternatives reached\n";
  }

  private void inspect(GrammarAST node, String rule) {
    List<Integer> states = Dialect.states(node);
    if (node.getType() == ANTLRParser.SET
        && !states.isEmpty()
        && node.getParent().getType() != ANTLRParser.NOT) {
      for (GrammarAST token : GrammarFile.children(node)) {
        count(
            steps.contains(
                new Step(states.getFirst(), dialect.grammar.getTokenType(token.getText()))),
            token,
            rule);
      }
    } else if (node.getType() != ANTLRParser.ALT
        || states.isEmpty()
        || count(
            states.stream().anyMatch(state -> steps.contains(new Step(state, 0))), node, rule)) {
      GrammarFile.children(node).forEach(child -> inspect(child, rule));
    }
  }

  private boolean count(boolean reached, GrammarAST node, String rule) {
    alternatives++;
    if (!reached) {
      missed.add(
          dialect.spot(Decisions.firstLeaf(node))
              + ": "
              + rule
              + ": "
              + Diagram.of(node).text()
              + "\n");
    }
    return reached;
  }
}
