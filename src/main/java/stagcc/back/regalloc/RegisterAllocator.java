package stagcc.back.regalloc;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.settings.Level;
import stagcc.target.Mode;

/**
 * Global register allocation by priority, after Chow and Hennessy (<i>The Priority-Based Coloring
 * Approach to Register Allocation</i>, 1990) and LLVM's greedy allocator.
 *
 * <ol>
 *   <li>{@link Liveness} finds where each pseudo-register is alive, and the {@link Coalescer}
 *       merges those that copies join.
 *   <li>Each interval, the long ones first, takes a free register, or evicts intervals that have
 *       less claim to one.
 *   <li>Those left without, the costliest first, are split: {@link Regions} finds where they can
 *       have a register after all. The rest lives in memory, and a mention that needs a register
 *       gets a minimal interval, which may evict any other.
 *   <li>The {@link Rewriter} puts the registers into the instructions, and adds the moves.
 * </ol>
 *
 * <p>The instructions do not change until the last step. Splitting has a budget in proportion to
 * the function's size, which bounds the time.
 */
public final class RegisterAllocator {
  /** Thrown when one instruction needs more registers than there are; only an asm can. */
  public static final class OutOfRegisters extends RuntimeException {
    public final int location;

    OutOfRegisters(int location) {
      this.location = location;
    }
  }

  /** Atoms that may be evaluated, for each position of the function and for any function. */
  private static final int BUDGET_PER_POSITION = 150;

  private static final int BASE_BUDGET = 200_000;
  private static final int MOST_GENERATIONS = 8;
  private static final int MOST_REGIONS = 3;

  /** What saving and restoring one more register costs, when a reload at the entry costs 1. */
  private static final float SAVE_COST = 0.4f;

  private static final Comparator<Interval> COSTLIEST_FIRST =
      (a, b) ->
          a.cost != b.cost
              ? Float.compare(b.cost, a.cost)
              : Integer.compare(a.ranges.start(), b.ranges.start());

  private final RtlFunction function;
  private final RegisterFile file;
  private final Level level;
  private final Positions positions;
  private final Occupancy occupancy;
  private final Liveness liveness;
  private final @Nullable Web[] webs;
  private final PriorityQueue<Interval> deferred = new PriorityQueue<>(COSTLIEST_FIRST);
  private final List<Interval> rivals = new ArrayList<>();

  /** By instruction: whether an operand has been left in memory. */
  private final BitSet folded = new BitSet();

  /** The registers that have been handed out, so that using them again costs nothing. */
  private long used;

  private long budget;

  private RegisterAllocator(RtlFunction function, RegisterFile file, Level level) {
    this.function = function;
    this.file = file;
    this.level = level;
    positions = new Positions(function);
    occupancy = new Occupancy(positions, file);
    liveness = new Liveness(function, positions, occupancy);
    webs = liveness.webs();
    used = file.callerSaved() | function.writtenRegisters;
    budget = level.optimizes() ? BASE_BUDGET + (long) BUDGET_PER_POSITION * positions.limit() : 0;
  }

  public static void allocate(RtlFunction function, RegisterFile file, Moves moves, Level level) {
    new RegisterAllocator(function, file, level).run(moves);
  }

  private void run(Moves moves) {
    VariableTracker tracker = new VariableTracker(function, positions, webs);
    // After a longjmp, a value must still be where it was at the setjmp.
    if (level.optimizes() && !function.callsSetjmp) {
      Coalescer.coalesce(positions, webs);
    }
    List<Web> all = liveness.distributeMentions(webs);
    for (Interval interval : inOrderOfPriority(all)) {
      if (!tryAssign(interval) && !tryEvict(interval)) {
        deferred.add(interval);
      }
    }
    for (Interval interval = deferred.poll(); interval != null; interval = deferred.poll()) {
      if (!tryAssign(interval) && !tryEvict(interval)) {
        split(interval);
      }
    }
    new Rewriter(function, positions, webs, moves).rewrite(all);
    tracker.annotate(webs);
  }

  /**
   * Those that cross blocks, longest first; then those bound for a hard register; then the rest.
   */
  private List<Interval> inOrderOfPriority(List<Web> all) {
    List<Interval> ordered = new ArrayList<>(all.size());
    List<Interval> hinted = new ArrayList<>();
    List<Interval> local = new ArrayList<>(all.size());
    for (Web web : all) {
      Interval interval = new Interval(web, web.ranges, web.mentions, 0, positions);
      if (positions.blockAt(web.ranges.start()) != positions.blockAt(web.ranges.end() - 1)) {
        ordered.add(interval);
      } else if (partner(web, web.mentions[0]) != Interval.NO_REGISTER
          || partner(web, web.mentions[web.mentions.length - 1]) != Interval.NO_REGISTER) {
        hinted.add(interval);
      } else {
        local.add(interval);
      }
    }
    ordered.sort((a, b) -> Integer.compare(b.size, a.size));
    ordered.addAll(hinted);
    ordered.addAll(local);
    return ordered;
  }

  /** If a mention is a copy, the register on its other side. */
  private int partner(Web web, int mention) {
    Insn insn = positions.insns[Mention.insn(mention)];
    if (!insn.isCopy()) {
      return Interval.NO_REGISTER;
    }
    Reg other = (Reg) insn.operands[Mention.has(mention, Mention.WRITES) ? 1 : 0];
    Web otherWeb = webs[other.number];
    if (otherWeb != null) {
      boolean unwanted =
          otherWeb == web
              || (insn.separates && RegisterFile.contains(file.calleeSaved(), otherWeb.register));
      return unwanted ? Interval.NO_REGISTER : otherWeb.register;
    }
    return RegisterFile.contains(file.allocatable(), other.number)
        ? other.number
        : Interval.NO_REGISTER;
  }

  private boolean tryAssign(Interval interval) {
    long lost = occupancy.lostIn(interval.ranges, interval.web.mode);
    int register = freeHint(interval, lost);
    if (register == Interval.NO_REGISTER) {
      register = firstFree(interval, used & ~lost);
    }
    if (register == Interval.NO_REGISTER && interval.cost >= saveCost()) {
      register = firstFree(interval, ~used & ~lost);
    }
    if (register != Interval.NO_REGISTER) {
      assign(interval, register);
    }
    return register != Interval.NO_REGISTER;
  }

  private float saveCost() {
    return level.atLeast(Level.O2) ? SAVE_COST : 0;
  }

  /** The free register that makes the hottest copy, or else a move between parts, unnecessary. */
  private int freeHint(Interval interval, long excluded) {
    int best = Interval.NO_REGISTER;
    float bestFrequency = -1;
    for (int mention : interval.mentions) {
      int register = partner(interval.web, mention);
      if (register == Interval.NO_REGISTER || RegisterFile.contains(excluded, register)) {
        continue;
      }
      float frequency = positions.frequencyAt(Mention.position(mention));
      if (frequency > bestFrequency) {
        if (register == best || occupancy.isFree(register, interval.ranges)) {
          best = register;
          bestFrequency = frequency;
        } else {
          excluded |= 1L << register;
        }
      }
    }
    int sibling = interval.web.register;
    if (best == Interval.NO_REGISTER
        && sibling != Interval.NO_REGISTER
        && !RegisterFile.contains(excluded, sibling)
        && occupancy.isFree(sibling, interval.ranges)) {
      return sibling;
    }
    return best;
  }

  private int firstFree(Interval interval, long allowed) {
    for (int register : file.candidates(interval.web.mode)) {
      if (RegisterFile.contains(allowed, register) && occupancy.isFree(register, interval.ranges)) {
        return register;
      }
    }
    return Interval.NO_REGISTER;
  }

  private void assign(Interval interval, int register) {
    occupancy.assign(interval, register);
    used |= 1L << register;
  }

  /** Takes the register whose holders have the least claim to it, if that is less than ours. */
  private boolean tryEvict(Interval interval) {
    long allowed = used & ~occupancy.lostIn(interval.ranges, interval.web.mode);
    float limit = interval.weight();
    int best = Interval.NO_REGISTER;
    for (int register : file.candidates(interval.web.mode)) {
      if (RegisterFile.contains(allowed, register)
          && occupancy.findRivals(register, interval.ranges, limit, rivals)) {
        best = register;
        limit = 0;
        for (Interval rival : rivals) {
          limit = Math.max(limit, rival.weight());
        }
      }
    }
    if (best == Interval.NO_REGISTER) {
      return false;
    }
    occupancy.findRivals(best, interval.ranges, Float.POSITIVE_INFINITY, rivals);
    for (Interval rival : rivals) {
      occupancy.release(rival);
      deferred.add(rival);
    }
    assign(interval, best);
    return true;
  }

  private void split(Interval interval) {
    if (interval.isMinimal()) {
      throw new OutOfRegisters(positions.insns[interval.ranges.start() / 2].location);
    }
    Web web = interval.web;
    if (web.parts == null) {
      web.parts = new ArrayList<>();
    }
    List<Interval> parts = web.parts;
    int[] remaining = interval.mentions;
    if (budget > 0 && interval.generation < MOST_GENERATIONS && web.mode != Mode.F80) {
      Regions regions = new Regions(interval, positions, occupancy);
      int found = 0;
      while (found < MOST_REGIONS && tryRegion(regions, web, parts)) {
        found++;
      }
      if (!interval.isCompact) {
        List<Interval> compact = regions.takeCompact();
        parts.addAll(compact);
        deferred.addAll(compact);
      }
      remaining = regions.remainingMentions();
    }
    for (int mention : remaining) {
      if (!tryLeaveInMemory(web, mention)) {
        Interval minimal = minimal(web, mention);
        parts.add(minimal);
        deferred.add(minimal);
      }
    }
  }

  private boolean tryRegion(Regions regions, Web web, List<Interval> parts) {
    int best = Interval.NO_REGISTER;
    float bestGain = 0;
    long lost = file.lostInCalls(web.mode);
    for (int register : file.candidates(web.mode)) {
      budget -= regions.atomCount();
      float price = RegisterFile.contains(used, register) ? 0 : saveCost();
      float gain =
          regions.evaluate(register, RegisterFile.contains(lost, register), bestGain + price)
              - price;
      if (gain > bestGain || (gain == bestGain && gain > 0 && register == web.register)) {
        best = register;
        bestGain = gain;
        regions.keep();
      }
    }
    if (best != Interval.NO_REGISTER) {
      Interval region = regions.takeBest();
      parts.add(region);
      assign(region, best);
    }
    return best != Interval.NO_REGISTER;
  }

  /** Whether a mention can do without a register; if so, that is now settled. */
  private boolean tryLeaveInMemory(Web web, int mention) {
    int index = Mention.insn(mention);
    Insn insn = positions.insns[index];
    if (web.mode == Mode.F80 || insn == web.constant) {
      return true;
    }
    if (Mention.has(mention, Mention.NEEDS_REGISTER)
        || folded.get(index)
        || (web.constant != null && !insn.isCopy())) {
      return false;
    }
    for (Rtx operand : insn.operands) {
      if (operand.code == Code.MEM) {
        return false;
      }
      if (operand instanceof Reg register && webs[register.number] == web) {
        // A write has to fill the slot, and a read has to stay within it.
        int spare = web.mode.size() - register.mode.size();
        if (spare < 0 || (spare > 0 && Mention.has(mention, Mention.WRITES))) {
          return false;
        }
      }
    }
    folded.set(index);
    return true;
  }

  private Interval minimal(Web web, int mention) {
    Ranges ranges = new Ranges();
    ranges.append(Mention.start(mention), Mention.end(mention));
    Interval interval = new Interval(web, ranges, new int[] {mention}, MOST_GENERATIONS, positions);
    interval.cost = Float.POSITIVE_INFINITY;
    interval.isReload = !Mention.has(mention, Mention.WRITES);
    return interval;
  }
}
