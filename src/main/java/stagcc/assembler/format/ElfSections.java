package stagcc.assembler.format;

import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_EXCLUDE;
import static stagcc.object.elf.Elf.SHF_EXECINSTR;
import static stagcc.object.elf.Elf.SHF_GNU_RETAIN;
import static stagcc.object.elf.Elf.SHF_GROUP;
import static stagcc.object.elf.Elf.SHF_LINK_ORDER;
import static stagcc.object.elf.Elf.SHF_MERGE;
import static stagcc.object.elf.Elf.SHF_STRINGS;
import static stagcc.object.elf.Elf.SHF_TLS;
import static stagcc.object.elf.Elf.SHF_WRITE;
import static stagcc.object.elf.Elf.SHF_X86_64_LARGE;
import static stagcc.object.elf.Elf.SHT_FINI_ARRAY;
import static stagcc.object.elf.Elf.SHT_INIT_ARRAY;
import static stagcc.object.elf.Elf.SHT_NOBITS;
import static stagcc.object.elf.Elf.SHT_NOTE;
import static stagcc.object.elf.Elf.SHT_PREINIT_ARRAY;
import static stagcc.object.elf.Elf.SHT_PROGBITS;
import static stagcc.object.elf.Elf.SHT_X86_64_UNWIND;

import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Contents;

/**
 * The types and flags of ELF sections, from the words of a {@code .section} directive or from their
 * names.
 */
public final class ElfSections {
  private static final String FLAG_LETTERS = "waxMSGToeRl";
  private static final long[] FLAGS = {
    SHF_WRITE,
    SHF_ALLOC,
    SHF_EXECINSTR,
    SHF_MERGE,
    SHF_STRINGS,
    SHF_GROUP,
    SHF_TLS,
    SHF_LINK_ORDER,
    SHF_EXCLUDE,
    SHF_GNU_RETAIN,
    SHF_X86_64_LARGE
  };

  private ElfSections() {}

  /**
   * The header of a section outside any group.
   *
   * @param letters flags such as {@code "ax"}, which add to those that a well-known name implies
   * @param typeName a word such as {@code progbits}; empty for the type that the name implies
   */
  public static Contents.Header header(
      String name, String letters, String typeName, long entrySize) {
    String family = name.indexOf('.', 1) < 0 ? name : name.substring(0, name.indexOf('.', 1));
    long flags = flags(letters + impliedLetters(family));
    int type = typeName.isEmpty() ? impliedType(family, name) : type(typeName);
    boolean array = type == SHT_INIT_ARRAY || type == SHT_FINI_ARRAY || type == SHT_PREINIT_ARRAY;
    Contents.Role role =
        type == SHT_NOBITS
            ? Contents.Role.ZEROS
            : (flags & SHF_EXECINSTR) != 0 ? Contents.Role.CODE : Contents.Role.DATA;
    return Contents.Header.plain(name, type, flags, array ? Long.BYTES : entrySize, role);
  }

  private static long flags(String letters) {
    long flags = 0;
    for (int i = 0; i < letters.length(); i++) {
      int index = FLAG_LETTERS.indexOf(letters.charAt(i));
      if (index < 0) {
        throw AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject("section flag", letters.charAt(i));
      }
      flags |= FLAGS[index];
    }
    return flags;
  }

  private static String impliedLetters(String family) {
    return switch (family) {
      case ".text", ".init", ".fini" -> "ax";
      case ".data", ".bss", ".init_array", ".fini_array", ".preinit_array", ".ctors", ".dtors" ->
          "aw";
      case ".rodata" -> "a";
      case ".tdata", ".tbss" -> "awT";
      default -> "";
    };
  }

  private static int impliedType(String family, String name) {
    return switch (family) {
      case ".bss", ".tbss" -> SHT_NOBITS;
      case ".init_array", ".fini_array", ".preinit_array" -> type(family.substring(1));
      case ".note" -> name.equals(".note.GNU-stack") ? SHT_PROGBITS : SHT_NOTE;
      default -> SHT_PROGBITS;
    };
  }

  private static int type(String word) {
    return switch (word) {
      case "progbits" -> SHT_PROGBITS;
      case "nobits" -> SHT_NOBITS;
      case "note" -> SHT_NOTE;
      case "init_array" -> SHT_INIT_ARRAY;
      case "fini_array" -> SHT_FINI_ARRAY;
      case "preinit_array" -> SHT_PREINIT_ARRAY;
      case "unwind" -> SHT_X86_64_UNWIND;
      default -> throw AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject("section type", word);
    };
  }
}
