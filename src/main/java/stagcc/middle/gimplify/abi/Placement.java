package stagcc.middle.gimplify.abi;

import java.util.ArrayList;
import java.util.List;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.VectorType;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Signature;
import stagcc.target.Mode;

/** Rules for where arguments and results travel. */
public abstract sealed class Placement permits CallingConvention, Microsoft {
  static final int WORD = 8;
  static final int VECTOR_BYTES = 16;

  /** The registers and the stack that the arguments so far have taken. */
  static final class Allocation {
    int integers;
    int vectors;
    int stackBytes;

    int stack(long size, int alignment) {
      int offset = roundUp(stackBytes, alignment);
      stackBytes = Math.toIntExact(offset + size);
      return offset;
    }
  }

  /** Places a call's arguments, of which the first {@code named} match declared parameters. */
  public final CallLayout layOut(
      Type resultType, List<Type> arguments, int named, boolean variadic) {
    Allocation allocation = start();
    List<Place> parameters = new ArrayList<>(arguments.size() + 1);
    List<Place> results = new ArrayList<>(1);
    Passing result = resultType.size() == 0 ? Passing.NOTHING : result(resultType, allocation);
    addPlaces(result, result.kind() == Passing.Kind.PIECES ? results : parameters);
    if (result.kind() == Passing.Kind.REFERENCE && returnsResultAddress()) {
      results.add(Place.integer(Mode.I64, 0));
    }
    List<Passing> passings = new ArrayList<>(arguments.size());
    for (Type type : arguments) {
      Passing passing = place(type, passings.size() < named, allocation);
      passings.add(passing);
      addPlaces(passing, parameters);
    }
    int stackBytes = roundUp(allocation.stackBytes, WORD);
    return new CallLayout(
        result, passings, new Signature(parameters, results, variadic, stackBytes), 0);
  }

  /** A call as the function that is called sees it. */
  public CallLayout asDefinition(CallLayout call) {
    return call;
  }

  /** What is taken before the first argument. */
  Allocation start() {
    return new Allocation();
  }

  final Passing place(Type type, boolean named, Allocation allocation) {
    if (type instanceof PointerType pointer && pointer.isStaticChain()) {
      return Passing.of(Passing.Kind.PIECES, WORD, Place.staticChain());
    }
    return type.size() == 0 ? Passing.NOTHING : argument(type, named, allocation);
  }

  abstract Passing argument(Type type, boolean named, Allocation allocation);

  abstract Passing result(Type type, Allocation allocation);

  /** Whether a function that returns in memory also returns the address that it was given. */
  abstract boolean returnsResultAddress();

  static int roundUp(long value, int multiple) {
    return Math.toIntExact(Math.ceilDiv(value, multiple) * multiple);
  }

  static Mode integerMode(long size) {
    return size > Integer.BYTES ? Mode.I64 : Mode.I32;
  }

  /** The mode in which {@code size} bytes of a value travel in a vector register. */
  static Mode vectorMode(Type type, long size) {
    if (size < VECTOR_BYTES) {
      return size > Float.BYTES ? Mode.F64 : Mode.F32;
    } else if (type.plain() instanceof VectorType vector && vector.lanes() > 1) {
      int lane = (int) vector.lane().size();
      boolean floating = vector.lane().isFloat() && lane >= Float.BYTES;
      return (floating ? vectorMode(vector.lane(), lane) : Mode.integer(lane)).vector();
    }
    return type.isFloat() ? Mode.F128 : Mode.V2I64;
  }

  private static void addPlaces(Passing passing, List<Place> places) {
    for (Passing.Piece piece : passing.pieces()) {
      places.add(piece.place());
    }
  }
}
