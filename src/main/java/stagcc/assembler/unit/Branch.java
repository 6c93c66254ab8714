package stagcc.assembler.unit;

import stagcc.ir.asm.Expression;

/** A branch in its two lengths. */
public record Branch(Form near, Form far, Expression target, int location) {
  /** One encoding: up to eight bytes, of which those at {@code fieldOffset} hold the distance. */
  public record Form(long bytes, int size, int fieldOffset, Use use, int bias) {}
}
