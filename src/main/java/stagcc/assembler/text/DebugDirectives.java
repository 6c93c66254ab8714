package stagcc.assembler.text;

import static stagcc.object.Dwarf.DW_EH_PE_OMIT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.FrameTable;
import stagcc.ir.asm.Item;

/** Carries out {@code .file}, {@code .loc} and the {@code .cfi} family. */
final class DebugDirectives {
  private static final String FRAME_PREFIX = ".cfi_";

  private final Assembly assembly;
  private final Operands operands;
  private final Syntax syntax;
  private final Map<String, Item.FrameOperation> operations = new HashMap<>();

  /** The last {@code is_stmt}, which lasts until the next. */
  private boolean statementBoundary = true;

  DebugDirectives(Assembly assembly, Operands operands, Syntax syntax) {
    this.assembly = assembly;
    this.operands = operands;
    this.syntax = syntax;
    for (Item.FrameOperation operation : Item.FrameOperation.values()) {
      operations.put(operation.directive(), operation);
    }
    operations.put(".cfi_window_save", Item.FrameOperation.NEGATE_RA_STATE);
  }

  boolean perform(String name, Statement statement) {
    if (name.equals(".loc")) {
      line(words(statement), statement.location());
    } else if (name.startsWith(FRAME_PREFIX)) {
      frame(name, statement);
    } else if (name.equals(".file")) {
      file(words(statement), statement.location());
    } else {
      return false;
    }
    return true;
  }

  /** The operands, which spaces separate. */
  private static List<String> words(Statement statement) {
    String text = statement.rest();
    List<String> words = new ArrayList<>();
    for (int start = 0; start < text.length(); start++) {
      if (text.charAt(start) > ' ') {
        int end = text.charAt(start) == '"' ? Statement.quoteEnd(text, start) : start;
        while (end < text.length() && text.charAt(end) > ' ') {
          end++;
        }
        words.add(text.substring(start, end));
        start = end;
      }
    }
    return words;
  }

  private int number(List<String> words, int index) {
    return operands.bounded(operands.expression(word(words, index)), Integer.MAX_VALUE);
  }

  private static String word(List<String> words, int index) {
    if (index >= words.size()) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("another operand");
    }
    return words.get(index);
  }

  private void file(List<String> words, int location) {
    if (word(words, 0).startsWith("\"")) {
      assembly.apply(new Item.SourceName(Literals.name(words.getFirst())), location);
      return;
    }
    boolean hasDirectory = words.size() > 2 && words.get(2).startsWith("\"");
    String directory = hasDirectory ? Literals.name(words.get(1)) : "";
    assembly.apply(
        new Item.LineFile(
            number(words, 0), directory, Literals.name(word(words, hasDirectory ? 2 : 1))),
        location);
  }

  private void line(List<String> words, int location) {
    int file = number(words, 0);
    if (!assembly.lines().isDeclared(file)) {
      throw AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject("file number", file);
    }
    boolean hasColumn = words.size() > 2 && Character.isDigit(words.get(2).charAt(0));
    boolean prologueEnd = false;
    String view = "";
    for (int i = hasColumn ? 3 : 2; i < words.size(); i++) {
      switch (words.get(i)) {
        case "is_stmt" -> statementBoundary = number(words, ++i) != 0;
        case "prologue_end" -> prologueEnd = true;
        case "view" -> view = word(words, ++i);
        case "discriminator", "isa" -> number(words, ++i);
        case "basic_block", "epilogue_begin" -> {}
        default ->
            throw AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject("option of '.loc'", words.get(i));
      }
    }
    assembly.apply(
        new Item.Line(
            file,
            number(words, 1),
            hasColumn ? number(words, 2) : 0,
            statementBoundary,
            prologueEnd),
        location);
    if (!view.isEmpty()) {
      assembly
          .lines()
          .addView(
              assembly.current(),
              view.equals("0") || view.equals("-0")
                  ? null
                  : assembly.symbols().get(operands.symbol(view)));
    }
  }

  private void frame(String name, Statement statement) {
    List<String> fields = statement.fields();
    switch (name) {
      case ".cfi_sections" -> {} // Debuggers read .eh_frame too, so that is the one table.
      case ".cfi_personality", ".cfi_lsda" -> {
        int encoding = operands.bounded(operands.expression(fields.getFirst()), DW_EH_PE_OMIT);
        if (encoding == DW_EH_PE_OMIT) {
          return;
        }
        FrameTable.Pointer pointer =
            new FrameTable.Pointer(encoding, operands.expression(word(fields, 1)));
        if (name.equals(".cfi_lsda")) {
          assembly.frames().setHandlers(assembly.current(), pointer);
        } else {
          assembly.frames().setPersonality(assembly.current(), pointer);
        }
      }
      case ".cfi_escape", ".cfi_restore", ".cfi_undefined" ->
          fields.forEach(field -> step(name, List.of(field), statement.location()));
      default -> step(name, fields, statement.location());
    }
  }

  private void step(String name, List<String> fields, int location) {
    Item.FrameOperation operation = operations.get(name);
    if (operation == null) {
      throw AssemblerMessage.UNKNOWN_DIRECTIVE.reject(name);
    }
    int register = operation.hasRegister() ? register(fields.getFirst()) : 0;
    String last = operation.hasOffset() ? word(fields, operation.hasRegister() ? 1 : 0) : "0";
    long offset =
        operation == Item.FrameOperation.REGISTER ? register(last) : operands.constant(last);
    assembly.apply(new Item.Frame(operation, register, offset), location);
    if (operation == Item.FrameOperation.STARTPROC && fields.getFirst().equals("simple")) {
      assembly.frames().makeSimple(assembly.current());
    }
  }

  private int register(String text) {
    int number = syntax.dwarfRegister(text.toLowerCase(Locale.ROOT));
    return number >= 0 ? number : operands.bounded(operands.expression(text), Short.MAX_VALUE);
  }
}
