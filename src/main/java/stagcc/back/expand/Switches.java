package stagcc.back.expand;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import stagcc.ir.gimple.Case;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.JumpTable;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.Rtx;
import stagcc.ir.rtl.SymbolRef;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.target.Mode;

/**
 * Lowers a switch. A run of cases becomes bit tests if it is narrow and has few targets, a jump
 * table if it is dense, and comparisons if it is short; any other is cut in two at a wide gap.
 */
final class Switches {
  private static final int MOST_COMPARED = 3;
  private static final int LEAST_IN_TABLE = 5;

  /** The most entries that a table may spend on each comparison that it saves. */
  private static final int SPARSEST_TABLE = 8;

  private static final int SPARSEST_SMALL_TABLE = 3;
  private static final int MOST_BIT_TESTS = 3;
  private static final float OUT_OF_RANGE = 0.05f;

  private final RtlBuilder out;
  private final Case[] cases;
  private final BasicBlock[] targets;
  private final Reg value;

  /** Whether the value is sure to be one of the cases. */
  private final boolean exhaustive;

  private final boolean inLoop;
  private final boolean upperHalfClear;

  /** {@code targets} has a block for each successor; the first is the default. */
  Switches(
      RtlBuilder out,
      Instruction instruction,
      BasicBlock[] targets,
      boolean inLoop,
      boolean upperHalfClear) {
    this.upperHalfClear = upperHalfClear;
    this.out = out;
    this.cases = instruction.cases();
    this.targets = targets;
    value = out.inRegister(out.operand(instruction, 0));
    exhaustive =
        requireNonNull(instruction.block().successor(0).first()).opcode() == Opcode.UNREACHABLE;
    this.inLoop = inLoop;
  }

  void lower() {
    long largest = value.mode == Mode.I32 ? Integer.MAX_VALUE : Long.MAX_VALUE;
    lower(0, cases.length, ~largest, largest);
  }

  /** Dispatches to the cases {@code from} up to {@code to}; the value lies between the bounds. */
  private void lower(int from, int to, long least, long greatest) {
    if (from == to) {
      out.jump(targets[0]);
      return;
    }
    long low = cases[from].low();
    long span = cases[to - 1].high() - low;
    boolean covered = exhaustive || (low == least && cases[to - 1].high() == greatest);
    int comparisons = 0;
    for (int i = from; i < to; i++) {
      comparisons += cases[i].low() == cases[i].high() ? 1 : 2;
    }
    Settings settings = out.machine.settings;
    long mostEntries =
        (long) comparisons
            * (out.machine.optimizesForSize() ? SPARSEST_SMALL_TABLE : SPARSEST_TABLE);
    Map<Integer, Long> masks =
        span >= 0 && span < Long.SIZE && settings.level().optimizes() ? masks(from, to) : Map.of();
    if (!masks.isEmpty() && masks.size() <= MOST_BIT_TESTS && to - from > 2 * masks.size()) {
      testBits(index(low, span, covered), masks);
    } else if (to - from >= LEAST_IN_TABLE
        && span >= 0
        && span < mostEntries
        && settings.has(Flag.JUMP_TABLES)) {
      jumpThroughTable(index(low, span, covered), from, to, (int) span + 1);
    } else if (to - from <= MOST_COMPARED) {
      compareInTurn(from, to, least, greatest);
    } else {
      int middle = widestGap(from, to);
      long pivot = cases[middle].low();
      BasicBlock below = out.function.newBlock();
      BasicBlock above = out.function.newBlock();
      branch(Code.GE, value, pivot, above, below, (float) (to - middle) / (to - from));
      out.start(below);
      lower(from, middle, least, pivot - 1);
      out.start(above);
      lower(middle, to, pivot, greatest);
    }
  }

  /** A cut in the middle half, so that the search stays logarithmic. */
  private int widestGap(int from, int to) {
    int best = (from + to) >>> 1;
    int quarter = Math.max(1, (to - from) / 4);
    for (int i = from + quarter; i <= to - quarter; i++) {
      if (Long.compareUnsigned(gapBefore(i) >>> 1, gapBefore(best)) > 0) {
        best = i;
      }
    }
    return best;
  }

  private long gapBefore(int index) {
    return cases[index].low() - cases[index - 1].high();
  }

  private void compareInTurn(int from, int to, long least, long greatest) {
    for (int i = from; i < to; i++) {
      Case one = cases[i];
      BasicBlock target = targets[one.successor()];
      boolean last = i == to - 1;
      if (last && (exhaustive || (one.low() == least && one.high() == greatest))) {
        out.jump(target);
        return;
      }
      BasicBlock otherwise = last ? targets[0] : out.function.newBlock();
      float probability = 1f / (to - i + 1);
      if (one.low() == one.high()) {
        branch(Code.EQ, value, one.low(), target, otherwise, probability);
      } else {
        branch(
            Code.LEU, rebased(one.low()), one.high() - one.low(), target, otherwise, probability);
      }
      least = one.low() == least ? one.high() + 1 : least;
      if (!last) {
        out.start(otherwise);
      }
    }
  }

  /** The value less {@code low} as an I64, after those beyond the span have gone to the default. */
  private Reg index(long low, long span, boolean covered) {
    Reg index = rebased(low);
    if (!covered) {
      BasicBlock inside = out.function.newBlock();
      branch(Code.GTU, index, span, targets[0], inside, OUT_OF_RANGE);
      out.start(inside);
    }
    // A subtraction has cleared the upper half already.
    return index.mode == Mode.I64 || low != 0 || upperHalfClear
        ? index.as(Mode.I64)
        : out.compute(Operation.of(Code.ZERO_EXTEND, Mode.I64, index));
  }

  private Reg rebased(long low) {
    return out.inRegister(Operation.offset(value, -low));
  }

  private Map<Integer, Long> masks(int from, int to) {
    Map<Integer, Long> masks = new LinkedHashMap<>();
    for (int i = from; i < to; i++) {
      long bits =
          Constant.mask((int) (cases[i].high() - cases[i].low()) + 1)
              << (cases[i].low() - cases[from].low());
      masks.put(cases[i].successor(), masks.getOrDefault(cases[i].successor(), 0L) | bits);
    }
    return masks;
  }

  private void testBits(Reg index, Map<Integer, Long> masks) {
    int left = masks.size();
    for (Map.Entry<Integer, Long> entry : masks.entrySet()) {
      Rtx shifted =
          Operation.of(
              Code.LSHIFTRT, Mode.I64, Const.of(Mode.I64, entry.getValue()), index.as(Mode.I32));
      BasicBlock otherwise = --left == 0 ? targets[0] : out.function.newBlock();
      branch(
          Code.NE,
          Operation.of(Code.AND, Mode.I64, shifted, Const.of(Mode.I64, 1)),
          0,
          targets[entry.getKey()],
          otherwise,
          1f / (left + 2));
      if (left > 0) {
        out.start(otherwise);
      }
    }
  }

  private void jumpThroughTable(Reg index, int from, int to, int size) {
    int[] entries = new int[size];
    for (int i = from; i < to; i++) {
      int start = (int) (cases[i].low() - cases[from].low());
      Arrays.fill(
          entries,
          start,
          start + (int) (cases[i].high() - cases[i].low()) + 1,
          cases[i].successor());
    }
    BasicBlock block = out.block();
    Map<Integer, Integer> successors = new HashMap<>();
    for (int i = 0; i < size; i++) {
      if (successors.putIfAbsent(entries[i], successors.size()) == null) {
        block.addSuccessor(targets[entries[i]]);
      }
      entries[i] = requireNonNull(successors.get(entries[i]));
    }
    boolean relative = !(inLoop && out.machine.prefersAbsoluteTables());
    JumpTable table =
        new JumpTable(out.function.listing.newLabel(), block.successors, entries, relative);
    out.function.tables.add(table);
    Mode width = relative ? Mode.I32 : Mode.I64;
    Reg start = out.compute(new SymbolRef(table.label(), SymbolRef.Kind.LOCAL, width.size()));
    Rtx scaled =
        Operation.of(
            Code.ASHIFT,
            Mode.I64,
            index,
            Const.of(Mode.I32, Integer.numberOfTrailingZeros(width.size())));
    Reg entry =
        out.compute(
            RtlBuilder.load(
                width, Mode.I64, Operation.of(Code.PLUS, Mode.I64, start, scaled), true));
    out.emit(
        Operation.of(
            Code.INDIRECT_JUMP,
            Mode.VOID,
            relative ? out.compute(Operation.of(Code.PLUS, Mode.I64, entry, start)) : entry));
  }

  private void branch(
      Code code, Rtx left, long right, BasicBlock taken, BasicBlock untaken, float probability) {
    out.block().isHinted = code == Code.GTU;
    out.branch(
        Operation.of(code, Mode.VOID, left, Const.of(left.mode, right)),
        taken,
        untaken,
        probability);
  }
}
