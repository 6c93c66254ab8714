package stagcc.front.parse;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Abandons a parse at the first token that does not fit. */
final class SyntaxFault extends RuntimeException {
  final transient ParserRuleContext context;

  /** The token's index in its external declaration. */
  final int index;

  /** What would have fitted; nothing, if the trouble is that rules nest too deep. */
  final transient IntervalSet expected;

  SyntaxFault(ParserRuleContext context, int index, IntervalSet expected) {
    super(null, null, false, false);
    this.context = context;
    this.index = index;
    this.expected = expected;
  }
}
