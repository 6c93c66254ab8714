package stagcc.back.debug;

import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Label;

/** The code from one label up to another. */
record Span(Label start, Label end) {
  Expression length() {
    return Expression.difference(end, start);
  }
}
