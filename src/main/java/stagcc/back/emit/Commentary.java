package stagcc.back.emit;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.source.Position;
import stagcc.source.SourceFile;
import stagcc.source.SourceMap;

/** For {@code -fverbose-asm}: quotes each source line above its code, and names the variables. */
public final class Commentary implements Annotator {
  private final RtlFunction function;
  private final SourceMap sources;
  private String previous = "";

  public Commentary(RtlFunction function, SourceMap sources) {
    this.function = function;
    this.sources = sources;
  }

  @Override
  public void begin() {}

  @Override
  public void before(Insn insn) {
    int location = sources.inFile(insn.location);
    if (location != SourceMap.NOWHERE) {
      Position position = sources.position(location);
      String line = position.file() + ":" + position.line() + ": " + lineAt(location).strip();
      if (!line.equals(previous)) {
        function.listing.comment(line);
      }
      previous = line;
    }
    Set<String> names = new LinkedHashSet<>(insn.variables);
    for (Rtx operand : insn.operands) {
      Address address = operand.address();
      if (address != null && address.base instanceof FrameSlot slot && !slot.name.isEmpty()) {
        names.add(slot.name);
      }
    }
    if (!names.isEmpty()) {
      function.listing.comment("  " + String.join(", ", names));
    }
  }

  /** Notes in each instruction the variables of its pseudo-registers, before those are gone. */
  public static void nameVariables(RtlFunction function) {
    for (BasicBlock block : function.blocks) {
      for (Insn insn : block.insns) {
        insn.variables =
            Arrays.stream(insn.operands)
                .map(
                    operand ->
                        operand instanceof Reg register ? function.variable(register.number) : null)
                .filter(Objects::nonNull)
                .toList();
      }
    }
  }

  private String lineAt(int location) {
    SourceFile file = sources.file(location);
    byte[] bytes = file.text().bytes();
    int start = file.text().lineStart(file.text().line(location - file.base()));
    int end = start;
    while (end < bytes.length && bytes[end] != '\n' && bytes[end] != '\r') {
      end++;
    }
    return new String(bytes, start, end - start, StandardCharsets.UTF_8);
  }
}
