package stagcc.assembler.format;

import static stagcc.object.elf.ElfRelocations.R_AARCH64_ABS16;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_ABS32;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_ABS64;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_ADD_ABS_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_ADR_GOT_PAGE;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_ADR_PREL_LO21;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_ADR_PREL_PG_HI21;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_CALL26;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_GOT_LD_PREL19;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_JUMP26;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LD64_GOTPAGE_LO15;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LD64_GOT_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LDST128_ABS_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LDST16_ABS_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LDST32_ABS_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LDST64_ABS_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LDST8_ABS_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LD_PREL_LO19;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_MOVW_UABS_G0_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_MOVW_UABS_G1_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_MOVW_UABS_G2_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_MOVW_UABS_G3;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_PREL16;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_PREL32;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_PREL64;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSDESC_ADD_LO12;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSDESC_ADR_PAGE21;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSDESC_CALL;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSDESC_LD64_LO12;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSGD_ADD_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSGD_ADR_PAGE21;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSLE_ADD_TPREL_HI12;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSLE_ADD_TPREL_LO12;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSLE_ADD_TPREL_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_NONE;
import static stagcc.object.elf.ElfRelocations.R_X86_64_16;
import static stagcc.object.elf.ElfRelocations.R_X86_64_32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_32S;
import static stagcc.object.elf.ElfRelocations.R_X86_64_64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_8;
import static stagcc.object.elf.ElfRelocations.R_X86_64_DTPOFF32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_DTPOFF64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_GOT32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_GOT64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_GOTOFF64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_GOTPC32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_GOTPC32_TLSDESC;
import static stagcc.object.elf.ElfRelocations.R_X86_64_GOTPC64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_GOTPCREL;
import static stagcc.object.elf.ElfRelocations.R_X86_64_GOTPCREL64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_GOTPCRELX;
import static stagcc.object.elf.ElfRelocations.R_X86_64_GOTTPOFF;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PC16;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PC32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PC64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PC8;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PLT32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PLTOFF64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_REX_GOTPCRELX;
import static stagcc.object.elf.ElfRelocations.R_X86_64_SIZE32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_SIZE64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_TLSDESC_CALL;
import static stagcc.object.elf.ElfRelocations.R_X86_64_TLSGD;
import static stagcc.object.elf.ElfRelocations.R_X86_64_TLSLD;
import static stagcc.object.elf.ElfRelocations.R_X86_64_TPOFF32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_TPOFF64;

import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Rejection;
import stagcc.assembler.unit.Use;
import stagcc.ir.asm.Modifier;
import stagcc.target.Target;

/** Picks the ELF relocation for a use of a symbol. */
final class ElfRelocationChoice {
  private ElfRelocationChoice() {}

  /**
   * The type, or a {@link Rejection} if there is none.
   *
   * @param relative whether a datum holds a distance from itself
   * @param tableBase whether the symbol is {@code _GLOBAL_OFFSET_TABLE_}
   */
  static int choose(
      Target.Cpu cpu, Use use, Modifier modifier, boolean relative, boolean tableBase) {
    int type =
        switch (cpu) {
          case X86_64 ->
              relative || use.isRelative()
                  ? x86Relative(use, modifier, tableBase)
                  : x86Absolute(use, modifier);
          case AARCH64 -> relative ? armRelativeDatum(use, modifier) : arm(use, modifier);
        };
    if (type == R_NONE) {
      throw AssemblerMessage.NOT_RELOCATABLE.reject();
    }
    return type;
  }

  private static int x86Relative(Use use, Modifier modifier, boolean tableBase) {
    if (use.field().size() != Integer.BYTES) {
      return modifier != Modifier.NONE
          ? R_NONE
          : bySize(
              use,
              R_X86_64_PC8,
              R_X86_64_PC16,
              R_NONE,
              tableBase ? R_X86_64_GOTPC64 : R_X86_64_PC64);
    }
    return switch (modifier) {
      case NONE ->
          tableBase ? R_X86_64_GOTPC32 : use == Use.BRANCH_32 ? R_X86_64_PLT32 : R_X86_64_PC32;
      case PLT -> R_X86_64_PLT32;
      case GOT ->
          switch (use) {
            case RIP_RELAXABLE -> R_X86_64_GOTPCRELX;
            case RIP_RELAXABLE_REX, RIP_LOAD -> R_X86_64_REX_GOTPCRELX;
            default -> R_X86_64_GOTPCREL;
          };
      case TLS_GENERAL_DYNAMIC -> R_X86_64_TLSGD;
      case TLS_LOCAL_DYNAMIC -> R_X86_64_TLSLD;
      case TLS_INITIAL_EXEC -> R_X86_64_GOTTPOFF;
      case TLS_DESCRIPTOR -> R_X86_64_GOTPC32_TLSDESC;
      default -> R_NONE;
    };
  }

  private static int x86Absolute(Use use, Modifier modifier) {
    return switch (modifier) {
      case NONE ->
          bySize(
              use,
              R_X86_64_8,
              R_X86_64_16,
              use == Use.DATA_32 ? R_X86_64_32 : R_X86_64_32S,
              R_X86_64_64);
      case PLT -> bySize(use, R_NONE, R_NONE, R_X86_64_PLT32, R_NONE);
      case GOT -> bySize(use, R_NONE, R_NONE, R_X86_64_GOTPCREL, R_X86_64_GOTPCREL64);
      case GOT_OFFSET -> bySize(use, R_NONE, R_NONE, R_NONE, R_X86_64_GOTOFF64);
      case GOT_SLOT_OFFSET -> bySize(use, R_NONE, R_NONE, R_X86_64_GOT32, R_X86_64_GOT64);
      case PLT_OFFSET -> bySize(use, R_NONE, R_NONE, R_NONE, R_X86_64_PLTOFF64);
      case TLS_DESCRIPTOR_CALL -> only(use, Use.TLS_DESCRIPTOR_CALL, R_X86_64_TLSDESC_CALL);
      case SIZE -> bySize(use, R_NONE, R_NONE, R_X86_64_SIZE32, R_X86_64_SIZE64);
      case TLS_MODULE_OFFSET -> bySize(use, R_NONE, R_NONE, R_X86_64_DTPOFF32, R_X86_64_DTPOFF64);
      case TLS_LOCAL_EXEC -> bySize(use, R_NONE, R_NONE, R_X86_64_TPOFF32, R_X86_64_TPOFF64);
      default -> R_NONE;
    };
  }

  private static int armRelativeDatum(Use use, Modifier modifier) {
    return modifier != Modifier.NONE || use.compareTo(Use.DATA_64) > 0
        ? R_NONE
        : bySize(use, R_NONE, R_AARCH64_PREL16, R_AARCH64_PREL32, R_AARCH64_PREL64);
  }

  private static int arm(Use use, Modifier modifier) {
    return switch (modifier) {
      case NONE, PLT, PAGE -> armPlain(use);
      case PAGE_OFFSET ->
          switch (use) {
            case ADD_12 -> R_AARCH64_ADD_ABS_LO12_NC;
            case ACCESS_1 -> R_AARCH64_LDST8_ABS_LO12_NC;
            case ACCESS_2 -> R_AARCH64_LDST16_ABS_LO12_NC;
            case ACCESS_4 -> R_AARCH64_LDST32_ABS_LO12_NC;
            case ACCESS_8 -> R_AARCH64_LDST64_ABS_LO12_NC;
            case ACCESS_16 -> R_AARCH64_LDST128_ABS_LO12_NC;
            default -> R_NONE;
          };
      case GOT_PAGE ->
          use == Use.LITERAL_19
              ? R_AARCH64_GOT_LD_PREL19
              : only(use, Use.ADRP, R_AARCH64_ADR_GOT_PAGE);
      case GOT_PAGE_OFFSET -> only(use, Use.ACCESS_8, R_AARCH64_LD64_GOT_LO12_NC);
      case GOT_SLOT_OFFSET -> only(use, Use.ACCESS_8, R_AARCH64_LD64_GOTPAGE_LO15);
      case ABSOLUTE_0 -> only(use, Use.MOVE_16, R_AARCH64_MOVW_UABS_G0_NC);
      case ABSOLUTE_1 -> only(use, Use.MOVE_16, R_AARCH64_MOVW_UABS_G1_NC);
      case ABSOLUTE_2 -> only(use, Use.MOVE_16, R_AARCH64_MOVW_UABS_G2_NC);
      case ABSOLUTE_3 -> only(use, Use.MOVE_16, R_AARCH64_MOVW_UABS_G3);
      case TLS_GENERAL_DYNAMIC_PAGE -> only(use, Use.ADRP, R_AARCH64_TLSGD_ADR_PAGE21);
      case TLS_GENERAL_DYNAMIC_PAGE_OFFSET -> only(use, Use.ADD_12, R_AARCH64_TLSGD_ADD_LO12_NC);
      case TLS_INITIAL_EXEC_PAGE -> only(use, Use.ADRP, R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21);
      case TLS_INITIAL_EXEC_PAGE_OFFSET ->
          only(use, Use.ACCESS_8, R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC);
      case TLS_LOCAL_EXEC -> only(use, Use.ADD_12, R_AARCH64_TLSLE_ADD_TPREL_LO12);
      case TLS_LOCAL_EXEC_HIGH -> only(use, Use.ADD_12, R_AARCH64_TLSLE_ADD_TPREL_HI12);
      case TLS_LOCAL_EXEC_LOW -> only(use, Use.ADD_12, R_AARCH64_TLSLE_ADD_TPREL_LO12_NC);
      case TLS_DESCRIPTOR_PAGE -> only(use, Use.ADRP, R_AARCH64_TLSDESC_ADR_PAGE21);
      case TLS_DESCRIPTOR_PAGE_OFFSET ->
          use == Use.ADD_12
              ? R_AARCH64_TLSDESC_ADD_LO12
              : only(use, Use.ACCESS_8, R_AARCH64_TLSDESC_LD64_LO12);
      default -> R_NONE;
    };
  }

  private static int armPlain(Use use) {
    return switch (use) {
      case DATA_16 -> R_AARCH64_ABS16;
      case DATA_32 -> R_AARCH64_ABS32;
      case DATA_64 -> R_AARCH64_ABS64;
      case CALL_26 -> R_AARCH64_CALL26;
      case JUMP_26 -> R_AARCH64_JUMP26;
      case LITERAL_19 -> R_AARCH64_LD_PREL_LO19;
      case ADR -> R_AARCH64_ADR_PREL_LO21;
      case ADRP -> R_AARCH64_ADR_PREL_PG_HI21;
      case TLS_DESCRIPTOR_CALL -> R_AARCH64_TLSDESC_CALL;
      default -> R_NONE;
    };
  }

  private static int only(Use use, Use wanted, int type) {
    return use == wanted ? type : R_NONE;
  }

  private static int bySize(Use use, int one, int two, int four, int eight) {
    return switch (use.field().size()) {
      case Byte.BYTES -> one;
      case Short.BYTES -> two;
      case Integer.BYTES -> four;
      default -> eight;
    };
  }
}
