package stagcc.assembler.unit;

import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Expression;

/** A stretch of a section whose length depends on the layout. */
final class Gap {
  /** What fills a gap. */
  sealed interface Filler {}

  record Jump(Branch branch) implements Filler {}

  /** A negative {@code fill} asks for no-ops. */
  record Padding(long alignment, long mostBytes, int fill) implements Filler {}

  record Leb(boolean signed, Expression value, int location) implements Filler {}

  /** An unsigned LEB128 of the distance between two places, as debug information is full of. */
  record Distance(Place from, Place to) implements Filler {
    long value() {
      return to.address() - from.address();
    }
  }

  /** {@code .skip}; or {@code .org}, whose value is an address to reach. */
  record Space(Expression value, boolean toAddress, int fill, int location) implements Filler {}

  final long offset;
  final Filler filler;
  int size;

  /** The size for the next pass; negative before the first. */
  int needed = -1;

  /** The bytes of this gap and all before it. */
  long total;

  /** For a branch that is still near: where it goes. */
  @Nullable Place target;

  Gap(long offset, Filler filler) {
    this.offset = offset;
    this.filler = filler;
  }

  /** Takes its size for a new pass, after gaps of so many bytes, and returns the new total. */
  long follow(long before) {
    size =
        filler instanceof Padding padding
            ? (int) Layout.padding(padding, offset + before)
            : needed >= 0 ? needed : size;
    total = before + size;
    return total;
  }

  long address() {
    return offset + total - size;
  }
}
