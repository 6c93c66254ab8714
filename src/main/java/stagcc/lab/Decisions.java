package stagcc.lab;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.antlr.v4.parse.ANTLRParser;
import org.antlr.v4.runtime.atn.DecisionState;
import org.antlr.v4.tool.ast.GrammarAST;
import stagcc.lab.GrammarFile.Spot;

/** Says where in a grammar each of its decisions is, and recognises it in another grammar. */
public final class Decisions {
  private final Dialect dialect;
  private final Map<Integer, GrammarAST> nodes = new HashMap<>();
  private final List<String> keys = new ArrayList<>();

  public Decisions(Dialect dialect) {
    this.dialect = dialect;
    for (int type :
        new int[] {
          ANTLRParser.BLOCK, ANTLRParser.OPTIONAL, ANTLRParser.CLOSURE, ANTLRParser.POSITIVE_CLOSURE
        }) {
      for (GrammarAST node : dialect.grammar.ast.getNodesWithType(type)) {
        if (node.atnState instanceof DecisionState state && state.decision >= 0) {
          nodes.putIfAbsent(state.decision, node);
        }
      }
    }
    for (int decision = 0; decision < dialect.atn.getNumberOfDecisions(); decision++) {
      GrammarAST node = node(decision);
      String key =
          rule(decision)
              + (node.getParent().getType() == ANTLRParser.RULE ? "" : node.toStringTree());
      while (keys.contains(key)) {
        key += "'";
      }
      keys.add(key);
    }
  }

  /** Accepts the decisions whose text is not in the other grammar. */
  public IntPredicate notIn(Decisions other) {
    return decision -> {
      int same = counterpart(decision, other);
      return same < 0 || !node(decision).toStringTree().equals(other.node(same).toStringTree());
    };
  }

  /** The same decision's number in another grammar, or -1. */
  int counterpart(int decision, Decisions other) {
    return other.keys.indexOf(keys.get(decision));
  }

  String rule(int decision) {
    return dialect.grammar.getRule(dialect.atn.getDecisionState(decision).ruleIndex).name;
  }

  Spot spot(int decision) {
    return dialect.spot(firstLeaf(node(decision)));
  }

  static GrammarAST firstLeaf(GrammarAST node) {
    return node.getChildCount() == 0 ? node : firstLeaf((GrammarAST) node.getChild(0));
  }

  private GrammarAST node(int decision) {
    return nodes.getOrDefault(decision, dialect.grammar.getRule(rule(decision)).ast);
  }
}
