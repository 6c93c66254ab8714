package stagcc.assembler.unit;

import stagcc.ir.asm.Expression;

/** A field that waits for a value. See {@link CodeSink#fixup}. */
public record Fixup(Place place, Use use, Expression value, int bias, int location) {}
