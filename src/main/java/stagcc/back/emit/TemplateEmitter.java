package stagcc.back.emit;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.back.machine.Syntax;
import stagcc.back.md.Line;
import stagcc.back.md.Pattern;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Listing;
import stagcc.ir.asm.Mnemonic;
import stagcc.ir.asm.Operand;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.RtlFunction;

/**
 * Fills in an instruction's template. Besides the CPU's own syntax, a template may name the blocks
 * {@code taken} and {@code untaken}, and have local labels: {@code 1:}, {@code 1b} and {@code 1f}.
 */
final class TemplateEmitter {
  private static final int LOCAL_LABELS = 10;

  private final RtlFunction function;
  private final Listing listing;
  private final Syntax syntax;
  private final @Nullable Label[] locals = new Label[LOCAL_LABELS];
  private boolean hasLocals;
  private @Nullable BasicBlock taken;
  private @Nullable BasicBlock untaken;

  TemplateEmitter(RtlFunction function, Syntax syntax) {
    this.function = function;
    this.listing = function.listing;
    this.syntax = syntax;
  }

  void emit(Insn insn) {
    emit(insn, insn.operator, null, null);
  }

  void emit(
      Insn insn, Code operator, @Nullable BasicBlock ifTaken, @Nullable BasicBlock ifUntaken) {
    taken = ifTaken;
    untaken = ifUntaken;
    List<Line> lines = ((Pattern.Selected) insn.form).pattern.lines(operator);
    for (int i = insn.reusesFlags ? 1 : 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      Mnemonic mnemonic = line.mnemonic();
      if (mnemonic != null) {
        Operand[] operands = new Operand[line.arguments().size()];
        for (int a = 0; a < operands.length; a++) {
          operands[a] = argument(line.arguments().get(a), insn);
        }
        listing.emit(mnemonic, operands);
      } else if (line.head().endsWith(":")) {
        listing.define(local(line.head()));
      } else {
        syntax.perform(line.head(), insn.operands);
      }
    }
    if (hasLocals) {
      Arrays.fill(locals, null);
      hasLocals = false;
    }
  }

  private Operand argument(Line.Argument argument, Insn insn) {
    List<Line.Reference> references = argument.references();
    if (argument.isPlain()) {
      return operand(references.getFirst(), insn);
    }
    String shape = argument.shape();
    if (shape.endsWith("taken")) {
      return function.label(requireNonNull(shape.equals("taken") ? taken : untaken)).reference();
    }
    if (shape.length() == 2 && Character.isDigit(shape.charAt(0))) {
      return local(shape).reference();
    }
    Operand[] parts = new Operand[references.size()];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = operand(references.get(i), insn);
    }
    return syntax.compose(shape, parts);
  }

  private Operand operand(Line.Reference reference, Insn insn) {
    return requireNonNull(
        syntax.operand(
            insn.operands[reference.operand()], reference.modifier(), reference.relocation()),
        insn.form.name);
  }

  private Label local(String name) {
    int number = name.charAt(0) - '0';
    Label label = locals[number];
    if (label == null) {
      label = listing.newLabel();
      locals[number] = label;
      hasLocals = true;
    }
    return label;
  }
}
