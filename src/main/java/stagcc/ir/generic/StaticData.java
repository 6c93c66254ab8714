package stagcc.ir.generic;

import java.util.List;

/**
 * The initial value of a static object. Bytes that no chunk and no relocation covers are zero.
 *
 * @param size in bytes; more than the type's when a flexible array member is initialized
 * @param chunks in order of offset, not overlapping
 * @param relocations in order of offset; a chunk has zeros where one lies
 */
public record StaticData(long size, List<Chunk> chunks, List<Relocation> relocations) {
  /** Bytes in the target's order. */
  public record Chunk(long offset, byte[] bytes) {}

  /** A value that the assembler or the linker works out. */
  public sealed interface Relocation {
    long offset();
  }

  /** The eight-byte address of a symbol. */
  public record SymbolAddress(long offset, Symbol symbol, long addend) implements Relocation {}

  /** The eight-byte address of a label. */
  public record LabelAddress(long offset, Label label, long addend) implements Relocation {}

  /**
   * The distance from {@code from} to {@code to} in one function, as an integer of {@code size}
   * bytes.
   */
  public record LabelDifference(long offset, int size, Label to, Label from, long addend)
      implements Relocation {}

  public static StaticData zeros(long size) {
    return new StaticData(size, List.of(), List.of());
  }

  public static StaticData of(byte[] bytes) {
    return new StaticData(bytes.length, List.of(new Chunk(0, bytes)), List.of());
  }
}
