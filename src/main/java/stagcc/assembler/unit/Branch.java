package stagcc.assembler.unit;

import stagcc.ir.asm.Expression;
import stagcc.object.ByteWriter;

/** A branch in its two lengths. */
public record Branch(Form near, Form far, Expression target, int location) {
  /** One encoding: up to eight bytes, of which those at {@code fieldOffset} hold the distance. */
  public record Form(long bytes, int size, int fieldOffset, Use use, int bias) {
    /** Whether it can go so far from its first byte. */
    public boolean reaches(long distance) {
      return use.field().fits(distance - fieldOffset - bias);
    }

    public void write(ByteWriter out, long distance) {
      int field = out.size() + fieldOffset;
      use.field().patch(out.integer(size, bytes).array(), field, distance - fieldOffset - bias);
    }
  }

  public Form ofSize(int size) {
    return size == near.size ? near : far;
  }
}
