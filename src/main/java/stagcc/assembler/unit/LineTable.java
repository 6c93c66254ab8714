package stagcc.assembler.unit;

import static stagcc.object.Dwarf.DW_FORM_STRING;
import static stagcc.object.Dwarf.DW_FORM_UDATA;
import static stagcc.object.Dwarf.DW_LNCT_DIRECTORY_INDEX;
import static stagcc.object.Dwarf.DW_LNCT_PATH;
import static stagcc.object.Dwarf.DW_LNE_END_SEQUENCE;
import static stagcc.object.Dwarf.DW_LNE_SET_ADDRESS;
import static stagcc.object.Dwarf.DW_LNS_ADVANCE_LINE;
import static stagcc.object.Dwarf.DW_LNS_ADVANCE_PC;
import static stagcc.object.Dwarf.DW_LNS_NEGATE_STMT;
import static stagcc.object.Dwarf.DW_LNS_SET_COLUMN;
import static stagcc.object.Dwarf.DW_LNS_SET_FILE;
import static stagcc.object.Dwarf.DW_LNS_SET_PROLOGUE_END;
import static stagcc.source.SourceMap.NOWHERE;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Section;
import stagcc.object.ByteWriter;

/**
 * Collects {@code .file} and {@code .loc}, and writes the line number program of DWARF 5, section
 * 6.2. Without a file 0 it writes version 3, as GNU as does, which suits units of versions 2 to 4.
 */
public final class LineTable {
  private static final int VERSION = 5;
  private static final int OLD_VERSION = 3;
  private static final int LINE_BASE = -5;
  private static final int LINE_RANGE = 14;
  private static final int OPCODE_BASE = 13;
  private static final int LAST_OPCODE = 255;
  private static final int MOST_FILES = 1 << 20;
  private static final byte[] STANDARD_OPERAND_COUNTS = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};

  /** A line at a place. */
  static final class Row {
    private final Item.Line line;
    private final Place place;

    /** For gcc's location views: the symbol that counts the earlier rows at the same address. */
    private @Nullable Definition view;

    private Row(Item.Line line, Place place) {
      this.line = line;
      this.place = place;
    }
  }

  private final NavigableMap<Integer, Item.LineFile> files = new TreeMap<>();
  private final BitSet declared = new BitSet();

  /** The sections that have rows. */
  private final List<Contents> sequences = new ArrayList<>();

  private boolean hasViews;

  LineTable() {}

  void declare(Item.LineFile file) {
    if (file.number() < 0 || file.number() >= MOST_FILES) {
      throw AssemblerMessage.VALUE_OUT_OF_RANGE.reject(file.number());
    }
    files.put(file.number(), file);
    declared.set(file.number());
  }

  public boolean isDeclared(int file) {
    return declared.get(file);
  }

  void add(Item.Line line, Contents section) {
    if (section.rows.isEmpty()) {
      sequences.add(section);
    }
    section.rows.add(new Row(line, section.here()));
  }

  /** Has a symbol take the view number of a section's last row. Rows without one have number 0. */
  public void addView(Contents section, Definition symbol) {
    section.rows.getLast().view = symbol;
    hasViews = true;
  }

  void numberViews() {
    for (Contents section : hasViews ? sequences : List.<Contents>of()) {
      long address = -1;
      int number = 0;
      for (Row row : section.rows) {
        number = row.view != null && row.place.address() == address ? number + 1 : 0;
        address = row.place.address();
        if (row.view != null) {
          row.view.value = Expression.of(number);
        }
      }
    }
  }

  void write(Assembly assembly) {
    if (files.isEmpty()) {
      return;
    }
    assembly.enter(assembly.section(Section.debug("line")));
    ByteWriter out = assembly.bytes();
    if (out.size() > 0 && sequences.isEmpty()) {
      return; // The text brought a table of its own.
    }
    int start = out.size();
    boolean old = !isDeclared(0);
    out.u32(0).u16(old ? OLD_VERSION : VERSION);
    if (!old) {
      out.u8(Long.BYTES).u8(0);
    }
    int header = out.size();
    out.u32(0);
    if (!old) {
      out.u8(1); // The operations in an instruction.
    }
    out.u8(1).u8(1).u8(LINE_BASE).u8(LINE_RANGE).u8(OPCODE_BASE).bytes(STANDARD_OPERAND_COUNTS);
    if (old) {
      writeOldFiles(out);
    } else {
      writeFiles(out);
    }
    out.patchLength(header);
    sequences.forEach(section -> writeSequence(assembly, section));
    out.patchLength(start);
  }

  /** No directories, and then each file's path with its directory, time and size as zeros. */
  private void writeOldFiles(ByteWriter out) {
    out.u8(0);
    for (int number = 1; number <= files.lastKey(); number++) {
      Item.LineFile file = files.getOrDefault(number, files.firstEntry().getValue());
      boolean whole = file.directory().isEmpty() || file.name().startsWith("/");
      String path = whole ? file.name() : file.directory() + "/" + file.name();
      out.string(path.isEmpty() ? "<unknown>" : path).u8(0).u8(0).u8(0);
    }
    out.u8(0);
  }

  private void writeFiles(ByteWriter out) {
    Item.LineFile unit = files.firstEntry().getValue();
    Map<String, Integer> directories = new LinkedHashMap<>();
    directories.put(!unit.directory().isEmpty() ? unit.directory() : ".", 0);
    ByteWriter entries = new ByteWriter();
    for (int number = 0; number <= files.lastKey(); number++) {
      Item.LineFile file = files.getOrDefault(number, unit);
      directories.putIfAbsent(
          file.directory().isEmpty() ? directories.keySet().iterator().next() : file.directory(),
          directories.size());
      entries.string(file.name()).uleb128(directories.getOrDefault(file.directory(), 0));
    }
    out.u8(1).uleb128(DW_LNCT_PATH).uleb128(DW_FORM_STRING).uleb128(directories.size());
    directories.keySet().forEach(out::string);
    out.u8(2)
        .uleb128(DW_LNCT_PATH)
        .uleb128(DW_FORM_STRING)
        .uleb128(DW_LNCT_DIRECTORY_INDEX)
        .uleb128(DW_FORM_UDATA);
    out.uleb128(files.lastKey() + 1).bytes(entries);
  }

  private static void writeSequence(Assembly assembly, Contents section) {
    List<Row> rows = section.rows;
    ByteWriter out = assembly.bytes();
    out.u8(0).u8(1 + Long.BYTES).u8(DW_LNE_SET_ADDRESS);
    Assembly.value(
        assembly, Long.BYTES, assembly.labelAt(rows.getFirst().place).reference(), NOWHERE);
    long address = rows.getFirst().place.address();
    Item.Line state = new Item.Line(1, 1, 0, true, false);
    for (Row row : rows) {
      Item.Line line = row.line;
      if (line.file() != state.file()) {
        out.u8(DW_LNS_SET_FILE).uleb128(line.file());
      }
      if (line.column() != state.column()) {
        out.u8(DW_LNS_SET_COLUMN).uleb128(line.column());
      }
      if (line.statement() != state.statement()) {
        out.u8(DW_LNS_NEGATE_STMT);
      }
      if (line.prologueEnd()) {
        out.u8(DW_LNS_SET_PROLOGUE_END);
      }
      advance(out, (long) line.line() - state.line(), row.place.address() - address);
      address = row.place.address();
      state = line;
    }
    out.u8(DW_LNS_ADVANCE_PC)
        .uleb128(section.here().address() - address)
        .u8(0)
        .u8(1)
        .u8(DW_LNE_END_SEQUENCE);
  }

  private static void advance(ByteWriter out, long lines, long bytes) {
    if (lines < LINE_BASE || lines >= LINE_BASE + LINE_RANGE) {
      out.u8(DW_LNS_ADVANCE_LINE).sleb128(lines);
      lines = 0;
    }
    long opcode = lines - LINE_BASE + OPCODE_BASE;
    if (opcode + bytes * LINE_RANGE > LAST_OPCODE) {
      out.u8(DW_LNS_ADVANCE_PC).uleb128(bytes);
      bytes = 0;
    }
    out.u8((int) (opcode + bytes * LINE_RANGE));
  }
}
