package stagcc.middle.scalar;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Case;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.KnownBits;
import stagcc.middle.edit.Edges;
import stagcc.target.Mode;

/** Replaces a switch that only chooses constants with a look-up in a table. */
public final class SwitchConversion {
  private static final int FEWEST_TARGETS = 4;
  private static final int MOST_ENTRIES = 1024;
  private static final int MOST_ENTRIES_PER_CASE = 8;

  private SwitchConversion() {}

  public static void run(Context context) {
    boolean changed = false;
    for (Block block : List.copyOf(context.function().blocks())) {
      changed |=
          block.terminator().opcode() == Opcode.SWITCH
              && block.successorCount() >= FEWEST_TARGETS
              && convert(context, block);
    }
    if (changed) {
      Edges.dropUnreachable(context.function());
    }
  }

  /** Where an edge arrives once an empty block is skipped. */
  private static Block destination(Block head, int index) {
    Block next = head.successor(index);
    return next.first() == next.terminator()
            && next.successorCount() == 1
            && next.terminator().opcode() == Opcode.JUMP
        ? next.successor(0)
        : next;
  }

  private static Value incoming(Instruction phi, Block head, int index) {
    return phi.operand(
        head.successor(index) == phi.block()
            ? head.indexInSuccessor(index)
            : head.successor(index).indexInSuccessor(0));
  }

  private static boolean convert(Context context, Block head) {
    Instruction choice = head.terminator();
    Case[] cases = choice.cases();
    if (cases.length < FEWEST_TARGETS) {
      return false;
    }
    long low = cases[0].low();
    long span = cases[cases.length - 1].high() - low;
    if (span < 0 || span >= MOST_ENTRIES || span >= (long) MOST_ENTRIES_PER_CASE * cases.length) {
      return false;
    }
    int[] successors = new int[(int) span + 1];
    Arrays.setAll(successors, i -> Edges.decided(choice, Constant.i64(low + i), choice));
    Block join = destination(head, successors[0]);
    for (int successor : successors) {
      if (destination(head, successor) != join) {
        return false;
      }
      for (Instruction phi = join.firstPhi(); phi != null; phi = phi.nextPhi()) {
        Value value = incoming(phi, head, successor);
        boolean tabular =
            (value instanceof Constant && value.mode().size() <= Long.BYTES)
                || value instanceof Symbol;
        if (!tabular && value != incoming(phi, head, successors[0])) {
          return false;
        }
        if (tabular
            != (incoming(phi, head, successors[0]) instanceof Constant
                || incoming(phi, head, successors[0]) instanceof Symbol)) {
          return false;
        }
      }
    }
    Builder builder = context.before(choice);
    Value index = builder.offset(choice.operand(0), -low);
    Block lookUp = context.function().newBlock();
    builder.moveTo(lookUp);
    Value wide = builder.extend(index, index.mode(), Mode.I64, false);
    List<Value> results = new ArrayList<>();
    for (Instruction phi = join.firstPhi(); phi != null; phi = phi.nextPhi()) {
      List<Value> entries = new ArrayList<>();
      for (int successor : successors) {
        entries.add(incoming(phi, head, successor));
      }
      results.add(
          entries.stream().allMatch(entries.getFirst()::isSame)
              ? entries.getFirst()
              : load(context, entries, wide));
    }
    builder.jump(join);
    int next = 0;
    for (Instruction phi = join.firstPhi(); phi != null; phi = phi.nextPhi()) {
      phi.addOperand(results.get(next++));
    }
    context.optimized(choice, "switch converted to a table of " + successors.length + " entries");
    Edges.keepOnly(head, 0);
    head.addSuccessor(lookUp);
    choice.become(Opcode.BRANCH, index, Constant.of(index.mode(), span));
    choice.setCondition(Condition.GTU);
    return true;
  }

  private static Value load(Context context, List<Value> entries, Value index) {
    Mode mode = entries.getFirst().mode();
    int bits =
        mode.isInteger()
            ? entries.stream().mapToInt(KnownBits::signedWidth).max().orElseThrow()
            : mode.bits();
    Mode width =
        mode.isInteger()
            ? Mode.integer(
                Math.max(1, 2 * Integer.highestOneBit(Math.max(1, bits - 1)) / Byte.SIZE))
            : mode;
    byte[] bytes = new byte[entries.size() * width.size()];
    List<Data.Relocation> relocations = new ArrayList<>();
    for (int at = 0; at < bytes.length; at++) {
      Value entry = entries.get(at / width.size());
      if (entry instanceof Constant constant) {
        bytes[at] = (byte) (constant.value() >> (Byte.SIZE * (at % width.size())));
      } else if (at % width.size() == 0) {
        relocations.add(new Data.Relocation(at, Long.BYTES, entry, null, 0));
      }
    }
    Symbol table =
        context.newConstant(
            "CSWTCH",
            new Data(bytes.length, List.of(new Data.Chunk(0, bytes)), relocations),
            width.size());
    Builder builder = context.builder();
    Value value =
        builder.load(
            width,
            builder.binary(
                Opcode.ADD,
                table,
                builder.binary(Opcode.MULTIPLY, index, width.size()),
                Instruction.NO_OVERFLOW),
            0,
            AliasTag.ANY,
            Instruction.SIGNED);
    return value.mode() == mode ? value : builder.extend(value, Mode.I32, mode, true);
  }
}
