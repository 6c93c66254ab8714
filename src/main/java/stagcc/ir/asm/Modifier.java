package stagcc.ir.asm;

import org.jspecify.annotations.Nullable;
import stagcc.target.Target;

/** What a reference wants of its symbol, and how each syntax spells that. */
public enum Modifier {
  NONE("", "", ""),
  /** A call that may go through a stub. Only x86-64 ELF spells it. */
  PLT("@PLT", "", ""),
  /** The symbol's slot in the global offset table, relative to the instruction. */
  GOT("@GOTPCREL", null, "@GOT"),
  GOT_OFFSET("@GOTOFF", null, null),
  GOT_SLOT_OFFSET("@GOT", ":gotpage_lo15:", null),
  PLT_OFFSET("@PLTOFF", null, null),
  SIZE("@SIZE", null, null),
  PAGE(null, "", "@PAGE"),
  PAGE_OFFSET(null, ":lo12:", "@PAGEOFF"),
  GOT_PAGE(null, ":got:", "@GOTPAGE"),
  GOT_PAGE_OFFSET(null, ":got_lo12:", "@GOTPAGEOFF"),
  ABSOLUTE_0(null, ":abs_g0_nc:", null),
  ABSOLUTE_1(null, ":abs_g1_nc:", null),
  ABSOLUTE_2(null, ":abs_g2_nc:", null),
  ABSOLUTE_3(null, ":abs_g3:", null),

  TLS_GENERAL_DYNAMIC("@tlsgd", null, null),
  TLS_GENERAL_DYNAMIC_PAGE(null, ":tlsgd:", null),
  TLS_GENERAL_DYNAMIC_PAGE_OFFSET(null, ":tlsgd_lo12:", null),
  TLS_LOCAL_DYNAMIC("@tlsld", null, null),
  /** The offset within the module's thread-local block; debug information uses it too. */
  TLS_MODULE_OFFSET("@dtpoff", null, null),
  TLS_INITIAL_EXEC("@gottpoff", null, null),
  TLS_INITIAL_EXEC_PAGE(null, ":gottprel:", null),
  TLS_INITIAL_EXEC_PAGE_OFFSET(null, ":gottprel_lo12:", null),
  TLS_LOCAL_EXEC("@tpoff", ":tprel_lo12:", null),
  TLS_LOCAL_EXEC_HIGH(null, ":tprel_hi12:", null),
  TLS_LOCAL_EXEC_LOW(null, ":tprel_lo12_nc:", null),
  TLS_DESCRIPTOR("@tlsdesc", null, null),
  TLS_DESCRIPTOR_CALL("@tlscall", null, null),
  TLS_DESCRIPTOR_PAGE(null, ":tlsdesc:", null),
  TLS_DESCRIPTOR_PAGE_OFFSET(null, ":tlsdesc_lo12:", null),

  /** Mach-O: the address of a thread-local variable's descriptor. */
  TLV("@TLVP", null, null),
  TLV_PAGE(null, null, "@TLVPPAGE"),
  TLV_PAGE_OFFSET(null, null, "@TLVPPAGEOFF");

  private final @Nullable String x86;
  private final @Nullable String armElf;
  private final @Nullable String armApple;

  Modifier(@Nullable String x86, @Nullable String armElf, @Nullable String armApple) {
    this.x86 = x86;
    this.armElf = armElf;
    this.armApple = armApple;
  }

  /** The {@code @suffix} or {@code :prefix:} on a target; null where it means nothing. */
  public @Nullable String spelling(Target target) {
    return switch (target) {
      case X86_64_LINUX -> x86;
      case X86_64_MACOS -> this == PLT ? "" : x86;
      case AARCH64_LINUX -> armElf;
      case ARM64_MACOS -> armApple;
    };
  }

  /** Which 16 bits of an address an {@code ABSOLUTE} modifier takes; 0 for any other. */
  public int halfword() {
    return compareTo(ABSOLUTE_0) > 0 && compareTo(ABSOLUTE_3) <= 0
        ? ordinal() - ABSOLUTE_0.ordinal()
        : 0;
  }

  public boolean isThreadLocal() {
    return compareTo(TLS_GENERAL_DYNAMIC) >= 0;
  }
}
