package stagcc.assembler.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static stagcc.object.macho.MachO.NAME_WIDTH;
import static stagcc.object.macho.MachO.S_16BYTE_LITERALS;
import static stagcc.object.macho.MachO.S_4BYTE_LITERALS;
import static stagcc.object.macho.MachO.S_8BYTE_LITERALS;
import static stagcc.object.macho.MachO.S_ATTR_DEBUG;
import static stagcc.object.macho.MachO.S_ATTR_LIVE_SUPPORT;
import static stagcc.object.macho.MachO.S_ATTR_NO_DEAD_STRIP;
import static stagcc.object.macho.MachO.S_ATTR_NO_TOC;
import static stagcc.object.macho.MachO.S_ATTR_PURE_INSTRUCTIONS;
import static stagcc.object.macho.MachO.S_ATTR_SOME_INSTRUCTIONS;
import static stagcc.object.macho.MachO.S_ATTR_STRIP_STATIC_SYMS;
import static stagcc.object.macho.MachO.S_COALESCED;
import static stagcc.object.macho.MachO.S_CSTRING_LITERALS;
import static stagcc.object.macho.MachO.S_INTERPOSING;
import static stagcc.object.macho.MachO.S_LITERAL_POINTERS;
import static stagcc.object.macho.MachO.S_MOD_INIT_FUNC_POINTERS;
import static stagcc.object.macho.MachO.S_MOD_TERM_FUNC_POINTERS;
import static stagcc.object.macho.MachO.S_REGULAR;
import static stagcc.object.macho.MachO.S_THREAD_LOCAL_REGULAR;
import static stagcc.object.macho.MachO.S_THREAD_LOCAL_VARIABLES;
import static stagcc.object.macho.MachO.S_THREAD_LOCAL_ZEROFILL;
import static stagcc.object.macho.MachO.S_ZEROFILL;

import java.util.Arrays;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Contents;
import stagcc.object.macho.MachO;

/**
 * The types and attributes of Mach-O sections, from a specifier such as {@code
 * __TEXT,__text,regular,pure_instructions}.
 */
public final class MachOSections {
  private static final int TYPE_FIELD = 2;
  private static final int ATTRIBUTE_FIELD = 3;

  private MachOSections() {}

  public static Contents.Header header(String specifier) {
    String[] fields =
        Arrays.stream(specifier.split(",", -1)).map(String::trim).toArray(String[]::new);
    if (fields.length < 2 || !isName(fields[0]) || !isName(fields[1])) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject(
          "a Mach-O section as 'segment,section', each of 1 to 16 characters, not '"
              + specifier
              + "'");
    }
    int flags = fields.length > TYPE_FIELD ? type(fields[TYPE_FIELD]) : S_REGULAR;
    for (String word :
        fields.length > ATTRIBUTE_FIELD
            ? fields[ATTRIBUTE_FIELD].split("\\+", -1)
            : new String[0]) {
      flags |= attribute(word.trim());
    }
    Contents.Role role =
        MachO.isZeroFill(flags)
            ? Contents.Role.ZEROS
            : (flags & S_ATTR_PURE_INSTRUCTIONS) != 0 ? Contents.Role.CODE : Contents.Role.DATA;
    return Contents.Header.plain(fields[0] + "," + fields[1], flags, 0, 0, role);
  }

  private static boolean isName(String name) {
    return !name.isEmpty() && name.getBytes(UTF_8).length <= NAME_WIDTH;
  }

  private static int type(String word) {
    return switch (word) {
      case "regular" -> S_REGULAR;
      case "zerofill" -> S_ZEROFILL;
      case "cstring_literals" -> S_CSTRING_LITERALS;
      case "4byte_literals" -> S_4BYTE_LITERALS;
      case "8byte_literals" -> S_8BYTE_LITERALS;
      case "16byte_literals" -> S_16BYTE_LITERALS;
      case "literal_pointers" -> S_LITERAL_POINTERS;
      case "mod_init_funcs" -> S_MOD_INIT_FUNC_POINTERS;
      case "mod_term_funcs" -> S_MOD_TERM_FUNC_POINTERS;
      case "coalesced" -> S_COALESCED;
      case "interposing" -> S_INTERPOSING;
      case "thread_local_regular" -> S_THREAD_LOCAL_REGULAR;
      case "thread_local_zerofill" -> S_THREAD_LOCAL_ZEROFILL;
      case "thread_local_variables" -> S_THREAD_LOCAL_VARIABLES;
      default -> throw AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject("section type", word);
    };
  }

  private static int attribute(String word) {
    return switch (word) {
      case "none" -> 0;
      case "pure_instructions" -> S_ATTR_PURE_INSTRUCTIONS | S_ATTR_SOME_INSTRUCTIONS;
      case "no_toc" -> S_ATTR_NO_TOC;
      case "strip_static_syms" -> S_ATTR_STRIP_STATIC_SYMS;
      case "no_dead_strip" -> S_ATTR_NO_DEAD_STRIP;
      case "live_support" -> S_ATTR_LIVE_SUPPORT;
      case "debug" -> S_ATTR_DEBUG;
      default -> throw AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject("section attribute", word);
    };
  }
}
