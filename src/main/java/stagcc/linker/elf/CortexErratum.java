package stagcc.linker.elf;

import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_EXECINSTR;
import static stagcc.object.elf.Elf.SHT_PROGBITS;

import java.util.ArrayList;
import java.util.List;
import stagcc.linker.common.ArmCode;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkerMessage;
import stagcc.object.ByteWriter;
import stagcc.object.Field;
import stagcc.object.LittleEndian;

/**
 * Works around erratum 843419 of the Cortex-A53, which may use a wrong address when an {@code adrp}
 * in the last two words of a page is followed by an access to memory, and then by one through its
 * result. Such an {@code adrp} moves to a veneer after all other code, where a branch follows it.
 */
final class CortexErratum {
  private static final int ADRP_MASK = 0x9f000000;
  private static final int ADRP = 0x90000000;
  private static final int ACCESS_MASK = 0x0a000000;
  private static final int ACCESS = 0x08000000;
  private static final int OFFSET_ACCESS_MASK = 0x3b000000;
  private static final int OFFSET_ACCESS = 0x39000000;
  private static final int BRANCH = 0x14000000;
  private static final int REGISTER_MASK = 0x1f;
  private static final int BASE_POSITION = 5;
  private static final int HIGH_PAGES_POSITION = 5;
  private static final int HIGH_PAGES_BITS = 19;
  private static final int LOW_PAGES_POSITION = 29;
  private static final int VENEER_SIZE = 2 * ArmCode.INSTRUCTION;

  private record Site(InputSection section, int offset) {}

  private final List<Site> sites = new ArrayList<>();
  private final InputSection veneers =
      InputSection.synthetic(
          "veneers", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, ArmCode.INSTRUCTION, 0);

  /** Finds the sequences, and makes room for their veneers, which moves no code. */
  void find(Layout layout) {
    List<OutputSection> code = layout.code();
    for (OutputSection output : code) {
      for (InputSection section : output.members) {
        for (int i = 0; i < section.relocationCount; i++) {
          int offset = (int) section.relocationOffset(i);
          if ((section.address + offset) % Field.PAGE >= Field.PAGE - 2 * ArmCode.INSTRUCTION
              && isAffected(section, offset)) {
            sites.add(new Site(section, offset));
          }
        }
      }
    }
    if (!sites.isEmpty()) {
      code.getLast().add(veneers.madeBy((long) sites.size() * VENEER_SIZE, ByteWriter::new));
      layout.assign();
    }
  }

  /** Rewrites an image whose relocations have been applied. */
  void patch(byte[] image, LinkContext context) {
    for (int i = 0; i < sites.size(); i++) {
      Site site = sites.get(i);
      int at = site.section.fileOffset() + site.offset;
      int word = LittleEndian.i32(image, at);
      long place = site.section.address + site.offset;
      long veneer = veneers.address + (long) i * VENEER_SIZE;
      if ((word & ADRP_MASK) != ADRP) {
        continue;
      } // It was part of a thread-local access, now relaxed.
      if (!Field.BRANCH_26.fits(veneer - place)) {
        throw context.stop(
            LinkerMessage.OUTPUT_TOO_LARGE,
            site.section.describe(site.offset)
                + " cannot reach its veneer for --fix-cortex-a53-843419");
      }
      int pages =
          word
                  << Integer.SIZE - HIGH_PAGES_POSITION - HIGH_PAGES_BITS
                  >> Integer.SIZE - HIGH_PAGES_BITS
                  << 2
              | word >> LOW_PAGES_POSITION & 3;
      LittleEndian.put32(image, at, Field.BRANCH_26.insert(BRANCH, veneer - place));
      LittleEndian.put32(
          image,
          veneers.fileOffset() + i * VENEER_SIZE,
          Field.ADRP.insert(word, Field.pageDistance(place + (long) pages * Field.PAGE, veneer)));
      LittleEndian.put32(
          image,
          veneers.fileOffset() + i * VENEER_SIZE + ArmCode.INSTRUCTION,
          Field.BRANCH_26.insert(BRANCH, place - veneer));
    }
  }

  private static boolean isAffected(InputSection section, int offset) {
    int first = word(section, offset, 0);
    return (first & ADRP_MASK) == ADRP
        && (word(section, offset, 1) & ACCESS_MASK) == ACCESS
        && (accessesThrough(word(section, offset, 2), first & REGISTER_MASK)
            || accessesThrough(word(section, offset, 3), first & REGISTER_MASK));
  }

  private static boolean accessesThrough(int word, int register) {
    return (word & OFFSET_ACCESS_MASK) == OFFSET_ACCESS
        && (word >> BASE_POSITION & REGISTER_MASK) == register;
  }

  private static int word(InputSection section, int offset, int index) {
    int at = offset + index * ArmCode.INSTRUCTION;
    return at + ArmCode.INSTRUCTION <= section.size
        ? LittleEndian.i32(section.bytes, section.start + at)
        : 0;
  }
}
