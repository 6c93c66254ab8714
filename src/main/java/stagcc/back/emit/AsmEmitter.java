package stagcc.back.emit;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import stagcc.back.expand.AsmForm;
import stagcc.back.machine.BackMessage;
import stagcc.back.machine.Machine;
import stagcc.back.machine.Syntax;
import stagcc.back.md.Line;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Printer;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.source.Diagnostics;

/** Fills in the template of an {@code asm} statement, whose text the assembler then parses. */
final class AsmEmitter {
  private final RtlFunction function;
  private final Machine machine;
  private final Syntax syntax;
  private final Diagnostics diagnostics;

  AsmEmitter(RtlFunction function, Machine machine, Syntax syntax, Diagnostics diagnostics) {
    this.function = function;
    this.machine = machine;
    this.syntax = syntax;
    this.diagnostics = diagnostics;
  }

  void emit(Insn insn, BasicBlock block) {
    AsmForm form = (AsmForm) insn.form;
    String text = form.isBasic ? form.template : fill(form.template, insn, block);
    if (!text.isBlank()) {
      function.listing.inlineAssembly(text, insn.location);
    }
  }

  private String fill(String template, Insn insn, BasicBlock block) {
    Printer printer = new Printer(machine.settings.target());
    Label unique = function.listing.newLabel();
    StringBuilder text = new StringBuilder();
    boolean inDialects = false;
    for (int at = 0; at < template.length(); ) {
      char c = template.charAt(at++);
      if (syntax.hasDialects() && (c == '{' || (inDialects && (c == '|' || c == '}')))) {
        // The first dialect is ours.
        inDialects = c == '{';
        at = c == '|' ? Math.max(at, template.indexOf('}', at) + 1) : at;
      } else if (c != '%' || at == template.length()) {
        text.append(c);
      } else if ("%{|}".indexOf(template.charAt(at)) >= 0) {
        text.append(template.charAt(at++));
      } else if (template.charAt(at) == '=') {
        text.append(unique.scope()).append(String.format(Locale.ROOT, "%06d", unique.number()));
        at++;
      } else {
        int start = at;
        do {
          at++;
        } while (at < template.length() && Character.isDigit(template.charAt(at)));
        text.append(reference(template.substring(start, at), insn, block, printer));
      }
    }
    return text.toString();
  }

  /** The text for a modifier, if any, and an operand's number. */
  private String reference(String reference, Insn insn, BasicBlock block, Printer printer) {
    List<AsmForm.Printed> operands = ((AsmForm) insn.form).printed;
    String text = null;
    if (reference.matches("[a-zA-Z]?\\d{1,3}")) {
      boolean plain = Character.isDigit(reference.charAt(0));
      int number = Integer.parseInt(reference.substring(plain ? 0 : 1));
      int successor = number - operands.size() + 1;
      if (number < operands.size()) {
        text =
            operand(
                operands.get(number),
                insn,
                plain ? Line.Reference.NO_MODIFIER : reference.charAt(0),
                printer);
      } else if (insn == block.terminator() && successor < block.successors.size()) {
        text = printer.expression(function.label(block.successors.get(successor)).reference());
      }
    }
    if (text == null) {
      throw diagnostics.stop(BackMessage.ASM_BAD_REFERENCE, insn.location, "%" + reference);
    }
    return text;
  }

  private @Nullable String operand(
      AsmForm.Printed printed, Insn insn, char modifier, Printer printer) {
    if (printed.fixed() != null) {
      return printed.fixed();
    }
    Rtx value = insn.operands[printed.operand()];
    boolean sized = value instanceof Reg && value.mode.isInteger() == printed.mode().isInteger();
    return syntax.text(sized ? ((Reg) value).as(printed.mode()) : value, modifier, printer);
  }
}
