package stagcc.linker.elf;

import static stagcc.object.elf.Elf.NT_GNU_BUILD_ID;
import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHT_NOTE;

import java.util.HexFormat;
import java.util.List;
import stagcc.linker.common.Digests;
import stagcc.object.ByteWriter;

/** The note by which debuggers match a program with its debug information. */
final class BuildId {
  private static final int SHA_1_SIZE = 20;
  private static final int MD5_SIZE = 16;

  private final String style;
  private final InputSection note =
      InputSection.synthetic(".note.gnu.build-id", SHT_NOTE, SHF_ALLOC, Integer.BYTES, 0);
  private final int headerSize;

  BuildId(String style) {
    this.style = style;
    byte[] id =
        isGiven()
            ? HexFormat.of().parseHex(style.substring("0x".length()))
            : new byte[style.equals("MD5") ? MD5_SIZE : SHA_1_SIZE];
    ByteWriter out =
        new ByteWriter().u32("GNU".length() + 1L).u32(id.length).u32(NT_GNU_BUILD_ID).string("GNU");
    headerSize = out.size();
    note.holding(out.bytes(id).align(Integer.BYTES));
  }

  List<InputSection> sections() {
    return style.isEmpty() ? List.of() : List.of(note);
  }

  /** Hashes a finished image into its note. */
  void stamp(byte[] image) {
    if (!style.isEmpty() && !isGiven()) {
      byte[] id = Digests.identity(style, image);
      System.arraycopy(id, 0, image, note.fileOffset() + headerSize, id.length);
    }
  }

  private boolean isGiven() {
    return style.startsWith("0x");
  }
}
