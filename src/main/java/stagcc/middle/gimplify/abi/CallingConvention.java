package stagcc.middle.gimplify.abi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.VectorType;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;
import stagcc.target.Target;

/** A target's rules for calls. */
public abstract sealed class CallingConvention permits SystemV, Aapcs64 {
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

  public static CallingConvention of(Target target) {
    return switch (target.cpu()) {
      case X86_64 -> new SystemV(target.isApple());
      case AARCH64 -> new Aapcs64(target.isApple());
    };
  }

  /** Places a call's arguments, of which the first {@code named} match declared parameters. */
  public final CallLayout layOut(
      Type resultType, List<Type> arguments, int named, boolean variadic) {
    Allocation allocation = new Allocation();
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
        result, passings, new Signature(parameters, results, variadic, stackBytes));
  }

  /** Points the {@code va_list} at {@code list} past the current function's named parameters. */
  public abstract void startArguments(Builder builder, Value list, Allocated named);

  /** Steps the {@code va_list} at {@code list}, and returns the address of the argument. */
  public abstract Value nextArgument(Builder builder, Value list, Type type);

  /** The letters of the asm constraints that allow only memory. */
  public abstract String memoryConstraints();

  /** What a function's named parameters have taken. */
  public record Allocated(int integers, int vectors, int stackBytes) {}

  public final Allocated allocated(Type resultType, List<Type> parameters) {
    Allocation allocation = new Allocation();
    if (resultType.size() > 0) {
      result(resultType, allocation);
    }
    parameters.forEach(type -> place(type, true, allocation));
    return new Allocated(
        allocation.integers, allocation.vectors, roundUp(allocation.stackBytes, WORD));
  }

  private Passing place(Type type, boolean named, Allocation allocation) {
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

  /** Takes the next argument from the stack area that the pointer at {@code cursor} has reached. */
  static Value nextOnStack(Builder builder, Value cursor, long size, int alignment) {
    Value address = builder.load(Mode.I64, cursor, 0);
    if (alignment > WORD) {
      address = builder.binary(Opcode.AND, builder.offset(address, alignment - 1), -alignment);
    }
    builder.store(Mode.I64, cursor, 0, builder.offset(address, roundUp(size, WORD)));
    return address;
  }

  /** The address of a value whose pieces were saved at these addresses. */
  static Value gather(Builder builder, Type type, List<Passing.Piece> pieces, List<Value> saved) {
    if (pieces.size() == 1 && pieces.getFirst().size() == type.size() && type.alignment() <= WORD) {
      return saved.getFirst();
    }
    Slot whole = builder.function().newSlot("", type.size(), type.alignment(), builder.scope());
    for (int i = 0; i < pieces.size(); i++) {
      Passing.Piece piece = pieces.get(i);
      builder.copyMemory(
          builder.offset(whole, piece.offset()), saved.get(i), Constant.i64(piece.size()));
    }
    return whole;
  }

  /** Ends the path through the saved registers, adds the path through the stack, and joins them. */
  static Value orFromStack(
      Builder builder, Value fromRegisters, Block overflow, Supplier<Value> fromStack) {
    Block join = builder.function().newBlock();
    builder.jump(join);
    builder.moveTo(overflow);
    Value other = fromStack.get();
    builder.continueIn(join);
    return builder.phi(join, Mode.I64, fromRegisters, other);
  }

  /** Goes on only if {@code left condition right}; otherwise to {@code overflow}. */
  static void require(Builder builder, Condition condition, Value left, int right, Block overflow) {
    Block next = builder.function().newBlock();
    builder.branch(condition, left, Constant.i32(right), next, overflow);
    builder.moveTo(next);
  }

  private static void addPlaces(Passing passing, List<Place> places) {
    for (Passing.Piece piece : passing.pieces()) {
      places.add(piece.place());
    }
  }
}
