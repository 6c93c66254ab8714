package stagcc.back.select;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.back.md.Line;
import stagcc.back.md.Pattern;
import stagcc.back.regalloc.RegisterFile;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;

/**
 * Drops a comparison that repeats the last one, or that tests for zero what has just been computed.
 * It follows the flags from a block into one that only that block's branch leads to.
 */
public final class CompareElimination {
  private CompareElimination() {}

  public static void eliminate(RtlFunction function) {
    @Nullable Insn[] atEnd = new Insn[function.blocks.size()];
    for (BasicBlock block : function.blocks) {
      BasicBlock source = block.predecessors.size() == 1 ? block.predecessors.getFirst() : null;
      boolean inherits =
          source != null
              && block.label == null
              && source.hasFrame == block.hasFrame
              && source.terminator().code() == Code.BRANCH;
      Insn setter = source != null && inherits ? atEnd[source.index] : null;
      for (Insn insn : block.insns) {
        setter = step(setter, insn);
      }
      atEnd[block.index] = setter;
    }
  }

  /**
   * The instruction whose outcome is in the flags after {@code insn}, and still describes its
   * operands.
   */
  private static @Nullable Insn step(@Nullable Insn setter, Insn insn) {
    Pattern.Flags flags = flags(insn);
    if (flags == Pattern.Flags.COMPARED) {
      insn.reusesFlags =
          setter != null && (isSameComparison(setter, insn) || testsResult(setter, insn));
      Insn current = setter != null && insn.reusesFlags ? setter : insn;
      return disturbs(insn, current) ? null : current;
    }
    if (flags == Pattern.Flags.ZERO) {
      return insn.operands[0].code == Code.REG ? insn : null;
    }
    return flags == Pattern.Flags.KEPT && setter != null && !disturbs(insn, setter) ? setter : null;
  }

  private static Pattern.Flags flags(Insn insn) {
    return insn.form instanceof Pattern.Selected selected && !insn.isVolatile
        ? selected.pattern.flags()
        : Pattern.Flags.CLOBBERED;
  }

  /** Whether an instruction changes what the flags speak of. */
  private static boolean disturbs(Insn insn, Insn setter) {
    if (flags(setter) == Pattern.Flags.ZERO) {
      return (insn.writes() & setter.writes()) != 0;
    }
    for (Line.Argument argument : firstLine(setter).arguments()) {
      for (Line.Reference reference : argument.references()) {
        Rtx operand = setter.operands[reference.operand()];
        if (operand.code == Code.MEM
            || (operand instanceof Reg register
                && RegisterFile.contains(insn.writes(), register.number))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean testsResult(Insn setter, Insn insn) {
    if (flags(setter) != Pattern.Flags.ZERO
        || (insn.operator != Code.EQ && insn.operator != Code.NE)) {
      return false;
    }
    Operation body = (Operation) insn.body();
    Operation test = (Operation) (body.code == Code.BRANCH ? body.first() : body.second());
    Operation comparison = test.code == Code.IF_THEN_ELSE ? (Operation) test.first() : test;
    return comparison.second().is(0) && comparison.first().equals(setter.operands[0]);
  }

  private static boolean isSameComparison(Insn setter, Insn insn) {
    Line one = flags(setter) == Pattern.Flags.COMPARED ? firstLine(setter) : null;
    Line other = firstLine(insn);
    return one != null
        && one.head().equals(other.head())
        && arguments(one, setter).equals(arguments(other, insn));
  }

  private static List<Object> arguments(Line line, Insn insn) {
    List<Object> parts = new ArrayList<>();
    for (Line.Argument argument : line.arguments()) {
      parts.add(argument.shape());
      for (Line.Reference reference : argument.references()) {
        parts.add(reference.modifier());
        parts.add(insn.operands[reference.operand()]);
      }
    }
    return parts;
  }

  private static Line firstLine(Insn insn) {
    return ((Pattern.Selected) insn.form).pattern.lines(insn.operator).getFirst();
  }
}
