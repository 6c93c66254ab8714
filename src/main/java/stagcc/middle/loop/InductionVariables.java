package stagcc.middle.loop;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Uses;
import stagcc.target.Mode;

/**
 * Chooses the counters that a loop keeps in registers. A 32-bit counter that indexes memory becomes
 * a 64-bit one. Each group of addresses that move together is then reached either as an invariant
 * base plus that counter, scaled, where the CPU does so for free; or through a pointer of its own.
 * If the counter then serves only to end the loop, a pointer takes over that test.
 */
public final class InductionVariables {
  private static final int MOST_GROUPS = 32;
  private static final int MOST_SCANNED = 100;
  private static final int LARGEST_SCALE = 8;
  private static final int LARGEST_OPEN_LOOP = 60;

  private final Context context;
  private final Loop loop;
  private final Uses uses;
  private final Dominators dominators;
  private final @Nullable CountedLoop counted;
  private final Evolutions evolutions;
  private final Instruction preheaderEnd;
  private final List<Group> groups = new ArrayList<>();
  private final Set<Instruction> grouped = new HashSet<>();
  private final Set<Instruction> visited = new HashSet<>();
  private boolean calls;

  /** Accesses whose addresses are the group's plus a constant. */
  private record Group(Evolution address, List<Instruction> accesses, List<Long> offsets) {}

  /** A 64-bit phi with a constant step. */
  private record Counter(Instruction phi, Evolution evolution) {}

  private InductionVariables(Context context, Loop loop, Uses uses) {
    this.context = context;
    this.loop = loop;
    this.uses = uses;
    dominators = context.dominators();
    counted = CountedLoop.of(context, loop);
    evolutions = new Evolutions(context, loop, counted);
    preheaderEnd = loop.preheader().terminator();
  }

  public static void run(Context context) {
    context.setFinalAddresses();
    List<Loop> loops = LoopForm.simpleLoops(context);
    Uses uses = loops.isEmpty() ? null : new Uses(context.function());
    for (Loop loop : loops) {
      new InductionVariables(context, loop, Objects.requireNonNull(uses)).optimize();
    }
  }

  private void optimize() {
    collect();
    Instruction main = mainCounter();
    Evolution evolution = main == null ? null : evolution(main);
    boolean needed =
        main != null && (counted == null || counted.counter() != main || hasOtherUses(main));
    boolean indexes =
        evolution != null
            && evolution.step().isConstant()
            && (needed
                || groups.stream().filter(group -> scale(group, evolution) != 0).count() > 1);
    Value count =
        counted != null && !needed ? counted.iterations(context.before(preheaderEnd)) : null;
    Counter counter = null;
    if (main != null
        && evolution != null
        && indexes
        && groups.stream().anyMatch(group -> scale(group, evolution) != 0)) {
      counter = new Counter(main.mode() == Mode.I32 ? widen(main) : main, evolution);
    }
    boolean indexed = false;
    int room = calls ? 2 : context.capabilities().registers() / 2 - 1;
    Counter pointer = null;
    for (Group group : groups) {
      long scale = counter == null ? 0 : scale(group, counter.evolution);
      if (counter != null && scale != 0) {
        index(group, counter, scale);
        indexed = true;
      } else if (isWorthPointer(group) && room-- > 0) {
        Counter made = point(group);
        pointer = pointer == null && group.address.step().isConstant() ? made : pointer;
      } else {
        needed = true;
      }
    }
    if (count != null && !needed && !indexed) {
      endBy(pointer != null ? pointer : existingPointer(), count);
    }
  }

  private void collect() {
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first();
          at != null && context.loops().of(block) == loop;
          at = at.next()) {
        calls |= at.opcode() == Opcode.CALL && !at.builtinName().startsWith("sqrt");
        Evolution address =
            (at.opcode() == Opcode.LOAD || at.opcode() == Opcode.STORE) && !isPointer(at.operand(0))
                ? evolutions.ofAccess(at)
                : null;
        if (address != null && !address.isInvariant()) {
          add(at, address);
        }
      }
    }
  }

  /** Whether an address is a phi of the header, or its next value, and so needs no help. */
  private boolean isPointer(Value address) {
    Value base =
        address instanceof Instruction sum
                && sum.opcode() == Opcode.ADD
                && sum.operand(1) instanceof Constant
            ? sum.operand(0)
            : address;
    return base instanceof Instruction phi
        && phi.opcode() == Opcode.PHI
        && phi.block() == loop.header();
  }

  private void add(Instruction access, Evolution address) {
    Group group =
        groups.stream()
            .filter(
                other -> {
                  Linear distance = address.start().minus(other.address.start());
                  return other.address.step().minus(address.step()).is(0)
                      && distance.isConstant()
                      && distance.constant() == (short) distance.constant();
                })
            .findFirst()
            .orElse(null);
    if (group == null && groups.size() == MOST_GROUPS) {
      return;
    }
    if (group == null) {
      long constant = address.start().constant();
      group =
          new Group(
              constant == (short) constant && context.capabilities().hasIndexWithOffset()
                  ? address.shifted(-constant)
                  : address,
              new ArrayList<>(),
              new ArrayList<>());
      groups.add(group);
    }
    group.accesses.add(access);
    group.offsets.add(address.start().constant() - group.address.start().constant());
    grouped.add(access);
  }

  private @Nullable Evolution evolution(Instruction phi) {
    Evolution signed = evolutions.of(phi, true);
    return signed != null ? signed : evolutions.of(phi, false);
  }

  /** The counter that ends the loop, or else the first that is no pointer. */
  private @Nullable Instruction mainCounter() {
    if (counted != null) {
      return counted.counter();
    }
    for (Instruction phi = loop.header().firstPhi(); phi != null; phi = phi.nextPhi()) {
      if (Math.abs(Evolutions.constantStep(loop, phi)) == 1 && evolution(phi) != null) {
        return phi;
      }
    }
    return null;
  }

  /** Whether a counter is used by more than the exit test and the addresses of the groups. */
  private boolean hasOtherUses(Instruction value) {
    for (int i = 0; i < uses.count(value); i++) {
      Instruction user = uses.user(value, i);
      if (!user.isPlaced() || !loop.contains(user.block())) {
        return true;
      }
      boolean harmless =
          switch (user.opcode()) {
            case LOAD -> grouped.contains(user);
            case STORE -> grouped.contains(user) && user.operand(1) != value;
            case BRANCH -> user.block() == loop.latch();
            case PHI -> counted != null && user == counted.counter();
            case ADD, SUBTRACT, MULTIPLY, SHIFT_LEFT, SIGN_EXTEND, ZERO_EXTEND ->
                !visited.add(user) || !hasOtherUses(user);
            default -> false;
          };
      if (!harmless) {
        return true;
      }
    }
    return false;
  }

  /** The factor by which an address can scale the counter to reach a group, or 0. */
  private long scale(Group group, Evolution counter) {
    Linear step = group.address.step();
    long unit = counter.step().constant();
    long scale =
        step.isConstant() && counter.step().isConstant() && unit != 0 && step.constant() % unit == 0
            ? step.constant() / unit
            : 0;
    if (scale <= 0 || scale > LARGEST_SCALE || Long.bitCount(scale) != 1) {
      return 0;
    }
    for (int i = 0;
        i < group.accesses.size() && !context.capabilities().hasIndexWithOffset();
        i++) {
      if (group.offsets.get(i) != 0
          || (scale != 1 && scale != group.accesses.get(i).width().size())) {
        return 0;
      }
    }
    return scale;
  }

  private boolean isWorthPointer(Group group) {
    return !context.favorsSize()
        && (group.accesses.stream()
                .anyMatch(access -> dominators.dominates(access.block(), loop.latch()))
            || (!calls && loop.isInnermost() && Costs.size(loop.blocks()) <= LARGEST_OPEN_LOOP));
  }

  private Instruction widen(Instruction phi) {
    boolean signed = evolutions.of(phi, true) != null;
    Instruction next = (Instruction) loop.next(phi);
    Builder builder = context.before(preheaderEnd);
    Instruction wide =
        carry(
            builder.extend(loop.initial(phi), Mode.I32, Mode.I64, signed),
            Constant.i64(Evolutions.constantStep(loop, phi)),
            next);
    wide.setVariable(phi.variable());
    narrowFrom(next, loop.next(wide), signed, next);
    narrowFrom(phi, wide, signed, loop.header().firstOrdinary());
    return wide;
  }

  /**
   * Replaces a narrow value with the low half of its wide twin, which its extensions and tests use
   * instead.
   */
  private void narrowFrom(Instruction narrow, Value wide, boolean signed, Instruction place) {
    Value low = context.before(place).emit(Opcode.TRUNCATE, Mode.I32, wide);
    for (int i = 0; i < uses.count(narrow); i++) {
      Instruction user = uses.user(narrow, i);
      if (!user.isPlaced()) {
        continue;
      }
      if (user.opcode() == (signed ? Opcode.SIGN_EXTEND : Opcode.ZERO_EXTEND)
          && user.width() == Mode.I32) {
        user.replaceWith(wide);
      } else if (user.opcode() == Opcode.BRANCH
          && loop.contains(user.block())
          && (signed || user.condition().isUnsigned() || user.condition().isEquality())) {
        int side = user.operand(0) == narrow ? 0 : 1;
        if (user.operand(side) == narrow && loop.isInvariant(user.operand(1 - side))) {
          user.setOperand(
              1 - side,
              context
                  .before(preheaderEnd)
                  .extend(user.operand(1 - side), Mode.I32, Mode.I64, signed));
          user.setOperand(side, wide);
        }
      }
    }
    narrow.replaceWith(low);
  }

  /** A new phi of the header, which grows by {@code step} just before {@code place}. */
  private Instruction carry(Value start, Value step, Instruction place) {
    Builder builder = context.before(place);
    Instruction phi = builder.phi(loop.header(), Mode.I64, start, start);
    phi.setOperand(
        1 - loop.entryIndex(), builder.binary(Opcode.ADD, phi, step, Instruction.NO_OVERFLOW));
    return phi;
  }

  private void index(Group group, Counter counter, long scale) {
    Value base =
        group
            .address
            .start()
            .plus(counter.evolution.start(), -scale)
            .emit(context.before(preheaderEnd));
    Instruction next = (Instruction) loop.next(counter.phi);
    for (int i = 0; i < group.accesses.size(); i++) {
      Instruction access = group.accesses.get(i);
      boolean late = context.capabilities().hasIndexWithOffset() && follows(access, next);
      Builder builder = context.before(access);
      access.setOperand(
          0,
          builder.binary(
              Opcode.ADD, base, builder.binary(Opcode.MULTIPLY, late ? next : counter.phi, scale)));
      access.setImmediate(group.offsets.get(i) - (late ? group.address.step().constant() : 0));
    }
  }

  private boolean follows(Instruction access, Instruction next) {
    if (next.block() != access.block()) {
      return dominators.dominates(next.block(), access.block());
    }
    // An increment that nothing else needs so early will move down past the access.
    boolean needed = false;
    int budget = MOST_SCANNED;
    for (Instruction at = next.next();
        at != null && at != next.block().terminator() && budget-- > 0;
        at = at.next()) {
      if (at == access) {
        return needed;
      }
      needed |= at.opcode() != Opcode.TRUNCATE && at.operandCount() > 0 && at.operand(0) == next;
    }
    return false;
  }

  private Counter point(Group group) {
    Builder builder = context.before(preheaderEnd);
    Instruction pointer =
        carry(
            group.address.start().emit(builder),
            group.address.step().emit(builder),
            loop.latch().terminator());
    for (int i = 0; i < group.accesses.size(); i++) {
      group.accesses.get(i).setOperand(0, pointer);
      group.accesses.get(i).setImmediate(group.offsets.get(i));
    }
    return new Counter(pointer, group.address);
  }

  /** Another 64-bit phi with a constant step, which is updated in the latch. */
  private @Nullable Counter existingPointer() {
    for (Instruction phi = loop.header().firstPhi();
        phi != null && counted != null;
        phi = phi.nextPhi()) {
      long step = Evolutions.constantStep(loop, phi);
      if (phi != counted.counter()
          && phi.mode() == Mode.I64
          && step != 0
          && ((Instruction) loop.next(phi)).has(Instruction.NO_OVERFLOW)
          && hasOtherUses(phi)) {
        return new Counter(phi, new Evolution(Linear.of(loop.initial(phi), true), Linear.of(step)));
      }
    }
    return null;
  }

  /** A loop that leaves early may have a count so large that the pointer's last value wraps. */
  private void endBy(@Nullable Counter pointer, Value count) {
    if (pointer == null
        || counted == null
        || !((counted.hasOneExit() && !calls)
            || counted.counter().mode() == Mode.I32
            || Math.abs(pointer.evolution.step().constant()) == 1)) {
      return;
    }
    Builder builder = context.before(preheaderEnd);
    Value end =
        builder.binary(
            Opcode.ADD,
            loop.initial(pointer.phi),
            builder.binary(Opcode.MULTIPLY, count, pointer.evolution.step().constant()));
    Instruction test = loop.latch().terminator();
    test.setOperands(loop.next(pointer.phi), end);
    test.setCondition(counted.exitIndex() == 0 ? Condition.EQ : Condition.NE);
  }
}
