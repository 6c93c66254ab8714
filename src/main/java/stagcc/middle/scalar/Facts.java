package stagcc.middle.scalar;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Relation;

/**
 * What is known of values at one point of a walk down the dominator tree: a range for each integer,
 * and the comparisons that hold. What is learnt below a {@link #mark} is forgotten by {@link
 * #undo}.
 */
final class Facts {
  private static final int MOST_RELATIONS = 8;

  private final @Nullable Range[] ranges;
  private final @Nullable Link[] relations;
  private final List<Saved> log = new ArrayList<>();

  private record Link(Relation relation, @Nullable Link next) {}

  private record Saved(int id, @Nullable Range range, @Nullable Link relations) {}

  Facts(int valueLimit) {
    ranges = new Range[valueLimit];
    relations = new Link[valueLimit];
  }

  Range range(Value value) {
    if (value instanceof Constant constant) {
      return new Range(constant.value(), constant.value());
    }
    Range range =
        value instanceof Instruction at && at.id() < ranges.length ? ranges[at.id()] : null;
    return range != null ? range : Range.all(value.mode());
  }

  /** Sets what holds wherever the value exists. */
  void define(Instruction at, Range range) {
    ranges[at.id()] = range;
  }

  int mark() {
    return log.size();
  }

  void undo(int mark) {
    while (log.size() > mark) {
      Saved saved = log.removeLast();
      ranges[saved.id] = saved.range;
      relations[saved.id] = saved.relations;
    }
  }

  void assume(Relation relation) {
    assumeOfLeft(relation);
    assumeOfLeft(relation.swapped());
  }

  private void assumeOfLeft(Relation relation) {
    if (!(relation.left() instanceof Instruction left) || left.id() >= ranges.length) {
      return;
    }
    save(left);
    relations[left.id()] = new Link(relation, relations[left.id()]);
    if (left.mode().isInteger()) {
      narrow(left, range(left).where(relation.condition(), range(relation.right())));
    }
  }

  /** Narrows a value, and the value that it is a constant away from or an extension of. */
  void narrow(Value value, Range range) {
    if (!(value instanceof Instruction at) || at.id() >= ranges.length) {
      return;
    }
    save(at);
    ranges[at.id()] = range(at).within(range.low(), range.high());
    if (at.opcode() == Opcode.ADD && at.operand(1) instanceof Constant added) {
      Range source = range.apply(Opcode.SUBTRACT, range(added));
      if (source.fits(at.mode())) {
        narrow(at.operand(0), source);
      }
    }
  }

  private void save(Instruction at) {
    log.add(new Saved(at.id(), ranges[at.id()], relations[at.id()]));
  }

  @Nullable Constant decide(Relation question) {
    Constant answer =
        question.left().mode().isInteger()
            ? range(question.left()).compare(question.condition(), range(question.right()))
            : null;
    Link link =
        question.left() instanceof Instruction left && left.id() < ranges.length
            ? relations[left.id()]
            : null;
    for (int i = 0; answer == null && link != null && i < MOST_RELATIONS; i++, link = link.next) {
      answer = link.relation.decide(question);
    }
    return answer;
  }
}
