package stagcc.back.md;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.asm.Mnemonic;
import stagcc.ir.asm.Modifier;

/**
 * A line of an instruction's template: a mnemonic and its arguments, a label such as {@code 1:}, or
 * a directive to the CPU's package such as {@code @constant}.
 *
 * @param mnemonic null unless it is an instruction
 */
public record Line(String head, @Nullable Mnemonic mnemonic, List<Argument> arguments) {
  /** Stands in an {@link Argument}'s shape for each of its references. */
  private static final char HOLE = '_';

  /**
   * One argument, such as {@code [%0, %1@page_offset]}.
   *
   * @param shape its text, with {@code _} for each reference
   */
  public record Argument(String shape, List<Reference> references) {
    public boolean isPlain() {
      return shape.length() == 1 && references.size() == 1;
    }
  }

  /**
   * {@code %}, perhaps a letter that says how to print it, an operand's number, and perhaps
   * {@code @} and a relocation.
   */
  public record Reference(int operand, char modifier, Modifier relocation) {
    public static final char NO_MODIFIER = ' ';
  }

  static Line parse(String text, InstructionSet instructions) {
    int space = text.indexOf(' ');
    String head = space < 0 ? text : text.substring(0, space);
    List<Argument> arguments = new ArrayList<>();
    int depth = 0;
    for (int start = space + 1, at = start; space >= 0 && at <= text.length(); at++) {
      char c = at < text.length() ? text.charAt(at) : ',';
      depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
      if (c == ',' && depth == 0) {
        arguments.add(argument(text.substring(start, at).trim()));
        start = at + 1;
      }
    }
    boolean special = head.endsWith(":") || head.startsWith("@");
    return new Line(head, special ? null : instructions.mnemonic(head), List.copyOf(arguments));
  }

  private static Argument argument(String text) {
    StringBuilder shape = new StringBuilder();
    List<Reference> references = new ArrayList<>();
    for (int at = 0; at < text.length(); ) {
      int digit = isDigit(text, at + 1) ? at + 1 : at + 2;
      if (text.charAt(at) != '%' || !isDigit(text, digit)) {
        shape.append(text.charAt(at++));
        continue;
      }
      int end = digit + 1;
      Modifier relocation = Modifier.NONE;
      if (text.startsWith("@", end)) {
        do {
          end++;
        } while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end)));
        relocation = Modifier.valueOf(text.substring(digit + 2, end).toUpperCase(Locale.ROOT));
      }
      char modifier = digit == at + 1 ? Reference.NO_MODIFIER : text.charAt(at + 1);
      references.add(new Reference(text.charAt(digit) - '0', modifier, relocation));
      shape.append(HOLE);
      at = end;
    }
    return new Argument(shape.toString(), List.copyOf(references));
  }

  private static boolean isDigit(String text, int at) {
    return at < text.length() && Character.isDigit(text.charAt(at));
  }
}
