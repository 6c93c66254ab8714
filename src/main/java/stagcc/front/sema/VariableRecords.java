package stagcc.front.sema;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;

/**
 * GNU C's records that have members of variable length. The members up to the first such one are
 * placed as usual. Each later member, or run of bit-fields, is laid out as a record of its own, a
 * segment, whose offset is worked out when the definition is reached.
 */
final class VariableRecords extends Topic {
  private record Segment(RecordType type, Variable offset) {}

  private final Map<Field, Segment> segments = new IdentityHashMap<>();

  VariableRecords(Analyzer sema) {
    super(sema);
  }

  /** Completes a record, and returns what works out its offsets and its size. */
  List<Expr> complete(RecordType record, List<RecordLayout> layouts, int requested, int location) {
    List<Expr> effects = new ArrayList<>();
    Expr end = nodes.size(0, location);
    int alignment = Math.max(1, requested);
    for (RecordLayout layout : layouts) {
      alignment = Math.max(alignment, layout.alignment());
      Expr start = record.isUnion() ? nodes.size(0, location) : roundUp(end, layout.alignment());
      if (layout != layouts.getFirst()) {
        RecordType type = new RecordType(null, false, location);
        type.complete(layout.fields(), layout.size(1), layout.alignment(), location);
        Segment segment = new Segment(type, store(start, effects));
        layout.fields().forEach(field -> segments.put(field, segment));
        start = nodes.reference(segment.offset, location);
      }
      Expr next = nodes.binary(Operator.ADD, start, sizeOf(layout, record.isUnion(), location));
      end = record.isUnion() ? greater(end, next) : next;
    }
    record.complete(layouts.getFirst().fields(), 0, alignment, location);
    record.setVariableSize(store(roundUp(end, alignment), effects));
    return effects;
  }

  private Expr sizeOf(RecordLayout layout, boolean union, int location) {
    Expr fixed = nodes.size(layout.size(1), location);
    Type last = layout.fields().getLast().type();
    if (last.sizeVariable() == null) {
      return fixed;
    }
    Expr variable = nodes.sizeOf(last, location);
    return union ? greater(fixed, variable) : nodes.binary(Operator.ADD, fixed, variable);
  }

  private Expr greater(Expr first, Expr second) {
    return nodes.let(
        first,
        second,
        (a, b) -> nodes.conditional(nodes.binary(Operator.LESS, a, b), b, a, a.location()));
  }

  private Expr roundUp(Expr offset, int alignment) {
    return nodes.binary(
        Operator.AND, nodes.binary(Operator.ADD, offset, alignment - 1), -alignment);
  }

  private Variable store(Expr value, List<Expr> effects) {
    Variable variable = Variable.temporary(types.unsignedLong, value.location());
    sema.nested.noteExtent(variable);
    effects.add(nodes.assign(nodes.reference(variable, value.location()), value));
    return variable;
  }

  /** The part of an object in which a field has a constant offset. */
  Expr holderOf(Field field, Expr object) {
    Segment segment = segments.get(field);
    if (segment == null) {
      return object;
    }
    int at = object.location();
    Expr address =
        nodes.binary(
            Operator.POINTER_ADD,
            nodes.addressOf(object),
            nodes.convert(nodes.reference(segment.offset, at), types.signedLong));
    return nodes.objectAt(address, segment.type.qualified(object.type().qualifiers()));
  }
}
