package stagcc.lab;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.CParser;

/**
 * Only the stock grammar's trees have a meaning. A tree of an edited grammar has the same one if it
 * is the same tree, once the rules that the edit introduced are replaced by their children.
 */
final class Meaning {
  private static final Set<String> STOCK_RULES = Set.of(CParser.ruleNames);

  private final String[] ruleNames;

  Meaning(String[] ruleNames) {
    this.ruleNames = ruleNames;
  }

  String nameOf(ParserRuleContext rule) {
    return ruleNames[rule.getRuleIndex()];
  }

  /** The first node that is not as in the stock tree, if there is one. */
  @Nullable ParserRuleContext firstDifference(ParserRuleContext edited, ParserRuleContext stock) {
    List<ParseTree> children = new ArrayList<>();
    flatten(edited, children);
    if (!nameOf(edited).equals(CParser.ruleNames[stock.getRuleIndex()])
        || children.size() != stock.getChildCount()) {
      return edited;
    }
    for (int i = 0; i < children.size(); i++) {
      ParserRuleContext difference =
          children.get(i) instanceof ParserRuleContext rule
                  && stock.getChild(i) instanceof ParserRuleContext other
              ? firstDifference(rule, other)
              : children.get(i).getPayload() == stock.getChild(i).getPayload() ? null : edited;
      if (difference != null) {
        return difference;
      }
    }
    return null;
  }

  /**
   * The rule to blame for a token at which the stock parser gave up: a new one, if one holds it.
   */
  @Nullable ParserRuleContext ruleAround(ParseTree tree, Token token) {
    for (int i = 0; i < tree.getChildCount(); i++) {
      ParserRuleContext rule = (ParserRuleContext) tree;
      ParserRuleContext inner =
          tree.getChild(i).getPayload() == token ? rule : ruleAround(tree.getChild(i), token);
      if (inner != null) {
        return STOCK_RULES.contains(nameOf(inner)) && !STOCK_RULES.contains(nameOf(rule))
            ? rule
            : inner;
      }
    }
    return null;
  }

  /** A new rule that groups operators would claim a precedence, so it stays, and differs. */
  private void flatten(ParserRuleContext rule, List<ParseTree> children) {
    for (int i = 0; i < rule.getChildCount(); i++) {
      if (rule.getChild(i) instanceof ParserRuleContext child
          && !STOCK_RULES.contains(nameOf(child))
          && child.getRuleContexts(ParserRuleContext.class).stream()
              .noneMatch(inner -> nameOf(inner).equals("infixOperator"))) {
        flatten(child, children);
      } else {
        children.add(rule.getChild(i));
      }
    }
  }
}
