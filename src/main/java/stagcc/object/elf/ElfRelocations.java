package stagcc.object.elf;

/** The relocation types of the x86-64 psABI and of ELF for the Arm 64-bit architecture. */
public final class ElfRelocations {
  public static final int R_NONE = 0;

  public static final int R_X86_64_64 = 1;
  public static final int R_X86_64_PC32 = 2;
  public static final int R_X86_64_GOT32 = 3;
  public static final int R_X86_64_PLT32 = 4;
  public static final int R_X86_64_COPY = 5;
  public static final int R_X86_64_GLOB_DAT = 6;
  public static final int R_X86_64_JUMP_SLOT = 7;
  public static final int R_X86_64_RELATIVE = 8;
  public static final int R_X86_64_GOTPCREL = 9;
  public static final int R_X86_64_32 = 10;
  public static final int R_X86_64_32S = 11;
  public static final int R_X86_64_16 = 12;
  public static final int R_X86_64_PC16 = 13;
  public static final int R_X86_64_8 = 14;
  public static final int R_X86_64_PC8 = 15;
  public static final int R_X86_64_DTPMOD64 = 16;
  public static final int R_X86_64_DTPOFF64 = 17;
  public static final int R_X86_64_TPOFF64 = 18;
  public static final int R_X86_64_TLSGD = 19;
  public static final int R_X86_64_TLSLD = 20;
  public static final int R_X86_64_DTPOFF32 = 21;
  public static final int R_X86_64_GOTTPOFF = 22;
  public static final int R_X86_64_TPOFF32 = 23;
  public static final int R_X86_64_PC64 = 24;
  public static final int R_X86_64_GOTOFF64 = 25;
  public static final int R_X86_64_GOTPC32 = 26;
  public static final int R_X86_64_GOT64 = 27;
  public static final int R_X86_64_GOTPCREL64 = 28;
  public static final int R_X86_64_GOTPC64 = 29;
  public static final int R_X86_64_PLTOFF64 = 31;
  public static final int R_X86_64_SIZE32 = 32;
  public static final int R_X86_64_SIZE64 = 33;
  public static final int R_X86_64_GOTPC32_TLSDESC = 34;
  public static final int R_X86_64_TLSDESC_CALL = 35;
  public static final int R_X86_64_TLSDESC = 36;
  public static final int R_X86_64_IRELATIVE = 37;
  public static final int R_X86_64_GOTPCRELX = 41;
  public static final int R_X86_64_REX_GOTPCRELX = 42;

  public static final int R_AARCH64_ABS64 = 257;
  public static final int R_AARCH64_ABS32 = 258;
  public static final int R_AARCH64_ABS16 = 259;
  public static final int R_AARCH64_PREL64 = 260;
  public static final int R_AARCH64_PREL32 = 261;
  public static final int R_AARCH64_PREL16 = 262;
  public static final int R_AARCH64_MOVW_UABS_G0 = 263;
  public static final int R_AARCH64_MOVW_UABS_G0_NC = 264;
  public static final int R_AARCH64_MOVW_UABS_G1 = 265;
  public static final int R_AARCH64_MOVW_UABS_G1_NC = 266;
  public static final int R_AARCH64_MOVW_UABS_G2 = 267;
  public static final int R_AARCH64_MOVW_UABS_G2_NC = 268;
  public static final int R_AARCH64_MOVW_UABS_G3 = 269;
  public static final int R_AARCH64_LD_PREL_LO19 = 273;
  public static final int R_AARCH64_ADR_PREL_LO21 = 274;
  public static final int R_AARCH64_ADR_PREL_PG_HI21 = 275;
  public static final int R_AARCH64_ADR_PREL_PG_HI21_NC = 276;
  public static final int R_AARCH64_ADD_ABS_LO12_NC = 277;
  public static final int R_AARCH64_LDST8_ABS_LO12_NC = 278;
  public static final int R_AARCH64_TSTBR14 = 279;
  public static final int R_AARCH64_CONDBR19 = 280;
  public static final int R_AARCH64_JUMP26 = 282;
  public static final int R_AARCH64_CALL26 = 283;
  public static final int R_AARCH64_LDST16_ABS_LO12_NC = 284;
  public static final int R_AARCH64_LDST32_ABS_LO12_NC = 285;
  public static final int R_AARCH64_LDST64_ABS_LO12_NC = 286;
  public static final int R_AARCH64_LDST128_ABS_LO12_NC = 299;
  public static final int R_AARCH64_GOT_LD_PREL19 = 309;
  public static final int R_AARCH64_ADR_GOT_PAGE = 311;
  public static final int R_AARCH64_LD64_GOT_LO12_NC = 312;
  public static final int R_AARCH64_LD64_GOTPAGE_LO15 = 313;
  public static final int R_AARCH64_PLT32 = 314;
  public static final int R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21 = 541;
  public static final int R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC = 542;
  public static final int R_AARCH64_TLSLE_MOVW_TPREL_G2 = 544;
  public static final int R_AARCH64_TLSLE_MOVW_TPREL_G1 = 545;
  public static final int R_AARCH64_TLSLE_MOVW_TPREL_G1_NC = 546;
  public static final int R_AARCH64_TLSLE_MOVW_TPREL_G0_NC = 548;
  public static final int R_AARCH64_TLSLE_ADD_TPREL_HI12 = 549;
  public static final int R_AARCH64_TLSLE_ADD_TPREL_LO12 = 550;
  public static final int R_AARCH64_TLSLE_ADD_TPREL_LO12_NC = 551;
  public static final int R_AARCH64_TLSGD_ADR_PAGE21 = 513;
  public static final int R_AARCH64_TLSGD_ADD_LO12_NC = 514;
  public static final int R_AARCH64_TLSDESC_ADR_PAGE21 = 562;
  public static final int R_AARCH64_TLSDESC_LD64_LO12 = 563;
  public static final int R_AARCH64_TLSDESC_ADD_LO12 = 564;
  public static final int R_AARCH64_TLSDESC_CALL = 569;
  public static final int R_AARCH64_COPY = 1024;
  public static final int R_AARCH64_GLOB_DAT = 1025;
  public static final int R_AARCH64_JUMP_SLOT = 1026;
  public static final int R_AARCH64_RELATIVE = 1027;
  public static final int R_AARCH64_TLS_DTPMOD64 = 1028;
  public static final int R_AARCH64_TLS_DTPREL64 = 1029;
  public static final int R_AARCH64_TLS_TPREL64 = 1030;
  public static final int R_AARCH64_TLSDESC = 1031;
  public static final int R_AARCH64_IRELATIVE = 1032;

  private ElfRelocations() {}

  /** The ABI's name for a type, for messages. */
  public static String name(int type) {
    for (java.lang.reflect.Field constant : ElfRelocations.class.getFields()) {
      try {
        if (constant.getInt(null) == type) {
          return constant.getName();
        }
      } catch (IllegalAccessException impossible) {
        throw new LinkageError(constant.getName(), impossible);
      }
    }
    return "type " + type;
  }
}
