package stagcc.middle.gimplify.abi;

import java.util.ArrayList;
import java.util.List;
import stagcc.ir.generic.Type;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Signature;
import stagcc.middle.gimplify.abi.Passing.Kind;
import stagcc.middle.gimplify.abi.Passing.Piece;
import stagcc.target.Mode;

/**
 * The convention of 64-bit Windows, for functions with the attribute {@code ms_abi}. Each argument
 * has one word of the stack, and the first four travel in registers instead.
 *
 * <p>Such a function has to preserve registers that System V's need not. It takes them as further
 * parameters and gives them back as further results, so the back end needs no second convention.
 */
final class Microsoft extends Placement {
  static final Microsoft INSTANCE = new Microsoft();

  /** {@code rcx}, {@code rdx}, {@code r8} and {@code r9}, among System V's argument registers. */
  private static final int[] INTEGER_REGISTERS = {3, 2, 4, 5};

  private static final int FIRST_PRESERVED_VECTOR = 6;
  private static final int VECTORS = 16;

  /** {@code rdi} and {@code rsi} are the first two argument registers, and the last result ones. */
  private static final int FIRST_PRESERVED_RESULT = 2;

  private Microsoft() {}

  @Override
  Allocation start() {
    Allocation allocation = new Allocation();
    allocation.stackBytes = INTEGER_REGISTERS.length * WORD;
    return allocation;
  }

  @Override
  Passing argument(Type type, boolean named, Allocation allocation) {
    if (!fitsWord(type)) {
      return Passing.of(Kind.REFERENCE, WORD, next(Mode.I64, allocation));
    }
    int size = (int) type.size();
    int position = allocation.integers;
    Place word = next(integerMode(size), allocation);
    if (!isReal(type) || word.isOnStack()) {
      return Passing.of(Kind.PIECES, size, word);
    }
    Piece real = new Piece(0, size, Place.vector(vectorMode(type, size), position));
    return new Passing(
        Kind.PIECES, named ? List.of(real) : List.of(real, new Piece(0, size, word)));
  }

  @Override
  Passing result(Type type, Allocation allocation) {
    int size = (int) Math.min(type.size(), Integer.MAX_VALUE);
    if (isReal(type) || (size == VECTOR_BYTES && (type.isVector() || type.isInteger()))) {
      return Passing.of(Kind.PIECES, size, Place.vector(vectorMode(type, size), 0));
    }
    return fitsWord(type)
        ? Passing.of(Kind.PIECES, size, Place.integer(integerMode(size), 0))
        : Passing.of(Kind.REFERENCE, WORD, next(Mode.I64, allocation));
  }

  @Override
  public CallLayout asDefinition(CallLayout call) {
    Signature signature = call.signature();
    List<Place> parameters = new ArrayList<>(signature.parameters());
    List<Place> results = new ArrayList<>(signature.results());
    for (int i = 0; i < 2; i++) {
      parameters.add(Place.integer(Mode.I64, i));
      results.add(Place.integer(Mode.I64, FIRST_PRESERVED_RESULT + i));
    }
    for (int i = FIRST_PRESERVED_VECTOR; i < VECTORS; i++) {
      parameters.add(Place.vector(Mode.V2I64, i));
      results.add(parameters.getLast());
    }
    return new CallLayout(
        call.result(),
        call.arguments(),
        new Signature(parameters, results, signature.variadic(), signature.stackBytes()),
        results.size() - signature.results().size());
  }

  private static Place next(Mode mode, Allocation allocation) {
    return allocation.integers < INTEGER_REGISTERS.length
        ? Place.integer(mode, INTEGER_REGISTERS[allocation.integers++])
        : Place.stack(mode, allocation.stack(WORD, WORD), mode.size());
  }

  private static boolean fitsWord(Type type) {
    return type.size() <= WORD && Long.bitCount(type.size()) == 1;
  }

  private static boolean isReal(Type type) {
    return type.isFloat() && (type.size() == Float.BYTES || type.size() == Double.BYTES);
  }

  @Override
  boolean returnsResultAddress() {
    return true;
  }
}
