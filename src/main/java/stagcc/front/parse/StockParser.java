package stagcc.front.parse;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNodeImpl;
import stagcc.grammar.CParser;

/** The generated parser, watched by a {@link TypedefTracker}, and thriftier with its tree. */
final class StockParser extends CParser {
  /** Most nodes have one or two children; ANTLR's lists start with room for ten. */
  private static final int USUAL_CHILDREN = 2;

  final TypedefTracker tracker;

  StockParser(ParserTokens tokens) {
    super(tokens);
    tracker = new TypedefTracker(tokens, ruleNames);
  }

  @Override
  public void enterRule(ParserRuleContext context, int state, int rule) {
    super.enterRule(context, state, rule);
    tracker.enter(rule, context);
  }

  @Override
  public void exitRule() {
    tracker.exit(_ctx);
    super.exitRule();
  }

  @Override
  protected void addContextToParseTree() {
    if (_ctx.parent instanceof ParserRuleContext parent) {
      children(parent).add(_ctx);
    }
  }

  @Override
  public Token consume() {
    Token token = _input.LT(1);
    _input.consume();
    TerminalNodeImpl leaf = new TerminalNodeImpl(token);
    leaf.parent = _ctx;
    children(_ctx).add(leaf);
    return token;
  }

  private static List<ParseTree> children(ParserRuleContext context) {
    if (context.children == null) {
      context.children = new ArrayList<>(USUAL_CHILDREN);
    }
    return context.children;
  }
}
