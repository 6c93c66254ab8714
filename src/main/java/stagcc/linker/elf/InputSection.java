package stagcc.linker.elf;

import static java.util.Objects.requireNonNull;
import static stagcc.object.elf.Elf.RELA_SIZE;
import static stagcc.object.elf.Elf.STT_FUNC;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import stagcc.object.ByteWriter;
import stagcc.object.LittleEndian;
import stagcc.object.elf.ElfSymbol;

/**
 * A run of bytes that the layout places whole: a section of an object, or one that the linker
 * makes.
 */
final class InputSection {
  static final byte[] EMPTY = new byte[0];

  private static final int TYPE_IN_RELOCATION = 8;
  private static final int SYMBOL_IN_RELOCATION = 12;
  private static final int ADDEND_IN_RELOCATION = 16;

  final @Nullable ObjectFile file;
  final String name;
  final int type;
  final long flags;
  final long entrySize;
  long alignment;
  long size;

  /** The content is {@code size} bytes from {@code start}. */
  byte[] bytes = EMPTY;

  int start;

  /** Makes the content of one of the linker's own sections, once addresses are known. */
  @Nullable Supplier<ByteWriter> maker;

  /** The relocations, as in a file. */
  byte[] relocations = EMPTY;

  int relocationStart;
  int relocationCount;

  boolean live = true;
  boolean reached;

  /** What else must be kept if this is: the rest of its group, and what describes or unwinds it. */
  List<InputSection> companions = List.of();

  /**
   * For a section that was merged into another: where each piece began, and where it is in that
   * one.
   */
  @Nullable InputSection mergedInto;

  int[] pieceStarts = {};
  int[] pieceTargets = {};

  @Nullable OutputSection output;
  long address;

  InputSection(
      @Nullable ObjectFile file,
      String name,
      int type,
      long flags,
      long alignment,
      long entrySize) {
    this.file = file;
    this.name = name;
    this.type = type;
    this.flags = flags;
    this.alignment = alignment;
    this.entrySize = entrySize;
  }

  /** One of the linker's own sections, as yet empty. */
  static InputSection synthetic(String name, int type, long flags, long alignment, long entrySize) {
    return new InputSection(null, name, type, flags, alignment, entrySize);
  }

  InputSection holding(ByteWriter content) {
    bytes = content.array();
    start = 0;
    size = content.size();
    return this;
  }

  InputSection madeBy(long length, Supplier<ByteWriter> content) {
    size = length;
    maker = content;
    return this;
  }

  boolean has(long flag) {
    return (flags & flag) != 0;
  }

  ObjectFile object() {
    return requireNonNull(file);
  }

  OutputSection output() {
    return requireNonNull(output);
  }

  void keepWith(InputSection companion) {
    if (companions.isEmpty()) {
      companions = new ArrayList<>(2);
    }
    companions.add(companion);
  }

  /** Where the byte that was at this offset is now. */
  long addressOf(long offset) {
    if (mergedInto == null) {
      return address + offset;
    }
    int found = Arrays.binarySearch(pieceStarts, (int) offset);
    int piece = found >= 0 ? found : Math.max(0, -found - 2);
    return mergedInto.address + pieceTargets[piece] + offset - pieceStarts[piece];
  }

  /** The offset in the output file. */
  int fileOffset() {
    return (int) (output().offset + address - output().address);
  }

  long relocationOffset(int index) {
    return LittleEndian.i64(relocations, relocationStart + index * RELA_SIZE);
  }

  int relocationType(int index) {
    return LittleEndian.i32(relocations, relocationStart + index * RELA_SIZE + TYPE_IN_RELOCATION);
  }

  int relocationSymbolIndex(int index) {
    return LittleEndian.i32(
        relocations, relocationStart + index * RELA_SIZE + SYMBOL_IN_RELOCATION);
  }

  LinkSymbol relocationSymbol(int index) {
    return object().symbols[relocationSymbolIndex(index)];
  }

  long relocationAddend(int index) {
    return LittleEndian.i64(
        relocations, relocationStart + index * RELA_SIZE + ADDEND_IN_RELOCATION);
  }

  /**
   * An offset in this section, for messages: the file, and the function or variable if there is
   * one.
   */
  String describe(long offset) {
    if (file == null) {
      return name;
    }
    for (ElfSymbol symbol : file.elf.symbols()) {
      if (symbol.section() > 0
          && file.sections[symbol.section()] == this
          && offset >= symbol.value()
          && offset < symbol.value() + symbol.size()) {
        return file.name
            + ": in "
            + (symbol.type() == STT_FUNC ? "function '" : "'")
            + symbol.name()
            + "'";
      }
    }
    return file.name + ":(" + name + "+0x" + Long.toHexString(offset) + ")";
  }
}
