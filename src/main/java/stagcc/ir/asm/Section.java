package stagcc.ir.asm;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A section, by what it holds.
 *
 * @param name the name that the program chose, as its object format spells it; null for the usual
 *     one
 * @param suffix what follows the usual name: see {@link #suffixed} and {@link #debug}
 */
public record Section(Kind kind, @Nullable String name, String suffix) {
  /** What a section holds, with its usual name and attributes in each format. */
  public enum Kind {
    TEXT(".text", "ax", "progbits", 0, "__TEXT,__text", "regular,pure_instructions"),
    DATA(".data", "aw", "progbits", 0, "__DATA,__data", "regular"),
    ZERO(".bss", "aw", "nobits", 0, "__DATA,__bss", "zerofill"),
    READ_ONLY(".rodata", "a", "progbits", 0, "__TEXT,__const", "regular"),
    /** Constants that hold addresses, so that the loader has to write them once. */
    RELOCATED_READ_ONLY(".data.rel.ro", "aw", "progbits", 0, "__DATA,__const", "regular"),
    /**
     * Strings of one-byte characters whose only zero is their last byte. The linker merges them.
     */
    STRINGS(".rodata.str1.1", "aMS", "progbits", 1, "__TEXT,__cstring", "cstring_literals"),
    LITERALS_4(".rodata.cst4", "aM", "progbits", 4, "__TEXT,__literal4", "4byte_literals"),
    LITERALS_8(".rodata.cst8", "aM", "progbits", 8, "__TEXT,__literal8", "8byte_literals"),
    LITERALS_16(".rodata.cst16", "aM", "progbits", 16, "__TEXT,__literal16", "16byte_literals"),
    THREAD_DATA(".tdata", "awT", "progbits", 0, "__DATA,__thread_data", "thread_local_regular"),
    THREAD_ZERO(".tbss", "awT", "nobits", 0, "__DATA,__thread_bss", "thread_local_zerofill"),
    /** Mach-O only: three words for each thread-local variable. */
    THREAD_DESCRIPTORS(
        ".data", "aw", "progbits", 0, "__DATA,__thread_vars", "thread_local_variables"),
    CONSTRUCTORS(".init_array", "aw", "init_array", 0, "__DATA,__mod_init_func", "mod_init_funcs"),
    DESTRUCTORS(".fini_array", "aw", "fini_array", 0, "__DATA,__mod_term_func", "mod_term_funcs"),
    DEBUG(".debug_", "", "progbits", 0, "__DWARF,__debug_", "regular,debug"),
    DEBUG_STRINGS(".debug_", "MS", "progbits", 1, "__DWARF,__debug_", "regular,debug"),
    /** The program for link-time optimization, which no linked image keeps. */
    LTO(".stagcc.lto", "e", "progbits", 0, "__STAGCC,__lto", "regular,debug");

    private final String elfName;
    private final String elfFlags;
    private final String elfType;
    private final int entrySize;
    private final String machOName;
    private final String machOType;

    Kind(
        String elfName,
        String elfFlags,
        String elfType,
        int entrySize,
        String machOName,
        String machOType) {
      this.elfName = elfName;
      this.elfFlags = elfFlags;
      this.elfType = elfType;
      this.entrySize = entrySize;
      this.machOName = machOName;
      this.machOType = machOType;
    }

    public String elfFlags() {
      return elfFlags;
    }

    public String elfType() {
      return elfType;
    }

    public int entrySize() {
      return entrySize;
    }
  }

  public static Section of(Kind kind) {
    return new Section(kind, null, "");
  }

  /** The section of {@code __attribute__((section(name)))}. */
  public static Section named(String name, Kind kind) {
    return new Section(kind, name, "");
  }

  /**
   * For {@code -ffunction-sections} and priorities: {@code .text.suffix}. Mach-O has no use for it.
   */
  public static Section suffixed(Kind kind, String suffix) {
    return new Section(kind, null, "." + suffix);
  }

  /** A DWARF section, such as {@code debug("info")}. */
  public static Section debug(String name) {
    return new Section(name.endsWith("str") ? Kind.DEBUG_STRINGS : Kind.DEBUG, null, name);
  }

  // The assembler looks a section up for each function, and a record's own methods start slowly.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Section that
        && kind == that.kind
        && Objects.equals(name, that.name)
        && suffix.equals(that.suffix);
  }

  @Override
  public int hashCode() {
    return kind.ordinal() + Objects.hashCode(name) + suffix.hashCode();
  }

  public String elfName() {
    return name != null ? name : kind.elfName + suffix;
  }

  /** What follows {@code .section} in Apple's syntax. */
  public String machOSpecifier() {
    if (name == null) {
      return kind.machOName + (suffix.startsWith(".") ? "" : suffix) + "," + kind.machOType;
    }
    return kind == Kind.TEXT && name.indexOf(',') == name.lastIndexOf(',')
        ? name + "," + kind.machOType
        : name;
  }
}
