package stagcc.middle.loop;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Loop;

/**
 * In a search for the best element, as in {@code if (a[i] < a[best]) best = i}, each load would
 * wait for the choice before it. This carries the element along with its index.
 */
final class ChosenElements {
  private static final int ADDRESS_DEPTH = 5;

  private final Loop loop;
  private final Instruction best;
  private final Instruction choice;

  /** Which operand of the choice is the new candidate. */
  private final int side;

  private ChosenElements(Loop loop, Instruction best, Instruction choice) {
    this.loop = loop;
    this.best = best;
    this.choice = choice;
    side = choice.operand(2) == best ? 3 : 2;
  }

  /** The loop is one block, and {@code loads} are all its accesses. */
  static void carry(Context context, Loop loop, List<Instruction> loads) {
    for (Instruction phi = loop.header().firstPhi(); phi != null; phi = phi.nextPhi()) {
      if (loop.next(phi) instanceof Instruction choice
          && choice.opcode() == Opcode.SELECT
          && (choice.operand(2) == phi) != (choice.operand(3) == phi)) {
        ChosenElements search = new ChosenElements(loop, phi, choice);
        loads.forEach(
            chosen -> loads.forEach(candidate -> search.carry(context, chosen, candidate)));
      }
    }
  }

  private void carry(Context context, Instruction chosen, Instruction candidate) {
    if (chosen == candidate
        || !chosen.isPlaced()
        || !candidate.isPlaced()
        || !chosen.isLike(candidate)
        || !corresponds(chosen.operand(0), candidate.operand(0), ADDRESS_DEPTH)
        || !context.capabilities().hasCheapSelect(chosen.mode(), choice.operand(0).mode())) {
      return;
    }
    context.optimized(chosen, "the chosen element is carried along with its index");
    Builder builder = context.before(loop.preheader().terminator());
    Value first =
        builder.load(
            chosen.width(),
            atEntry(builder, chosen.operand(0)),
            chosen.immediate(),
            chosen.tag(),
            chosen.flags());
    Instruction element =
        context.before(loop.latch().terminator()).phi(loop.header(), chosen.mode(), first, first);
    element.setOperand(
        1 - loop.entryIndex(),
        builder.select(
            choice.condition(),
            choice.operand(0),
            choice.operand(1),
            side == 2 ? candidate : element,
            side == 2 ? element : candidate));
    chosen.replaceWith(element);
  }

  /**
   * Whether one address is computed from the best index just as the other is from the candidate.
   */
  private boolean corresponds(Value chosen, Value candidate, int depth) {
    if (chosen == best || loop.isInvariant(chosen)) {
      return candidate.isSame(chosen == best ? choice.operand(side) : chosen);
    }
    Instruction model = (Instruction) chosen;
    return depth > 0
        && model.opcode().isPure()
        && candidate instanceof Instruction other
        && model.isLike(other)
        && IntStream.range(0, model.operandCount())
            .allMatch(i -> corresponds(model.operand(i), other.operand(i), depth - 1));
  }

  private Value atEntry(Builder builder, Value address) {
    if (address == best || loop.isInvariant(address)) {
      return address == best ? loop.initial(best) : address;
    }
    Instruction model = (Instruction) address;
    Instruction copy =
        builder.emit(
            model.opcode(),
            model.mode(),
            Arrays.stream(model.operands())
                .map(operand -> atEntry(builder, operand))
                .toArray(Value[]::new));
    copy.copyAttributes(model);
    return copy;
  }
}
