package stagcc.ir.gimple;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The initial contents of a static object. What no chunk or relocation covers is zero. Both lists
 * are in order of offset; a relocation overrides the bytes of a chunk beneath it.
 */
public record Data(long size, List<Chunk> chunks, List<Relocation> relocations) {
  /** A run of bytes, which nobody changes. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Chunk(long offset, byte[] bytes) {}

  /**
   * {@code size} bytes that hold {@code target - base + addend}.
   *
   * @param target a {@link Symbol} or a {@link Label}
   * @param base for a difference of labels; otherwise null, and the size is 8
   */
  public record Relocation(long offset, int size, Value target, @Nullable Label base, long addend) {
    public Relocation {
      if (target instanceof Label label) {
        label.inData = true;
      }
    }

    /** A symbol's address is given as it is now, even if the symbol was merged into another. */
    @Override
    public Value target() {
      return target.current();
    }
  }

  public static Data zeros(long size) {
    return new Data(size, List.of(), List.of());
  }

  public static Data of(byte[] bytes) {
    return new Data(bytes.length, List.of(new Chunk(0, bytes)), List.of());
  }

  public boolean isZero() {
    return chunks.isEmpty() && relocations.isEmpty();
  }
}
