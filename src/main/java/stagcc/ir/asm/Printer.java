package stagcc.ir.asm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import stagcc.target.Target;

/**
 * Writes listings in the syntax of GNU as, or of Apple's assembler for Mach-O targets. Inline
 * assembly, and the operands that go into it, have one character for each byte.
 */
public final class Printer {
  private static final int BYTES_PER_LINE = 64;

  private final Target target;
  private final OperandPrinter operands;

  public Printer(Target target) {
    this.target = target;
    this.operands = new OperandPrinter(target);
  }

  /** The text of a unit, as {@code -S} writes it. */
  public byte[] print(List<Listing> listings) {
    StringBuilder out = new StringBuilder();
    for (Listing listing : listings) {
      for (Item item : listing.items()) {
        int length = out.length();
        append(item, out);
        if (out.length() > length) {
          out.append('\n');
        }
      }
    }
    out.append(
        target.isApple()
            ? "\t.subsections_via_symbols\n"
            : "\t.section\t.note.GNU-stack,\"\",@progbits\n");
    return out.toString().getBytes(ISO_8859_1);
  }

  /** The text of one item; empty if this target has no use for it. */
  public String item(Item item) {
    StringBuilder out = new StringBuilder();
    append(item, out);
    return new String(out.toString().getBytes(ISO_8859_1), UTF_8);
  }

  /** An instruction on one line, for a message. */
  public String describe(Mnemonic mnemonic, Operand[] operands) {
    return item(new Item.Instruction(mnemonic, operands, 0)).strip().replace('\t', ' ');
  }

  /** An operand as an instruction has it, with {@code $} or {@code #} before a number. */
  public String operand(Operand operand) {
    StringBuilder out = new StringBuilder();
    operands.operand(operand, out);
    return out.toString();
  }

  /** A bare expression, as a directive or a branch has it. */
  public String expression(Expression expression) {
    StringBuilder out = new StringBuilder();
    operands.expression(expression, out);
    return out.toString();
  }

  private void append(Item item, StringBuilder out) {
    boolean elf = !target.isApple();
    switch (item) {
      case Item.Instruction instruction -> operands.instruction(instruction, out);
      case Item.Define(Symbol symbol) -> out.append(operands.name(symbol)).append(':');
      case Item.Enter(Section section) -> section(section, out.append("\t.section\t"));
      case Item.Mark(Symbol symbol, Item.Attribute attribute) -> {
        String name = operands.name(symbol);
        out.append(elf ? elfMark(name, attribute) : machOMark(name, attribute));
      }
      case Item.End(Symbol symbol) ->
          out.append(
              elf ? "\t.size\t" + operands.name(symbol) + ", .-" + operands.name(symbol) : "");
      case Item.Assign(Symbol symbol, Expression value) ->
          operands.expression(
              value, out.append("\t.set\t").append(operands.name(symbol)).append(", "));
      case Item.Common(Symbol symbol, long size, int alignment) ->
          out.append("\t.comm\t")
              .append(operands.name(symbol))
              .append(',')
              .append(size)
              .append(',')
              .append(elf ? alignment : Integer.numberOfTrailingZeros(alignment));
      case Item.Bytes(byte[] bytes) -> bytes(bytes, out);
      case Item.Value(int size, Expression value) ->
          operands.expression(value, out.append(valueDirective(size)));
      case Item.Leb128(boolean signed, Expression value) ->
          operands.expression(value, out.append(signed ? "\t.sleb128\t" : "\t.uleb128\t"));
      case Item.Zeros(long count) -> out.append(count == 0 ? "" : "\t.zero\t" + count);
      case Item.Align(int alignment, int mostBytes) ->
          out.append("\t.p2align\t")
              .append(Integer.numberOfTrailingZeros(alignment))
              .append(mostBytes > 0 ? ",," + mostBytes : "");
      case Item.Frame frame -> frame(frame, out);
      case Item.SourceName(String name) -> out.append(elf ? "\t.file\t" + quoted(name) : "");
      case Item.LineFile(int number, String directory, String name) ->
          out.append("\t.file\t")
              .append(number)
              .append(directory.isEmpty() ? "" : " " + quoted(directory))
              .append(' ')
              .append(quoted(name));
      case Item.Line line -> line(line, out);
      case Item.Comment(String text) ->
          out.append('\t')
              .append(commentStart())
              .append(' ')
              .append(OperandPrinter.asBytes(text).replace('\n', ' ').replace('\r', ' '));
      case Item.InlineAssembly inline -> out.append('\t').append(inline.text());
    }
  }

  private String commentStart() {
    return switch (target) {
      case X86_64_LINUX -> "#";
      case X86_64_MACOS -> "##";
      case AARCH64_LINUX -> "//";
      case ARM64_MACOS -> ";";
    };
  }

  private void section(Section section, StringBuilder out) {
    if (target.isApple()) {
      out.append(OperandPrinter.asBytes(section.machOSpecifier()));
      return;
    }
    Section.Kind kind = section.kind();
    String name = section.elfName();
    out.append(OperandPrinter.isPlain(name) ? OperandPrinter.asBytes(name) : quoted(name));
    out.append(",\"").append(kind.elfFlags()).append("\",@").append(kind.elfType());
    if (kind.entrySize() > 0) {
      out.append(',').append(kind.entrySize());
    }
  }

  private static String elfMark(String name, Item.Attribute attribute) {
    return switch (attribute) {
      case GLOBAL -> "\t.globl\t" + name;
      case WEAK_DEFINITION, WEAK_REFERENCE -> "\t.weak\t" + name;
      case HIDDEN -> "\t.hidden\t" + name;
      case PROTECTED -> "\t.protected\t" + name;
      case INTERNAL -> "\t.internal\t" + name;
      case FUNCTION -> "\t.type\t" + name + ", @function";
      case OBJECT -> "\t.type\t" + name + ", @object";
      case INDIRECT_FUNCTION -> "\t.type\t" + name + ", @gnu_indirect_function";
      case USED -> "";
    };
  }

  private static String machOMark(String name, Item.Attribute attribute) {
    return switch (attribute) {
      case GLOBAL -> "\t.globl\t" + name;
      case WEAK_DEFINITION -> "\t.globl\t" + name + "\n\t.weak_definition\t" + name;
      case WEAK_REFERENCE -> "\t.weak_reference\t" + name;
      case HIDDEN, INTERNAL -> "\t.private_extern\t" + name;
      case USED -> "\t.no_dead_strip\t" + name;
      case INDIRECT_FUNCTION -> "\t.symbol_resolver\t" + name;
      case PROTECTED, FUNCTION, OBJECT -> "";
    };
  }

  private static String valueDirective(int size) {
    return switch (size) {
      case Byte.BYTES -> "\t.byte\t";
      case Short.BYTES -> "\t.short\t";
      case Integer.BYTES -> "\t.long\t";
      default -> "\t.quad\t";
    };
  }

  private static void frame(Item.Frame frame, StringBuilder out) {
    Item.FrameOperation operation = frame.operation();
    out.append('\t').append(operation.directive());
    if (operation.hasRegister()) {
      out.append(' ').append(frame.register());
    }
    if (operation.hasOffset()) {
      out.append(operation.hasRegister() ? ", " : " ").append(frame.offset());
    }
  }

  private static void line(Item.Line line, StringBuilder out) {
    out.append("\t.loc\t")
        .append(line.file())
        .append(' ')
        .append(line.line())
        .append(' ')
        .append(line.column());
    out.append(line.prologueEnd() ? " prologue_end" : "")
        .append(line.statement() ? " is_stmt 1" : " is_stmt 0");
  }

  private static void bytes(byte[] bytes, StringBuilder out) {
    for (int from = 0; from < bytes.length; ) {
      int to = bytes.length - from <= BYTES_PER_LINE + 1 ? bytes.length : from + BYTES_PER_LINE;
      boolean terminated = bytes[to - 1] == 0;
      out.append(from > 0 ? "\n" : "").append(terminated ? "\t.asciz\t" : "\t.ascii\t");
      quote(bytes, from, terminated ? to - 1 : to, out);
      from = to;
    }
  }

  private static String quoted(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    StringBuilder out = new StringBuilder();
    quote(bytes, 0, bytes.length, out);
    return out.toString();
  }

  private static void quote(byte[] bytes, int from, int to, StringBuilder out) {
    out.append('"');
    for (int i = from; i < to; i++) {
      int c = Byte.toUnsignedInt(bytes[i]);
      switch (c) {
        case '"', '\\' -> out.append('\\').append((char) c);
        case '\n' -> out.append("\\n");
        case '\t' -> out.append("\\t");
        default -> {
          if (c >= ' ' && c <= '~') {
            out.append((char) c);
          } else {
            out.append('\\').append(c >> 6).append(c >> 3 & 7).append(c & 7);
          }
        }
      }
    }
    out.append('"');
  }
}
