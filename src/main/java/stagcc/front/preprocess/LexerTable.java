package stagcc.front.preprocess;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.atn.LexerATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.dfa.DFAState;
import stagcc.grammar.PreprocessorLexer;

/**
 * The automaton of {@code PreprocessorLexer.g4} as one flat table, so that lexing costs a single
 * array read for each byte. ANTLR's simulator works out a transition the first time it is needed.
 *
 * <p>A state is its row's offset in the table plus the type of the token that it accepts, or plus
 * zero. An entry is thus one {@code int}, which threads can share without locks.
 */
final class LexerTable extends LexerATNSimulator {
  static final int ROW = 256;
  static final int TYPE_MASK = ROW - 1;
  static final int START = 0;
  static final int UNKNOWN = 0;
  static final int STUCK = -1;

  private static final int MAX_STATES = 256;
  static final LexerTable INSTANCE = new LexerTable();

  /** The characters that the scanner must look at twice are always {@link #UNKNOWN} here. */
  final int[] transitions = new int[MAX_STATES * ROW];

  private final int[] allTransitions = new int[MAX_STATES * ROW];
  private final CharStream noInput = CharStreams.fromString("");
  private final List<DFAState> states = new ArrayList<>();

  private LexerTable() {
    super(
        PreprocessorLexer._ATN,
        new DFA[] {new DFA(PreprocessorLexer._ATN.getDecisionState(0), 0)},
        new PredictionContextCache());
    states.add(addDFAState(computeStartState(noInput, atn.modeToStartState.getFirst())));
  }

  int next(int state, int character) {
    int next = allTransitions[(state & ~TYPE_MASK) | character];
    return next != UNKNOWN ? next : learn(state, character);
  }

  private synchronized int learn(int state, int character) {
    DFAState target = computeTargetState(noInput, states.get(state / ROW), character);
    int next = STUCK;
    if (target != ERROR) {
      if (!states.contains(target)) {
        states.add(target);
      }
      next = states.indexOf(target) * ROW + (target.isAcceptState ? target.prediction : 0);
    }
    int entry = (state & ~TYPE_MASK) | character;
    allTransitions[entry] = next;
    transitions[entry] = character == '\\' || character == '?' || character == '$' ? UNKNOWN : next;
    return next;
  }
}
