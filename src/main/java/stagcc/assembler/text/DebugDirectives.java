package stagcc.assembler.text;

import static stagcc.object.Dwarf.DW_EH_PE_OMIT;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.FrameTable;
import stagcc.assembler.unit.Rejection;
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
      line(new Words(statement.rest()), statement.location());
    } else if (name.startsWith(FRAME_PREFIX)) {
      frame(name, statement);
    } else if (name.equals(".file")) {
      file(new Words(statement.rest()), statement.location());
    } else {
      return false;
    }
    return true;
  }

  /** Reads operands that spaces separate. */
  private final class Words {
    private final String text;
    private int start;
    private int next;

    Words(String text) {
      this.text = text;
    }

    /** The first character of the next word, or a space if there is none. */
    char peek() {
      return next < text.length() ? text.charAt(next) : ' ';
    }

    /** Takes the next word if it is this one. */
    boolean take(String word) {
      int end = next + word.length();
      boolean found =
          text.startsWith(word, next) && (end == text.length() || text.charAt(end) <= ' ');
      if (found) {
        advance();
      }
      return found;
    }

    String word() {
      int end = advance();
      return text.substring(start, end);
    }

    int number() {
      int end = advance();
      return operands.bounded(operands.expression(text, start, end), Integer.MAX_VALUE);
    }

    /** Passes a word, and returns where it ended. */
    private int advance() {
      if (peek() == ' ') {
        throw missingOperand();
      }
      start = next;
      int end = peek() == '"' ? Statement.quoteEnd(text, start) : start;
      while (end < text.length() && text.charAt(end) > ' ') {
        end++;
      }
      next = end;
      while (next < text.length() && text.charAt(next) <= ' ') {
        next++;
      }
      return end;
    }
  }

  private static Rejection missingOperand() {
    return AssemblerMessage.ASSEMBLY_EXPECTED.reject("another operand");
  }

  private static String word(List<String> words, int index) {
    if (index >= words.size()) {
      throw missingOperand();
    }
    return words.get(index);
  }

  private void file(Words words, int location) {
    if (words.peek() == '"') {
      assembly.apply(new Item.SourceName(Literals.name(words.word())), location);
      return;
    }
    int number = words.number();
    String first = Literals.name(words.word());
    assembly.apply(
        words.peek() == '"'
            ? new Item.LineFile(number, first, Literals.name(words.word()))
            : new Item.LineFile(number, "", first),
        location);
  }

  private void line(Words words, int location) {
    int file = words.number();
    if (!assembly.lines().isDeclared(file)) {
      throw AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject("file number", file);
    }
    int line = words.number();
    int column = Character.isDigit(words.peek()) ? words.number() : 0;
    boolean prologueEnd = false;
    String view = "0";
    while (words.peek() != ' ') {
      if (words.take("view")) {
        view = words.word();
      } else if (words.take("is_stmt")) {
        statementBoundary = words.number() != 0;
      } else if (words.take("prologue_end")) {
        prologueEnd = true;
      } else if (words.take("discriminator") || words.take("isa")) {
        words.number();
      } else if (!words.take("basic_block") && !words.take("epilogue_begin")) {
        throw AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject("option of '.loc'", words.word());
      }
    }
    assembly.apply(new Item.Line(file, line, column, statementBoundary, prologueEnd), location);
    if (!view.equals("0") && !view.equals("-0")) {
      assembly.lines().addView(assembly.current(), assembly.symbols().get(operands.symbol(view)));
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
