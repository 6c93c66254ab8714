package stagcc.linker.elf;

import static stagcc.object.elf.ElfRelocations.R_AARCH64_ABS16;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_ABS32;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_ABS64;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_ADD_ABS_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_ADR_GOT_PAGE;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_ADR_PREL_LO21;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_ADR_PREL_PG_HI21;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_ADR_PREL_PG_HI21_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_CALL26;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_CONDBR19;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_COPY;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_GLOB_DAT;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_GOT_LD_PREL19;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_IRELATIVE;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_JUMP26;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_JUMP_SLOT;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LD64_GOTPAGE_LO15;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LD64_GOT_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LDST128_ABS_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LDST16_ABS_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LDST32_ABS_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LDST64_ABS_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LDST8_ABS_LO12_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_LD_PREL_LO19;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_MOVW_UABS_G0;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_MOVW_UABS_G0_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_MOVW_UABS_G1;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_MOVW_UABS_G1_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_MOVW_UABS_G2;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_MOVW_UABS_G2_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_MOVW_UABS_G3;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_PLT32;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_PREL16;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_PREL32;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_PREL64;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_RELATIVE;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSDESC;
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
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSLE_MOVW_TPREL_G0_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSLE_MOVW_TPREL_G1;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSLE_MOVW_TPREL_G1_NC;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLSLE_MOVW_TPREL_G2;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLS_DTPMOD64;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLS_DTPREL64;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TLS_TPREL64;
import static stagcc.object.elf.ElfRelocations.R_AARCH64_TSTBR14;
import static stagcc.object.elf.ElfRelocations.R_NONE;

import org.jspecify.annotations.Nullable;
import stagcc.linker.common.ArmCode;
import stagcc.linker.elf.Recipe.Origin;
import stagcc.linker.elf.Recipe.Quantity;
import stagcc.object.ByteWriter;
import stagcc.object.Field;
import stagcc.object.LittleEndian;

/** arm64, by "ELF for the Arm 64-bit Architecture" and its System V ABI. */
final class ArmArchitecture implements Architecture {
  static final ArmArchitecture INSTANCE = new ArmArchitecture();

  private static final int STUB_SIZE = 16;
  private static final int THREAD_CONTROL_BLOCK_SIZE = 16;
  private static final Facts FACTS =
      new Facts(
          "/lib/ld-linux-aarch64.so.1",
          1 << 16,
          2 * STUB_SIZE,
          STUB_SIZE,
          new DynamicTypes(
              R_AARCH64_ABS64,
              R_AARCH64_RELATIVE,
              R_AARCH64_GLOB_DAT,
              R_AARCH64_JUMP_SLOT,
              R_AARCH64_COPY,
              R_AARCH64_IRELATIVE,
              R_AARCH64_TLS_DTPMOD64,
              R_AARCH64_TLS_DTPREL64,
              R_AARCH64_TLS_TPREL64,
              R_AARCH64_TLSDESC));

  private static final int PUSH_X16_X30 = 0xa9bf7bf0;
  private static final int MOVZ_SHIFTED_16 = 0xd2a00000;
  private static final int MOVK = 0xf2800000;
  private static final int ADRP_X0 = 0x90000000;
  private static final int LDR_X0_X0 = 0xf9400000;

  private static final Recipe.Book RECIPES =
      new Recipe.Book()
          .computing(Quantity.NOTHING, Origin.ZERO)
          .into(Field.NONE, R_NONE)
          .computing(Quantity.ADDRESS, Origin.ZERO)
          .into(Field.DATA_64, R_AARCH64_ABS64)
          .into(Field.DATA_32, R_AARCH64_ABS32)
          .into(Field.DATA_16, R_AARCH64_ABS16)
          .into(Field.MOVE_0, R_AARCH64_MOVW_UABS_G0, R_AARCH64_MOVW_UABS_G0_NC)
          .into(Field.MOVE_1, R_AARCH64_MOVW_UABS_G1, R_AARCH64_MOVW_UABS_G1_NC)
          .into(Field.MOVE_2, R_AARCH64_MOVW_UABS_G2, R_AARCH64_MOVW_UABS_G2_NC)
          .into(Field.MOVE_3, R_AARCH64_MOVW_UABS_G3)
          .computing(Quantity.ADDRESS, Origin.PLACE)
          .into(Field.DATA_64, R_AARCH64_PREL64)
          .into(Field.DATA_32, R_AARCH64_PREL32)
          .into(Field.DATA_16, R_AARCH64_PREL16)
          .into(Field.BRANCH_19, R_AARCH64_LD_PREL_LO19)
          .into(Field.ADR, R_AARCH64_ADR_PREL_LO21)
          .computing(Quantity.ADDRESS, Origin.PAGE)
          .into(Field.ADRP, R_AARCH64_ADR_PREL_PG_HI21, R_AARCH64_ADR_PREL_PG_HI21_NC)
          .computing(Quantity.ADDRESS, Origin.OWN_PAGE)
          .into(Field.LOW_12, R_AARCH64_ADD_ABS_LO12_NC, R_AARCH64_LDST8_ABS_LO12_NC)
          .into(Field.LOW_12_BY_2, R_AARCH64_LDST16_ABS_LO12_NC)
          .into(Field.LOW_12_BY_4, R_AARCH64_LDST32_ABS_LO12_NC)
          .into(Field.LOW_12_BY_8, R_AARCH64_LDST64_ABS_LO12_NC)
          .into(Field.LOW_12_BY_16, R_AARCH64_LDST128_ABS_LO12_NC)
          .computing(Quantity.CALL, Origin.PLACE)
          .into(Field.BRANCH_26, R_AARCH64_CALL26, R_AARCH64_JUMP26)
          .into(Field.BRANCH_19, R_AARCH64_CONDBR19)
          .into(Field.BRANCH_14, R_AARCH64_TSTBR14)
          .into(Field.SIGNED_32, R_AARCH64_PLT32)
          .computing(Quantity.SLOT, Origin.PLACE)
          .into(Field.BRANCH_19, R_AARCH64_GOT_LD_PREL19)
          .computing(Quantity.SLOT, Origin.PAGE)
          .into(Field.ADRP, R_AARCH64_ADR_GOT_PAGE)
          .computing(Quantity.SLOT, Origin.OWN_PAGE)
          .into(Field.LOW_12_BY_8, R_AARCH64_LD64_GOT_LO12_NC)
          .computing(Quantity.SLOT, Origin.TABLE_PAGE)
          .into(Field.UNSIGNED_12_BY_8, R_AARCH64_LD64_GOTPAGE_LO15)
          .computing(Quantity.THREAD_OFFSET, Origin.ZERO)
          .into(Field.HIGH_12, R_AARCH64_TLSLE_ADD_TPREL_HI12)
          .into(Field.UNSIGNED_12, R_AARCH64_TLSLE_ADD_TPREL_LO12)
          .into(Field.LOW_12, R_AARCH64_TLSLE_ADD_TPREL_LO12_NC)
          .into(Field.MOVE_0, R_AARCH64_TLSLE_MOVW_TPREL_G0_NC)
          .into(Field.MOVE_1, R_AARCH64_TLSLE_MOVW_TPREL_G1, R_AARCH64_TLSLE_MOVW_TPREL_G1_NC)
          .into(Field.MOVE_2, R_AARCH64_TLSLE_MOVW_TPREL_G2)
          .computing(Quantity.MODULE_OFFSET, Origin.ZERO)
          .into(Field.DATA_64, R_AARCH64_TLS_DTPREL64)
          .computing(Quantity.THREAD_OFFSET_SLOT, Origin.PAGE)
          .into(Field.ADRP, R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21)
          .computing(Quantity.THREAD_OFFSET_SLOT, Origin.OWN_PAGE)
          .into(Field.LOW_12_BY_8, R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC)
          .computing(Quantity.MODULE_AND_OFFSET_SLOTS, Origin.PAGE)
          .into(Field.ADRP, R_AARCH64_TLSGD_ADR_PAGE21)
          .computing(Quantity.MODULE_AND_OFFSET_SLOTS, Origin.OWN_PAGE)
          .into(Field.LOW_12, R_AARCH64_TLSGD_ADD_LO12_NC)
          .computing(Quantity.DESCRIPTOR_SLOTS, Origin.PAGE)
          .into(Field.ADRP, R_AARCH64_TLSDESC_ADR_PAGE21)
          .computing(Quantity.DESCRIPTOR_SLOTS, Origin.OWN_PAGE)
          .into(Field.LOW_12_BY_8, R_AARCH64_TLSDESC_LD64_LO12)
          .into(Field.LOW_12, R_AARCH64_TLSDESC_ADD_LO12)
          .into(Field.NONE, R_AARCH64_TLSDESC_CALL);

  private ArmArchitecture() {}

  @Override
  public Facts facts() {
    return FACTS;
  }

  @Override
  public @Nullable Recipe recipe(int type) {
    return RECIPES.get(type);
  }

  @Override
  public long threadPointer(Layout.Segment image) {
    return image.address() - LittleEndian.alignUp(THREAD_CONTROL_BLOCK_SIZE, image.alignment());
  }

  @Override
  public void writeStubHeader(ByteWriter out, long address, long slots) {
    writeStub(
        out.u32(PUSH_X16_X30), address + ArmCode.INSTRUCTION, slots + 2 * Long.BYTES, 0, address);
    out.u32(ArmCode.NOP).u32(ArmCode.NOP).u32(ArmCode.NOP);
  }

  @Override
  public void writeStub(ByteWriter out, long address, long slot, int number, long header) {
    out.u32(Field.ADRP.insert(ArmCode.ADRP_X16, Field.pageDistance(slot, address)))
        .u32(Field.LOW_12_BY_8.insert(ArmCode.LDR_X17_X16, slot));
    out.u32(Field.LOW_12.insert(ArmCode.ADD_X16_X16, slot)).u32(ArmCode.BR_X17);
  }

  @Override
  public long unboundTarget(long stub, long header) {
    return header;
  }

  @Override
  public long absentCallDistance() {
    return ArmCode.INSTRUCTION;
  }

  /** The two instructions of a load need not be neighbours, so none is rewritten. */
  @Override
  public boolean canSkipSlot(InputSection section, int index) {
    return false;
  }

  @Override
  public void skipSlot(Site site) {
    throw new IllegalStateException("no load skips its slot");
  }

  /**
   * An initial-exec pair may use two registers, so it keeps its slot, which then holds a constant.
   */
  @Override
  public boolean canRelaxThreadAccess(InputSection section, int index) {
    return section.relocationType(index) >= R_AARCH64_TLSDESC_ADR_PAGE21;
  }

  @Override
  public boolean relaxingDropsNext(int type) {
    return false;
  }

  @Override
  public void toLocalExec(Site site, long threadOffset) {
    long offset = threadOffset + site.section().relocationAddend(site.index());
    replaceDescriptor(
        site, Field.MOVE_1.insert(MOVZ_SHIFTED_16, offset), Field.MOVE_0.insert(MOVK, offset));
  }

  @Override
  public void toInitialExec(Site site, long slot) {
    replaceDescriptor(
        site,
        Field.ADRP.insert(ADRP_X0, Field.pageDistance(slot, site.address())),
        Field.LOW_12_BY_8.insert(LDR_X0_X0, slot));
  }

  /** Of the four instructions that call a descriptor, two are enough to put the offset in x0. */
  private static void replaceDescriptor(Site site, int first, int second) {
    int type = site.type();
    LittleEndian.put32(
        site.image(),
        site.at(),
        type == R_AARCH64_TLSDESC_ADR_PAGE21
            ? first
            : type == R_AARCH64_TLSDESC_LD64_LO12 ? second : ArmCode.NOP);
  }
}
