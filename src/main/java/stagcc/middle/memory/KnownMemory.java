package stagcc.middle.memory;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Access;
import stagcc.middle.analysis.Aliases;
import stagcc.middle.analysis.Context;
import stagcc.middle.edit.Edges;
import stagcc.middle.fold.Simplifier;
import stagcc.target.Mode;

/**
 * Finds the value that a load will read, by searching backwards for the last access to its bytes.
 *
 * <p>The search runs up to the nearest join, and from there through each predecessor. It first only
 * explores, noting in each block the instruction that knows the value; if every path has one, the
 * value is built, with phis where paths meet. If just one edge into that nearest join lacks it, the
 * load can move onto that edge. A budget bounds each search.
 */
public final class KnownMemory implements Simplifier.Rule {
  private static final int BUDGET = 1200;
  private static final int ACCESS_COST = 4;
  private static final int BLOCK_COST = 12;
  private static final int MOST_PREDECESSORS = 32;

  /** What scanning a block backwards ran into. */
  private enum Outcome {
    FOUND,
    TRANSPARENT,
    LOST
  }

  private final Context context;
  private final Aliases aliases;
  private final Dominators dominators;
  private final boolean moves;

  // For each block, valid if its stamp is the current search's.
  private final int[] stamps;
  private final @Nullable Instruction[] sources;
  private final @Nullable Value[] values;

  /** Stand-ins for loads whose values took a long search, at which later searches can stop. */
  private final Map<Instruction, Value> markers = new HashMap<>();

  private int stamp;
  private int budget;
  private @Nullable Instruction found;
  private boolean passedCall;
  private boolean foundAny;

  /** With {@code moves}, loads that are only partly redundant are moved too. */
  public KnownMemory(Context context, boolean moves) {
    this.context = context;
    this.moves = moves;
    aliases = new Aliases(context);
    dominators = context.dominators();
    int limit = context.function().blockLimit();
    stamps = new int[limit];
    sources = new Instruction[limit];
    values = new Value[limit];
  }

  @Override
  public @Nullable Value apply(Instruction at) {
    if (at.has(Instruction.VOLATILE) || (at.opcode() == Opcode.LOAD && markers.containsKey(at))) {
      return null;
    }
    budget = BUDGET;
    return switch (at.opcode()) {
      case LOAD -> load(at);
      case STORE -> storesWhatIsThere(at) ? Constant.FALSE : null;
      case CALL -> earlierCall(at);
      default -> null;
    };
  }

  private boolean storesWhatIsThere(Instruction store) {
    if (!(store.operand(1) instanceof Instruction load)
        || load.opcode() != Opcode.LOAD
        || load.block() != store.block()
        || load.operand(0) != store.operand(0)
        || load.immediate() != store.immediate()
        || load.width() != store.width()
        || !load.tag().equals(store.tag())) {
      return false;
    }
    return scan(store.previous(), aliases.access(store)) == Outcome.FOUND && found == load;
  }

  /** The same call of a function that only reads, with no write since. */
  private @Nullable Value earlierCall(Instruction call) {
    if (!aliases.effects(call).writesNothing() || call.signature().results().size() != 1) {
      return null;
    }
    Block block = call.block();
    Instruction at = call.previous();
    while (budget-- > 0 && (at != null || block.predecessorCount() == 1)) {
      if (at == null) {
        block = block.predecessor(0);
        at = block.terminator();
      }
      if (at.isLike(call)
          && Arrays.equals(at.operands(), call.operands(), (a, b) -> a.isSame(b) ? 0 : 1)) {
        return at;
      }
      boolean harmless =
          at.opcode() == Opcode.CALL
              ? aliases.effects(at).writesNothing()
              : !at.opcode().hasEffect()
                  || at.opcode() == Opcode.JUMP
                  || at.opcode() == Opcode.BRANCH;
      if (!harmless) {
        return null;
      }
      at = at.previous();
    }
    return null;
  }

  private @Nullable Value load(Instruction load) {
    Access access = aliases.access(load);
    Block block = load.block();
    boolean certain = true;
    passedCall = false;
    Outcome outcome = scan(load.previous(), access);
    while (outcome == Outcome.TRANSPARENT
        && block.predecessorCount() == 1
        && !definesBase(block, access)) {
      block = block.predecessor(0);
      certain &= block.successorCount() == 1;
      outcome = scan(block.last(), access);
    }
    if (outcome == Outcome.FOUND) {
      return extract(Objects.requireNonNull(found), access, load, load);
    }
    boolean joins =
        outcome == Outcome.TRANSPARENT
            && block.predecessorCount() > 1
            && block.predecessorCount() <= MOST_PREDECESSORS;
    Value value =
        joins
            ? atJoin(load, access, block, certain && (!passedCall || Aliases.isAlwaysValid(access)))
            : null;
    if (value != null) {
      markers.put(
          context
              .before(load)
              .load(load.width(), load.operand(0), load.immediate(), load.tag(), load.flags()),
          value);
    }
    return value;
  }

  /** To be called when the pass is done. */
  public void finish() {
    for (Instruction marker : markers.keySet()) {
      if (marker.isPlaced()) {
        marker.remove();
      }
    }
  }

  private Value loaded(Instruction load) {
    return markers.getOrDefault(load, load).current();
  }

  private static boolean definesBase(Block block, Access access) {
    return access.base() instanceof Instruction base && base.block() == block;
  }

  /** The value at the start of a join; {@code anticipated} if the load is sure to follow. */
  private @Nullable Value atJoin(Instruction load, Access access, Block join, boolean anticipated) {
    int count = join.predecessorCount();
    boolean translates = definesBase(join, access);
    if (translates && access.base() != load.operand(0)) {
      return null;
    }
    Access[] accesses = new Access[count];
    int missing = -1;
    int stampBefore = stamp;
    foundAny = false;
    for (int i = 0; i < count; i++) {
      accesses[i] =
          translates ? aliases.access(load, ((Instruction) access.base()).operand(i)) : access;
      stamp += i == 0 || translates || missing == i - 1 ? 1 : 0;
      if (!explore(join.predecessor(i), accesses[i], translates ? null : join, load)) {
        Block source = join.predecessor(i);
        if (missing >= 0
            || !moves
            || !anticipated
            || source.successorCount() > 1
            || dominators.position(source) >= dominators.position(join)) {
          return null;
        }
        missing = i;
      }
    }
    if (!foundAny && missing >= 0) {
      return null;
    }
    Instruction phi = context.before(load).phi(join, load.mode(), new Value[count]);
    boolean exploredTogether = stamp == stampBefore + 1;
    for (int i = 0; i < count; i++) {
      Block source = join.predecessor(i);
      if (i == missing) {
        Instruction moved =
            context
                .before(source.terminator())
                .load(
                    load.width(),
                    accesses[i].base(),
                    accesses[i].offset(),
                    load.tag(),
                    load.flags());
        moved.setPlace(load.location(), load.scope());
        phi.setOperand(i, moved);
        continue;
      }
      if (!exploredTogether) {
        stamp++;
        budget = Integer.MAX_VALUE;
        explore(source, accesses[i], translates ? null : join, load);
      }
      phi.setOperand(i, build(source, accesses[i], translates ? null : phi, load));
    }
    return withoutTrivial(phi, load);
  }

  /**
   * Whether every path back from the end of a block finds the value, or comes round to {@code
   * join}.
   */
  private boolean explore(Block block, Access access, @Nullable Block join, Instruction load) {
    if (stamps[block.id()] == stamp) {
      return true;
    }
    stamps[block.id()] = stamp;
    values[block.id()] = null;
    budget -= BLOCK_COST;
    Outcome outcome = scanFromEnd(block, access, load);
    sources[block.id()] = outcome == Outcome.FOUND ? found : null;
    if (outcome != Outcome.TRANSPARENT) {
      foundAny |= outcome == Outcome.FOUND;
      // Around a cycle the load finds itself, which only serves if its address has not moved on.
      return outcome == Outcome.FOUND && (found != load || join != null);
    }
    if (block == join) {
      return true;
    }
    if (block.predecessorCount() == 0
        || block.predecessorCount() > MOST_PREDECESSORS
        || definesBase(block, access)) {
      return false;
    }
    for (int i = 0; i < block.predecessorCount(); i++) {
      if (!explore(block.predecessor(i), access, join, load)) {
        return false;
      }
    }
    return true;
  }

  /** The value at the end of an explored block. */
  private Value build(Block block, Access access, @Nullable Instruction joined, Instruction load) {
    Value value = values[block.id()];
    if (value != null) {
      return value.current();
    }
    Instruction source = sources[block.id()];
    if (source != null && source != load) {
      value = extract(source, access, load, block.terminator());
    } else if (joined != null && (source == load || block == joined.block())) {
      value = joined;
    } else {
      Instruction phi =
          context.before(load).phi(block, load.mode(), new Value[block.predecessorCount()]);
      values[block.id()] = phi;
      for (int i = 0; i < phi.operandCount(); i++) {
        phi.setOperand(i, build(block.predecessor(i), access, joined, load));
      }
      value = withoutTrivial(phi, load);
    }
    values[block.id()] = value;
    return value;
  }

  private static Value withoutTrivial(Instruction phi, Instruction load) {
    Value only = Edges.onlyValue(phi);
    if (only == null || only == load) {
      return phi;
    }
    phi.replaceWith(only);
    return only;
  }

  /**
   * Around a cycle lie loads that the pass has not reached, and that may be redundant themselves.
   * One of those serves only if the block has nothing better, since each would otherwise be chained
   * to the next.
   */
  private Outcome scanFromEnd(Block block, Access access, Instruction load) {
    boolean ahead = dominators.position(block) >= dominators.position(load.block());
    Instruction fallback = null;
    Outcome outcome = scan(block.last(), access);
    while (ahead
        && outcome == Outcome.FOUND
        && found != null
        && found != load
        && found.opcode() == Opcode.LOAD) {
      fallback = found;
      outcome = scan(fallback.previous(), access);
    }
    found = outcome == Outcome.LOST ? fallback : found;
    return outcome == Outcome.LOST && fallback != null && budget >= 0 ? Outcome.FOUND : outcome;
  }

  private Outcome scan(@Nullable Instruction from, Access access) {
    for (Instruction at = from; at != null; at = at.previous()) {
      budget -= at.opcode().isPure() ? 1 : ACCESS_COST;
      if (budget < 0 || (at == access.base() && at.opcode() != Opcode.PHI)) {
        return Outcome.LOST;
      }
      Opcode opcode = at.opcode();
      if (opcode == Opcode.LOAD ? at.operand(0) == access.base() : opcode.hasEffect()) {
        if (knows(at, access)) {
          found = at;
          return Outcome.FOUND;
        }
        if (aliases.mayWrite(at, access)) {
          return Outcome.LOST;
        }
        passedCall |= opcode == Opcode.CALL || opcode == Opcode.ASM || at.has(Instruction.VOLATILE);
      }
    }
    return Outcome.TRANSPARENT;
  }

  private boolean knows(Instruction at, Access access) {
    return !at.has(Instruction.VOLATILE)
        && switch (at.opcode()) {
          case LOAD, STORE ->
              at.operand(0) == access.base()
                  && access.meets(at)
                  && aliases.access(at).covers(access)
                  && canExtract(at, access);
          case MEMORY_SET ->
              at.operand(1) instanceof Constant
                  && aliases.access(at).covers(access)
                  && access.width() != Mode.F80;
          case MEMORY_COPY -> access.base() instanceof Slot && aliases.access(at).covers(access);
          default -> false;
        };
  }

  private static boolean canExtract(Instruction source, Access access) {
    Mode width = source.width();
    if (width == access.width()) {
      return true;
    }
    if (width.size() == access.size()) {
      return width != Mode.F80 && access.width() != Mode.F80;
    }
    return width.size() <= Long.BYTES
        && (source.opcode() == Opcode.STORE
            || (width.isInteger() && source.immediate() == access.offset()));
  }

  /**
   * Emits, before {@code place}, what {@code load} would read from the bytes that {@code source}
   * knows.
   */
  private Value extract(Instruction source, Access access, Instruction load, Instruction place) {
    long within = access.offset() - aliases.access(source).offset();
    boolean signed = load.has(Instruction.SIGNED);
    if (source.opcode() == Opcode.MEMORY_COPY) {
      return context
          .before(source)
          .load(
              load.width(),
              source.operand(1),
              within,
              AliasTag.ANY,
              load.flags() & Instruction.SIGNED);
    }
    if (source.opcode() == Opcode.LOAD && source.isLike(load)) {
      return loaded(source);
    }
    Builder builder = context.before(place);
    if (source.opcode() == Opcode.MEMORY_SET) {
      Constant filled = Constant.filled(load.width(), ((Constant) source.operand(1)).value());
      return load.mode().isInteger()
          ? builder.extend(filled, load.width(), load.mode(), signed)
          : filled;
    }
    Value value = source.opcode() == Opcode.LOAD ? loaded(source) : source.operand(1);
    if (within > 0) {
      value =
          builder.binary(
              Opcode.SHIFT_RIGHT_UNSIGNED,
              Reinterpretation.asInteger(builder, value),
              within * Byte.SIZE);
    }
    return Reinterpretation.asLoaded(
        builder, value, source.width(), load.width(), load.mode(), signed);
  }
}
