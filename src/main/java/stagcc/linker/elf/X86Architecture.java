package stagcc.linker.elf;

import static stagcc.object.elf.ElfRelocations.R_NONE;
import static stagcc.object.elf.ElfRelocations.R_X86_64_16;
import static stagcc.object.elf.ElfRelocations.R_X86_64_32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_32S;
import static stagcc.object.elf.ElfRelocations.R_X86_64_64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_8;
import static stagcc.object.elf.ElfRelocations.R_X86_64_COPY;
import static stagcc.object.elf.ElfRelocations.R_X86_64_DTPMOD64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_DTPOFF32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_DTPOFF64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_GLOB_DAT;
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
import static stagcc.object.elf.ElfRelocations.R_X86_64_IRELATIVE;
import static stagcc.object.elf.ElfRelocations.R_X86_64_JUMP_SLOT;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PC16;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PC32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PC64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PC8;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PLT32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_PLTOFF64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_RELATIVE;
import static stagcc.object.elf.ElfRelocations.R_X86_64_REX_GOTPCRELX;
import static stagcc.object.elf.ElfRelocations.R_X86_64_SIZE32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_SIZE64;
import static stagcc.object.elf.ElfRelocations.R_X86_64_TLSDESC;
import static stagcc.object.elf.ElfRelocations.R_X86_64_TLSDESC_CALL;
import static stagcc.object.elf.ElfRelocations.R_X86_64_TLSGD;
import static stagcc.object.elf.ElfRelocations.R_X86_64_TLSLD;
import static stagcc.object.elf.ElfRelocations.R_X86_64_TPOFF32;
import static stagcc.object.elf.ElfRelocations.R_X86_64_TPOFF64;

import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import stagcc.linker.elf.Recipe.Origin;
import stagcc.linker.elf.Recipe.Quantity;
import stagcc.object.ByteWriter;
import stagcc.object.DamagedFileException;
import stagcc.object.Field;
import stagcc.object.LittleEndian;

/**
 * x86-64, by its System V psABI. The code sequences for thread-locals are those of Drepper's "ELF
 * Handling For Thread-Local Storage".
 */
final class X86Architecture implements Architecture {
  static final X86Architecture INSTANCE = new X86Architecture();

  private static final int STUB_SIZE = 16;
  private static final Facts FACTS =
      new Facts(
          "/lib64/ld-linux-x86-64.so.2",
          Field.PAGE,
          STUB_SIZE,
          STUB_SIZE,
          new DynamicTypes(
              R_X86_64_64,
              R_X86_64_RELATIVE,
              R_X86_64_GLOB_DAT,
              R_X86_64_JUMP_SLOT,
              R_X86_64_COPY,
              R_X86_64_IRELATIVE,
              R_X86_64_DTPMOD64,
              R_X86_64_DTPOFF64,
              R_X86_64_TPOFF64,
              R_X86_64_TLSDESC));

  private static final int MOV_LOAD = 0x8b;
  private static final int ADD_LOAD = 0x03;
  private static final int LEA = 0x8d;
  private static final int MOV_IMMEDIATE = 0xc7;
  private static final int ADD_IMMEDIATE = 0x81;
  private static final int INDIRECT = 0xff;
  private static final int CALL = 0xe8;
  private static final int JUMP = 0xe9;
  private static final int PUSH = 0x68;
  private static final int NOP = 0x90;
  private static final int ADDRESS_SIZE = 0x67;
  private static final int MODRM_CALL_RIP = 0x15;
  private static final int MODRM_JUMP_RIP = 0x25;
  private static final int MODRM_PUSH_RIP = 0x35;
  private static final int MODRM_REGISTER = 0xc0;
  private static final int REX_W = 0x48;
  private static final int REX_R = 4;
  private static final int INDIRECT_JUMP_SIZE = 6;
  private static final int NOP_2 = 0x9066;
  private static final int NOP_4 = 0x00401f0f;

  /** {@code addq %rbx, %rax; call *%rax}, which end the large model's call. */
  private static final int LARGE_CALL_TAIL = 5;

  private static final byte[] LOAD_THREAD_POINTER = HexFormat.of().parseHex("64488b042500000000");
  private static final byte[] LEA_FROM_RAX = HexFormat.of().parseHex("488d80");
  private static final byte[] ADD_FROM_RIP = HexFormat.of().parseHex("480305");

  private static final Recipe.Book RECIPES =
      new Recipe.Book()
          .computing(Quantity.NOTHING, Origin.ZERO)
          .into(Field.NONE, R_NONE)
          .computing(Quantity.ADDRESS, Origin.ZERO)
          .into(Field.DATA_64, R_X86_64_64)
          .into(Field.UNSIGNED_32, R_X86_64_32)
          .into(Field.SIGNED_32, R_X86_64_32S)
          .into(Field.DATA_16, R_X86_64_16)
          .into(Field.DATA_8, R_X86_64_8)
          .computing(Quantity.ADDRESS, Origin.PLACE)
          .into(Field.DATA_64, R_X86_64_PC64)
          .into(Field.SIGNED_32, R_X86_64_PC32)
          .into(Field.DATA_16, R_X86_64_PC16)
          .into(Field.SIGNED_8, R_X86_64_PC8)
          .computing(Quantity.ADDRESS, Origin.TABLE)
          .into(Field.DATA_64, R_X86_64_GOTOFF64)
          .computing(Quantity.CALL, Origin.PLACE)
          .into(Field.SIGNED_32, R_X86_64_PLT32)
          .computing(Quantity.CALL, Origin.TABLE)
          .into(Field.DATA_64, R_X86_64_PLTOFF64)
          .computing(Quantity.SLOT, Origin.PLACE)
          .into(Field.SIGNED_32, R_X86_64_GOTPCREL, R_X86_64_GOTPCRELX, R_X86_64_REX_GOTPCRELX)
          .into(Field.DATA_64, R_X86_64_GOTPCREL64)
          .computing(Quantity.SLOT, Origin.TABLE)
          .into(Field.SIGNED_32, R_X86_64_GOT32)
          .into(Field.DATA_64, R_X86_64_GOT64)
          .computing(Quantity.TABLE, Origin.PLACE)
          .into(Field.SIGNED_32, R_X86_64_GOTPC32)
          .into(Field.DATA_64, R_X86_64_GOTPC64)
          .computing(Quantity.SIZE, Origin.ZERO)
          .into(Field.DATA_32, R_X86_64_SIZE32)
          .into(Field.DATA_64, R_X86_64_SIZE64)
          .computing(Quantity.THREAD_OFFSET, Origin.ZERO)
          .into(Field.SIGNED_32, R_X86_64_TPOFF32)
          .into(Field.DATA_64, R_X86_64_TPOFF64)
          .computing(Quantity.MODULE_OFFSET, Origin.ZERO)
          .into(Field.SIGNED_32, R_X86_64_DTPOFF32)
          .into(Field.DATA_64, R_X86_64_DTPOFF64)
          .computing(Quantity.THREAD_OFFSET_SLOT, Origin.PLACE)
          .into(Field.SIGNED_32, R_X86_64_GOTTPOFF)
          .computing(Quantity.MODULE_AND_OFFSET_SLOTS, Origin.PLACE)
          .into(Field.SIGNED_32, R_X86_64_TLSGD)
          .computing(Quantity.MODULE_SLOTS, Origin.PLACE)
          .into(Field.SIGNED_32, R_X86_64_TLSLD)
          .computing(Quantity.DESCRIPTOR_SLOTS, Origin.PLACE)
          .into(Field.SIGNED_32, R_X86_64_GOTPC32_TLSDESC)
          .into(Field.NONE, R_X86_64_TLSDESC_CALL);

  private X86Architecture() {}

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
    return LittleEndian.alignUp(image.address() + image.size(), image.alignment());
  }

  @Override
  public void writeStubHeader(ByteWriter out, long address, long slots) {
    out.u8(INDIRECT).u8(MODRM_PUSH_RIP).u32(slots + Long.BYTES - address - INDIRECT_JUMP_SIZE);
    out.u8(INDIRECT)
        .u8(MODRM_JUMP_RIP)
        .u32(slots + 2 * Long.BYTES - address - 2 * INDIRECT_JUMP_SIZE)
        .u32(NOP_4);
  }

  @Override
  public void writeStub(ByteWriter out, long address, long slot, int number, long header) {
    out.u8(INDIRECT)
        .u8(MODRM_JUMP_RIP)
        .u32(slot - address - INDIRECT_JUMP_SIZE)
        .u8(PUSH)
        .u32(number)
        .u8(JUMP)
        .u32(header - address - STUB_SIZE);
  }

  @Override
  public long unboundTarget(long stub, long header) {
    return stub + INDIRECT_JUMP_SIZE;
  }

  @Override
  public long absentCallDistance() {
    return 0;
  }

  @Override
  public boolean canSkipSlot(InputSection section, int index) {
    int type = section.relocationType(index);
    if ((type != R_X86_64_GOTPCRELX && type != R_X86_64_REX_GOTPCRELX)
        || section.relocationAddend(index) != -Integer.BYTES) {
      return false;
    }
    int opcode = byteBefore(section, index, 2);
    int modrm = byteBefore(section, index, 1);
    return opcode == MOV_LOAD
        || (opcode == INDIRECT && (modrm == MODRM_CALL_RIP || modrm == MODRM_JUMP_RIP));
  }

  @Override
  public void skipSlot(Site site) {
    byte[] image = site.image();
    int at = site.at();
    if (LittleEndian.u8(image, at - 2) == MOV_LOAD) {
      image[at - 2] = (byte) LEA;
    } else {
      boolean call = image[at - 1] == MODRM_CALL_RIP;
      image[at - 2] = (byte) (call ? ADDRESS_SIZE : NOP);
      image[at - 1] = (byte) (call ? CALL : JUMP);
    }
  }

  @Override
  public boolean canRelaxThreadAccess(InputSection section, int index) {
    int type = section.relocationType(index);
    if (relaxingDropsNext(type)) {
      long distance =
          index + 1 < section.relocationCount
              ? section.relocationOffset(index + 1) - section.relocationOffset(index)
              : 0;
      DamagedFileException.require(
          distance > Integer.BYTES
              && distance <= Long.BYTES
              && section.relocationOffset(index) >= 3,
          "a thread-local access is not followed by its call of __tls_get_addr");
    }
    return type != R_X86_64_GOTTPOFF
        || ((byteBefore(section, index, 3) & ~REX_R) == REX_W
            && (byteBefore(section, index, 2) == MOV_LOAD
                || byteBefore(section, index, 2) == ADD_LOAD));
  }

  @Override
  public boolean relaxingDropsNext(int type) {
    return type == R_X86_64_TLSGD || type == R_X86_64_TLSLD;
  }

  @Override
  public void toLocalExec(Site site, long threadOffset) {
    byte[] image = site.image();
    int at = site.at();
    long offset = threadOffset + site.section().relocationAddend(site.index()) + Integer.BYTES;
    switch (site.type()) {
      case R_X86_64_TLSGD ->
          replaceCall(
              site, new ByteWriter().bytes(LOAD_THREAD_POINTER).bytes(LEA_FROM_RAX).u32(offset));
      case R_X86_64_TLSLD -> replaceCall(site, new ByteWriter().bytes(LOAD_THREAD_POINTER));
      case R_X86_64_TLSDESC_CALL -> LittleEndian.put16(image, at, NOP_2);
      default -> {
        // The register moves from ModRM's reg field to its r/m field.
        image[at - 3] = (byte) (REX_W | (image[at - 3] & REX_R) >> 2);
        image[at - 2] = (byte) (image[at - 2] == ADD_LOAD ? ADD_IMMEDIATE : MOV_IMMEDIATE);
        image[at - 1] = (byte) (MODRM_REGISTER | image[at - 1] >> 3 & 7);
        LittleEndian.put32(image, at, (int) offset);
      }
    }
  }

  @Override
  public void toInitialExec(Site site, long slot) {
    switch (site.type()) {
      case R_X86_64_TLSGD -> {
        ByteWriter code = new ByteWriter().bytes(LOAD_THREAD_POINTER).bytes(ADD_FROM_RIP);
        replaceCall(
            site,
            code.u32(slot - (site.address() - leadingBytes(site) + code.size() + Integer.BYTES)));
      }
      case R_X86_64_TLSDESC_CALL -> LittleEndian.put16(site.image(), site.at(), NOP_2);
      default -> {
        site.image()[site.at() - 2] = (byte) MOV_LOAD;
        LittleEndian.put32(site.image(), site.at(), (int) (slot - site.address() - Integer.BYTES));
      }
    }
  }

  private static int byteBefore(InputSection section, int index, int distance) {
    long offset = section.relocationOffset(index) - distance;
    return offset < 0 ? 0 : LittleEndian.u8(section.bytes, section.start + (int) offset);
  }

  private static boolean isLargeModel(Site site) {
    return site.section().relocationType(site.index() + 1) == R_X86_64_PLTOFF64;
  }

  /**
   * The bytes of the {@code leaq} before its field; the general-dynamic one has a prefix as
   * padding.
   */
  private static int leadingBytes(Site site) {
    return site.type() == R_X86_64_TLSGD && !isLargeModel(site) ? 4 : 3;
  }

  /** Overwrites a {@code leaq} and the call of {@code __tls_get_addr} after it. */
  private static void replaceCall(Site site, ByteWriter code) {
    int start = site.at() - leadingBytes(site);
    long toCall =
        site.section().relocationOffset(site.index() + 1)
            - site.section().relocationOffset(site.index());
    int end =
        site.at()
            + (int) toCall
            + (isLargeModel(site) ? Long.BYTES + LARGE_CALL_TAIL : Integer.BYTES);
    Arrays.fill(site.image(), start, end, (byte) NOP);
    System.arraycopy(code.array(), 0, site.image(), start, code.size());
  }
}
