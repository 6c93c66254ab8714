package stagcc.lab;

import java.util.Objects;
import org.antlr.v4.runtime.ParserInterpreter;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.DecisionState;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.antlr.v4.runtime.tree.TerminalNodeImpl;
import org.jspecify.annotations.Nullable;
import stagcc.front.parse.ParserTokens;
import stagcc.front.parse.TypedefTracker;

/** ANTLR's interpreter, watched by the same tracker of typedef names as the generated parser. */
final class Interpreter extends ParserInterpreter {
  /** A token in the tree, with the state in which it was matched. */
  static final class Leaf extends TerminalNodeImpl {
    final int state;

    Leaf(Token token, int state) {
      super(token);
      this.state = state;
    }
  }

  /** A decision at a token, and an alternative for it. */
  record Choice(int decision, int token, int alternative) {}

  final TypedefTracker tracker;

  /** What to choose instead of what is predicted, so that a rival tree can be built. */
  @Nullable Choice forced;

  Interpreter(Dialect dialect, ParserTokens tokens) {
    super(
        dialect.grammar.fileName,
        dialect.grammar.getVocabulary(),
        dialect.ruleNames(),
        dialect.atn,
        tokens);
    tracker = new TypedefTracker(tokens, getRuleNames());
    setInterpreter(
        new ParserATNSimulator(this, dialect.atn, dialect.predictions, dialect.contexts));
    getInterpreter().setPredictionMode(PredictionMode.LL);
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
  public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
    super.enterRecursionRule(context, state, rule, precedence);
    tracker.enter(rule, context);
  }

  @Override
  public void unrollRecursionContexts(ParserRuleContext parent) {
    tracker.exit(_ctx);
    super.unrollRecursionContexts(parent);
  }

  @Override
  public TerminalNode createTerminalNode(ParserRuleContext parent, Token token) {
    return new Leaf(token, getState());
  }

  @Override
  protected int visitDecisionState(DecisionState state) {
    boolean isForced =
        forced != null && forced.decision == state.decision && forced.token == _input.index();
    if (!isForced) {
      return super.visitDecisionState(state);
    }
    int alternative = Objects.requireNonNull(forced).alternative;
    forced = null;
    return alternative;
  }
}
