package stagcc.linker.macho;

import static stagcc.object.Dwarf.DW_AT_COMP_DIR;
import static stagcc.object.Dwarf.DW_AT_NAME;
import static stagcc.object.Dwarf.DW_FORM_ADDR;
import static stagcc.object.Dwarf.DW_FORM_DATA1;
import static stagcc.object.Dwarf.DW_FORM_DATA2;
import static stagcc.object.Dwarf.DW_FORM_DATA4;
import static stagcc.object.Dwarf.DW_FORM_DATA8;
import static stagcc.object.Dwarf.DW_FORM_FLAG;
import static stagcc.object.Dwarf.DW_FORM_FLAG_PRESENT;
import static stagcc.object.Dwarf.DW_FORM_LINE_STRP;
import static stagcc.object.Dwarf.DW_FORM_SEC_OFFSET;
import static stagcc.object.Dwarf.DW_FORM_STRING;
import static stagcc.object.Dwarf.DW_FORM_STRP;
import static stagcc.object.Dwarf.DW_FORM_UDATA;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.object.ByteReader;
import stagcc.object.DamagedFileException;

/** Finds the source file that an object was compiled from, in the first entry of its DWARF. */
final class UnitName {
  private static final int FIRST_VERSION_WITH_UNIT_TYPE = 5;

  private UnitName() {}

  /** The object's own name, if the entry has a form that is not read here. */
  static String of(AtomizedObject object) {
    ByteReader info = reader(object, "__debug_info");
    ByteReader abbreviation = reader(object, "__debug_abbrev");
    info.skip(Integer.BYTES); // the length
    info.skip(info.u16() >= FIRST_VERSION_WITH_UNIT_TYPE ? 2 + Integer.BYTES : Integer.BYTES + 1);
    if (info.uleb128() != abbreviation.uleb128()) {
      return object.name;
    }
    abbreviation.uleb128(); // the tag
    abbreviation.skip(1); // whether it has children
    Map<Long, String> texts = new HashMap<>();
    for (long attribute = abbreviation.uleb128();
        attribute != 0;
        attribute = abbreviation.uleb128()) {
      String text = read((int) abbreviation.uleb128(), info, object);
      if (text == null) {
        break;
      }
      texts.put(attribute, text);
    }
    String name = texts.getOrDefault((long) DW_AT_NAME, object.name);
    return name.startsWith("/")
        ? name
        : texts.getOrDefault((long) DW_AT_COMP_DIR, ".") + "/" + name;
  }

  private static ByteReader reader(AtomizedObject object, String section) {
    return new ByteReader(
        object.file.bytes(),
        object
            .find(section)
            .orElseThrow(() -> new DamagedFileException("it lacks " + section))
            .offset());
  }

  /** The text of an attribute; empty for a number; null for an unknown form. */
  private static @Nullable String read(int form, ByteReader info, AtomizedObject object) {
    switch (form) {
      case DW_FORM_STRING -> {
        return info.string();
      }
      case DW_FORM_STRP, DW_FORM_LINE_STRP -> {
        ByteReader strings =
            reader(object, form == DW_FORM_STRP ? "__debug_str" : "__debug_line_str");
        strings.skip(info.size32());
        return strings.string();
      }
      case DW_FORM_DATA1, DW_FORM_FLAG -> info.skip(Byte.BYTES);
      case DW_FORM_DATA2 -> info.skip(Short.BYTES);
      case DW_FORM_DATA4, DW_FORM_SEC_OFFSET -> info.skip(Integer.BYTES);
      case DW_FORM_ADDR, DW_FORM_DATA8 -> info.skip(Long.BYTES);
      case DW_FORM_UDATA -> info.uleb128();
      case DW_FORM_FLAG_PRESENT -> {}
      default -> {
        return null;
      }
    }
    return "";
  }
}
