package stagcc.middle.scalar;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;

/** A hash table of pure instructions, which finds an equal one that dominates a place. */
final class Expressions {
  /** How many equal instructions that do not dominate are looked at. The newest come first. */
  private static final int MOST_RIVALS = 4;

  private static final int MIX = 0x9e3779b1;

  private final Dominators dominators;
  private final int[] buckets;
  private Instruction[] entries;
  private int[] chain;
  private int count = 1;

  Expressions(Dominators dominators, int expected) {
    this.dominators = dominators;
    buckets = new int[2 * Integer.highestOneBit(expected + 1)];
    entries = new Instruction[expected / 2 + 2];
    chain = new int[entries.length];
  }

  /** An instruction like {@code model}, but with these operands, in {@code block} or above it. */
  @Nullable Instruction find(Instruction model, Value first, Value second, Block block) {
    int rivals = 0;
    for (int i = buckets[bucket(model, first, second)];
        i != 0 && rivals < MOST_RIVALS;
        i = chain[i]) {
      Instruction entry = entries[i];
      if (entry != model && entry.isPlaced() && matches(entry, model, first, second)) {
        if (dominators.dominates(entry.block(), block)) {
          return entry;
        }
        rivals++;
      }
    }
    return null;
  }

  void add(Instruction at) {
    if (count == entries.length) {
      entries = Arrays.copyOf(entries, 2 * count);
      chain = Arrays.copyOf(chain, 2 * count);
    }
    int bucket = bucket(at, at.operand(0), second(at));
    entries[count] = at;
    chain[count] = buckets[bucket];
    buckets[bucket] = count++;
  }

  /** The second operand, or the only one. */
  static Value second(Instruction at) {
    return at.operand(at.operandCount() > 1 ? 1 : 0);
  }

  private int bucket(Instruction model, Value first, Value second) {
    int hash =
        (hash(first)
                + hash(second)
                + model.opcode().ordinal()
                + (model.operandCount() > 2 ? hash(model.operand(2)) : 0))
            * MIX;
    return (hash ^ hash >>> Short.SIZE) & (buckets.length - 1);
  }

  /** Never the identity hash, so that which rivals are met is the same in every run. */
  static int hash(Value value) {
    int hash =
        switch (value) {
              case Instruction at -> at.id();
              case Constant constant -> ~Long.hashCode(constant.value() * MIX);
              case Slot slot -> -slot.id() << Byte.SIZE;
              case Symbol symbol -> symbol.name().hashCode();
              case Label label -> label.number();
            }
            * MIX;
    return hash ^ hash >>> Short.SIZE;
  }

  private static boolean matches(Instruction entry, Instruction model, Value first, Value second) {
    if (!entry.isLike(model)) {
      return false;
    }
    for (int i = 2; i < model.operandCount(); i++) {
      if (!entry.operand(i).isSame(model.operand(i))) {
        return false;
      }
    }
    return (entry.operand(0).isSame(first) && second(entry).isSame(second))
        || (model.opcode().isCommutative()
            && entry.operand(0).isSame(second)
            && entry.operand(1).isSame(first));
  }
}
