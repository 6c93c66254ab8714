package stagcc.middle.gimplify;

import java.util.Collections;
import java.util.List;
import stagcc.ir.generic.Type;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Value;
import stagcc.middle.gimplify.abi.Passing.Piece;

/** Cuts a value into the pieces in which it is passed, and puts it together again. */
final class Pieces {
  private final Builder builder;
  private final Memory memory;

  Pieces(Builder builder, Memory memory) {
    this.builder = builder;
    this.memory = memory;
  }

  void split(Type type, Value[] value, List<Piece> pieces, List<Value> into) {
    if (areItsShape(type, pieces)) {
      Collections.addAll(into, value);
    } else if (!pieces.isEmpty()) {
      Lvalue object = memory.spill(type, value);
      for (Piece piece : pieces) {
        into.add(memory.loadBytes(object, piece.offset(), piece.size(), piece.place().mode()));
      }
    }
  }

  /** The value, from pieces whose bits above their size may be anything. */
  Value[] join(Type type, List<Piece> pieces, Value[] received) {
    if (!areItsShape(type, pieces)) {
      Lvalue temporary = memory.temporary(type);
      store(temporary, pieces, received);
      return memory.load(temporary);
    }
    Shape shape = Shape.of(type);
    if (shape.width() != shape.mode()) {
      return Expressions.one(
          builder.extend(received[0], shape.width(), shape.mode(), shape.signed()));
    }
    return received;
  }

  void store(Lvalue object, List<Piece> pieces, Value[] received) {
    if (areItsShape(object.type(), pieces)) {
      memory.store(object, received);
      return;
    }
    for (int i = 0; i < received.length; i++) {
      memory.storeBytes(object, pieces.get(i).offset(), pieces.get(i).size(), received[i]);
    }
  }

  private static boolean areItsShape(Type type, List<Piece> pieces) {
    if (pieces.isEmpty() || Shape.isAggregate(type)) {
      return false;
    }
    Shape shape = Shape.of(type);
    Piece first = pieces.getFirst();
    return shape.count() == pieces.size()
        && shape.mode() == first.place().mode()
        && shape.width().size() == first.size();
  }
}
