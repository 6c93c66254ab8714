package stagcc.front;

import static org.assertj.core.api.Assertions.assertThat;

import org.antlr.v4.runtime.atn.DecisionState;
import org.antlr.v4.runtime.atn.LL1Analyzer;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.junit.jupiter.api.Test;
import stagcc.grammar.CParser;

/** The parser is fast because one token makes nearly every choice. */
final class GrammarTest {
  private static boolean needsMoreThanOneToken(DecisionState decision) {
    IntervalSet seen = new IntervalSet();
    for (IntervalSet alternative : new LL1Analyzer(CParser._ATN).getDecisionLookahead(decision)) {
      if (alternative == null || !seen.and(alternative).isNil()) {
        return true;
      }
      seen.addAll(alternative);
    }
    return false;
  }

  @Test
  void onlyTheseRulesLookFurtherAhead() {
    assertThat(
            CParser._ATN.decisionToState.stream()
                .filter(GrammarTest::needsMoreThanOneToken)
                .map(decision -> CParser.ruleNames[decision.ruleIndex]))
        .containsExactly("typeSpecifier", "underlyingType", "statement");
  }
}
