package stagcc.assembler.text;

import static java.util.Objects.requireNonNull;
import static stagcc.object.Dwarf.DW_AT_COMP_DIR;
import static stagcc.object.Dwarf.DW_AT_NAME;
import static stagcc.object.Dwarf.DW_FORM_DATA2;
import static stagcc.object.Dwarf.DW_FORM_SEC_OFFSET;
import static stagcc.object.Dwarf.DW_FORM_STRING;
import static stagcc.source.SourceMap.NOWHERE;

import java.util.LinkedHashMap;
import java.util.Map;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Contents;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Section;
import stagcc.object.ByteWriter;
import stagcc.source.Position;

/**
 * For {@code -g}: a compilation unit in DWARF 5 whose lines are those of the assembly text itself.
 */
final class TextLines {
  private static final int VERSION = 5;
  private static final int DW_UT_COMPILE = 1;
  private static final int DW_TAG_COMPILE_UNIT = 0x11;
  private static final int DW_AT_STMT_LIST = 0x10;
  private static final int DW_AT_LANGUAGE = 0x13;
  private static final int DW_AT_RANGES = 0x55;
  private static final int DW_LANG_MIPS_ASSEMBLER = 0x8001;
  private static final int DW_RLE_START_END = 6;

  private final Assembly assembly;
  private final String directory;
  private final Map<String, Integer> files = new LinkedHashMap<>();

  /** The first instruction of each section. */
  private final Map<Contents, Label> starts = new LinkedHashMap<>();

  TextLines(Assembly assembly, String directory) {
    this.assembly = assembly;
    this.directory = directory;
  }

  /** Gives the next instruction a row. */
  void mark(int location) {
    Position position = assembly.diagnostics().sources().position(location);
    if (files.putIfAbsent(position.file(), files.size() + 1) == null) {
      if (files.size() == 1) {
        assembly.apply(new Item.LineFile(0, directory, position.file()), location);
      }
      assembly.apply(new Item.LineFile(files.size(), "", position.file()), location);
    }
    starts.computeIfAbsent(assembly.current(), _ -> assembly.labelHere());
    assembly.apply(
        new Item.Line(requireNonNull(files.get(position.file())), position.line(), 0, true, false),
        location);
  }

  void finish() {
    if (starts.isEmpty()) {
      return;
    }
    Map<Label, Label> ranges = new LinkedHashMap<>();
    starts.forEach(
        (section, start) -> {
          assembly.enter(section);
          ranges.put(start, assembly.labelHere());
        });
    Label lines = enter("line");
    Label list = writeRanges(ranges);
    Label abbreviations = enter("abbrev");
    ByteWriter out =
        assembly
            .bytes()
            .u8(1)
            .u8(DW_TAG_COMPILE_UNIT)
            .u8(0)
            .u8(DW_AT_STMT_LIST)
            .u8(DW_FORM_SEC_OFFSET)
            .u8(DW_AT_RANGES)
            .u8(DW_FORM_SEC_OFFSET);
    out.u8(DW_AT_NAME)
        .u8(DW_FORM_STRING)
        .u8(DW_AT_COMP_DIR)
        .u8(DW_FORM_STRING)
        .u8(DW_AT_LANGUAGE)
        .u8(DW_FORM_DATA2)
        .u16(0)
        .u8(0);

    enter("info");
    int start = assembly.bytes().size();
    assembly.bytes().u32(0).u16(VERSION).u8(DW_UT_COMPILE).u8(Long.BYTES);
    offset(abbreviations);
    assembly.bytes().u8(1);
    offset(lines);
    offset(list);
    assembly
        .bytes()
        .string(files.keySet().iterator().next())
        .string(directory)
        .u16(DW_LANG_MIPS_ASSEMBLER)
        .patchLength(start);
  }

  private Label writeRanges(Map<Label, Label> ranges) {
    enter("rnglists");
    int start = assembly.bytes().size();
    assembly.bytes().u32(0).u16(VERSION).u8(Long.BYTES).u8(0).u32(0);
    Label list = assembly.labelHere();
    ranges.forEach(
        (from, to) -> {
          assembly.bytes().u8(DW_RLE_START_END);
          Assembly.value(assembly, Long.BYTES, from.reference(), NOWHERE);
          Assembly.value(assembly, Long.BYTES, to.reference(), NOWHERE);
        });
    assembly.bytes().u8(0).patchLength(start);
    return list;
  }

  private Label enter(String section) {
    assembly.enter(assembly.section(Section.debug(section)));
    return assembly.labelHere();
  }

  /**
   * An offset into another debug section. Mach-O's are not joined by the linker, so they need no
   * relocation.
   */
  private void offset(Label label) {
    long known = requireNonNull(assembly.symbols().get(label).place).offset();
    Assembly.value(
        assembly,
        Integer.BYTES,
        assembly.target().isApple() ? Expression.of(known) : label.reference(),
        NOWHERE);
  }
}
