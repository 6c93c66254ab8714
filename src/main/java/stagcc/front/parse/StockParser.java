package stagcc.front.parse;

import java.util.ArrayDeque;
import java.util.Deque;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNodeImpl;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.InitializerItemContext;

/**
 * The generated parser, watched by a {@link TypedefTracker}, and thriftier with its tree. It has no
 * listeners to tell.
 */
final class StockParser extends CParser {

  /**
   * A declaration keeps the trees of so many initializers; of later short ones, only the tokens.
   */
  private static final int ITEMS_KEPT = 20_000;

  private static final int MOST_TOKENS_DEFERRED = 256;

  /** An initializer whose tree has been dropped, to be parsed again when it is needed. */
  static final class DeferredItem extends InitializerItemContext {
    final int firstToken;

    DeferredItem(ParserRuleContext whole, int firstToken) {
      super(whole.getParent(), whole.invokingState);
      this.firstToken = firstToken;
      start = whole.start;
      stop = whole.stop;
    }
  }

  final TypedefTracker tracker;
  private final ParserTokens tokens;
  private final Deque<Integer> itemStarts = new ArrayDeque<>();
  private int items;

  StockParser(ParserTokens tokens) {
    super(tokens);
    this.tokens = tokens;
    tracker = new TypedefTracker(tokens, ruleNames);
  }

  @Override
  public void enterRule(ParserRuleContext context, int state, int rule) {
    setState(state);
    _ctx = context;
    context.start = tokens.LT(1);
    if (context.parent instanceof ParserRuleContext parent) {
      append(parent, context);
    }
    tracker.enter(rule, context);
    if (rule == RULE_initializerItem) {
      itemStarts.push(_input.index());
    } else if (rule == RULE_externalDeclaration) {
      items = 0;
      itemStarts.clear();
    }
  }

  @Override
  public void exitRule() {
    ParserRuleContext finished = _ctx;
    tracker.exit(finished);
    finished.stop = tokens.previous();
    setState(finished.invokingState);
    _ctx = finished.getParent();
    if (finished instanceof InitializerItemContext && !itemStarts.isEmpty()) {
      int start = itemStarts.pop();
      if (++items > ITEMS_KEPT && _input.index() - start <= MOST_TOKENS_DEFERRED) {
        _ctx.removeLastChild();
        append(_ctx, new DeferredItem(finished, start));
      }
    }
  }

  /** A labelled alternative replaces the node that its rule began with. */
  @Override
  public void enterOuterAlt(ParserRuleContext context, int alternative) {
    if (context != _ctx) {
      super.enterOuterAlt(context, alternative);
    }
  }

  @Override
  public Token match(int type) {
    return tokens.LA(1) == type ? consume() : _errHandler.recoverInline(this);
  }

  @Override
  public Token consume() {
    Token token = tokens.LT(1);
    tokens.consume();
    TerminalNodeImpl leaf = new TerminalNodeImpl(token);
    leaf.parent = _ctx;
    append(_ctx, leaf);
    return token;
  }

  private static void append(ParserRuleContext parent, ParseTree child) {
    if (parent.children == null) {
      parent.children = new Children(child);
    } else {
      parent.children.add(child);
    }
  }
}
