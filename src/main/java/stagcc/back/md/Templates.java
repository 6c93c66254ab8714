package stagcc.back.md;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.rtl.Code;

/** An instruction's lines of assembly. They are parsed when first used, which most never are. */
final class Templates {
  private final List<String> texts;
  private final Bindings bindings;
  private final InstructionSet instructions;

  /** By operator. Threads may race to fill an entry: the lists are immutable, and equal. */
  private final @Nullable List<Line>[] parsed;

  @SuppressWarnings("unchecked")
  Templates(
      List<String> texts, Bindings bindings, boolean hasOperator, InstructionSet instructions) {
    this.texts = texts;
    this.bindings = bindings;
    this.instructions = instructions;
    parsed = (List<Line>[]) new List<?>[hasOperator ? DecisionNode.CODES : 1];
  }

  List<Line> lines(Code operator) {
    int index = parsed.length == 1 ? 0 : operator.ordinal();
    List<Line> lines = parsed[index];
    if (lines == null) {
      Bindings all = parsed.length == 1 ? bindings : bindings.with("", operator.spelling());
      List<Line> fresh = new ArrayList<>();
      for (String text : texts) {
        String line = all.substitute(text).trim();
        if (!line.isEmpty()) {
          fresh.add(Line.parse(line, instructions));
        }
      }
      lines = List.copyOf(fresh);
      parsed[index] = lines;
    }
    return lines;
  }
}
