package stagcc.ir.rtl;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Symbol;
import stagcc.source.SourceMap;
import stagcc.target.Mode;

/** Writes RTL in the Lisp-like notation of GCC's dumps. */
public final class RtlPrinter {
  /** Receives a dump line by line. */
  public interface Lines {
    /** One line, and the place in the source that it came from. */
    void add(String text, int location);
  }

  private final @Nullable RtlFunction function;
  private final IntFunction<String> registerNames;
  private final StringBuilder out = new StringBuilder();

  private RtlPrinter(@Nullable RtlFunction function, IntFunction<String> registerNames) {
    this.function = function;
    this.registerNames = registerNames;
  }

  static String print(Rtx expression) {
    RtlPrinter printer = new RtlPrinter(null, number -> "r" + number);
    printer.expression(expression);
    return printer.out.toString();
  }

  /**
   * Prints a function. {@code patterns} names the pattern that an instruction matches, or is empty.
   */
  public static void print(
      RtlFunction function,
      IntFunction<String> registerNames,
      Function<Insn, String> patterns,
      Lines lines) {
    RtlPrinter printer = new RtlPrinter(function, registerNames);
    lines.add(";; Function " + function.name, SourceMap.NOWHERE);
    int number = 0;
    for (BasicBlock block : function.blocks) {
      lines.add("", SourceMap.NOWHERE);
      lines.add(header(block), SourceMap.NOWHERE);
      for (Insn insn : block.insns) {
        lines.add(printer.insn(insn, ++number, block, patterns.apply(insn)), insn.location);
      }
    }
    lines.add("", SourceMap.NOWHERE);
  }

  private static String header(BasicBlock block) {
    return String.format(
        Locale.ROOT,
        ";; basic block %d, loop depth %d, frequency %.3f, pred:%s, succ:%s",
        block.index,
        block.loopDepth(),
        block.frequency,
        indices(block.predecessors),
        indices(block.successors));
  }

  private static String indices(List<BasicBlock> blocks) {
    StringBuilder text = new StringBuilder();
    blocks.forEach(block -> text.append(' ').append(block.index));
    return blocks.isEmpty() ? " none" : text.toString();
  }

  private String insn(Insn insn, int number, BasicBlock block, String pattern) {
    boolean last = insn == block.terminator();
    out.setLength(0);
    out.append(insn.clobbers != 0 ? "(call_insn " : last ? "(jump_insn " : "(insn ")
        .append(number)
        .append(' ');
    expression(insn.body());
    if (insn.code() == Code.ASM) {
      for (Rtx operand : insn.operands) {
        out.append(' ');
        expression(operand);
      }
    }
    for (long rest = insn.uses; rest != 0; rest &= rest - 1) {
      out.append(" (use ")
          .append(registerNames.apply(Long.numberOfTrailingZeros(rest)))
          .append(')');
    }
    if (last && !block.successors.isEmpty()) {
      out.append(" ->").append(indices(block.successors));
    }
    return out.append(pattern.isEmpty() ? "" : " {" + pattern + "}").append(')').toString();
  }

  private void expression(Rtx expression) {
    out.append('(').append(expression.code.spelling());
    if (expression.mode != Mode.VOID && expression.code != Code.CONST_INT) {
      out.append(':').append(expression.mode);
    }
    switch (expression) {
      case Reg register -> register(register);
      case Const constant -> constant(constant);
      case SymbolRef reference -> out.append(' ').append(name(reference.symbol));
      case FrameSlot slot ->
          out.append(' ').append(slot.name.isEmpty() ? "D." + slotNumber(slot) : slot.name);
      case Placeholder place -> out.append(' ').append(place.index);
      case Address address -> address(address);
      case Operation operation -> {
        for (int i = 0; i < operation.code.arity(); i++) {
          part(operation.operand(i));
        }
      }
    }
    out.append(')');
  }

  private void part(@Nullable Rtx expression) {
    if (expression != null) {
      out.append(' ');
      expression(expression);
    }
  }

  private void register(Reg register) {
    out.append(' ')
        .append(
            register.isPseudo()
                ? Integer.toString(register.number)
                : registerNames.apply(register.number));
    String variable = function == null ? null : function.variable(register.number);
    if (variable != null) {
      out.append(" [ ").append(variable).append(" ]");
    }
  }

  private void constant(Const constant) {
    if (constant.code == Code.CONST_INT) {
      out.append(' ').append(constant.value);
      return;
    }
    out.append(" 0x").append(Long.toHexString(constant.value));
    if (constant.mode.size() > Long.BYTES) {
      out.append(" 0x").append(Long.toHexString(constant.high));
    }
  }

  private void address(Address address) {
    part(address.symbol);
    part(address.base);
    Reg index = address.index;
    if (index != null) {
      Rtx wide =
          index.mode == address.mode
              ? index
              : Operation.of(
                  address.signedIndex ? Code.SIGN_EXTEND : Code.ZERO_EXTEND, address.mode, index);
      part(
          address.shift == 0
              ? wide
              : Operation.of(
                  Code.MULT, address.mode, wide, Const.of(address.mode, 1L << address.shift)));
    }
    part(address.offset == 0 ? null : Const.of(Mode.I64, address.offset));
  }

  private int slotNumber(FrameSlot slot) {
    return function == null ? 0 : function.slots.indexOf(slot);
  }

  private static String name(Symbol symbol) {
    return switch (symbol) {
      case Symbol.Named named -> '"' + named.name() + '"';
      case Label label -> ".L" + label.scope() + "_" + label.number();
    };
  }
}
