package stagcc.middle.gimplify.abi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.ComplexType;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Value;
import stagcc.middle.gimplify.abi.Passing.Kind;
import stagcc.middle.gimplify.abi.Passing.Piece;
import stagcc.target.Mode;

/**
 * The Procedure Call Standard for the Arm 64-bit Architecture, section 6.8 and its appendix on
 * variable arguments. Apple packs scalars on the stack, lets a 16-byte value start in an odd
 * register, and passes every variable argument on the stack.
 */
final class Aapcs64 extends CallingConvention {
  private static final int REGISTERS = 8;
  private static final int MAX_HOMOGENEOUS_MEMBERS = 4;

  // The fields of a va_list on Linux.
  private static final int STACK = 0;
  private static final int GR_TOP = 8;
  private static final int VR_TOP = 16;
  private static final int GR_OFFS = 24;
  private static final int VR_OFFS = 28;

  private final boolean apple;

  Aapcs64(boolean apple) {
    this.apple = apple;
  }

  @Override
  Passing argument(Type type, boolean named, Allocation allocation) {
    boolean registers = named || !apple;
    Type member = homogeneousMember(type);
    if (member != null) {
      int size = (int) member.size();
      int count = (int) (type.size() / size);
      if (registers && allocation.vectors + count <= REGISTERS) {
        List<Piece> pieces = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
          pieces.add(
              new Piece(
                  i * size, size, Place.vector(vectorMode(member, size), allocation.vectors++)));
        }
        return new Passing(Kind.PIECES, pieces);
      }
      allocation.vectors = registers ? REGISTERS : allocation.vectors;
      return onStack(type, apple && named, allocation);
    } else if (type.size() > 2 * WORD) {
      Place place =
          registers && allocation.integers < REGISTERS
              ? Place.integer(Mode.I64, allocation.integers++)
              : Place.stack(Mode.I64, allocation.stack(WORD, WORD), WORD);
      return Passing.of(Kind.REFERENCE, WORD, place);
    }
    int words = roundUp(type.size(), WORD) / WORD;
    if (!apple && words == 2 && naturalAlignment(type) > WORD) {
      allocation.integers = roundUp(allocation.integers, 2);
    }
    if (registers && allocation.integers + words <= REGISTERS) {
      List<Piece> pieces = new ArrayList<>(words);
      for (int i = 0; i < words; i++) {
        int size = (int) Math.min(WORD, type.size() - (long) i * WORD);
        pieces.add(
            new Piece(i * WORD, size, Place.integer(integerMode(size), allocation.integers++)));
      }
      return new Passing(Kind.PIECES, pieces);
    }
    allocation.integers = registers ? REGISTERS : allocation.integers;
    return onStack(type, apple && named && type.isInteger(), allocation);
  }

  private Passing onStack(Type type, boolean packed, Allocation allocation) {
    int size = (int) type.size();
    int alignment = naturalAlignment(type);
    int offset =
        packed
            ? allocation.stack(size, alignment)
            : allocation.stack(roundUp(size, WORD), Math.max(WORD, alignment));
    if (((type.isInteger() || type.isPointer()) && size <= WORD)
        || (type.isFloat() && size >= Float.BYTES)) {
      Mode mode = type.isFloat() ? vectorMode(type, size) : integerMode(size);
      return Passing.of(Kind.PIECES, size, Place.stack(mode, offset, packed ? size : mode.size()));
    }
    return Passing.stackCopy(offset, size);
  }

  @Override
  Passing result(Type type, Allocation allocation) {
    Passing passing = argument(type, true, new Allocation());
    return passing.kind() == Kind.PIECES
        ? passing
        : Passing.of(Kind.REFERENCE, WORD, Place.resultAddress());
  }

  @Override
  boolean returnsResultAddress() {
    return false;
  }

  @Override
  public String memoryConstraints() {
    return "moV<>QUmp";
  }

  /** On Linux a record's own {@code aligned} attribute does not count, only its members'. */
  private int naturalAlignment(Type type) {
    int alignment = type.plain().alignment();
    if (!apple && type.plain() instanceof RecordType record) {
      alignment = 1;
      for (Field field : record.fields()) {
        alignment =
            Math.max(alignment, field.isBitField() ? field.type().alignment() : field.alignment());
      }
    }
    return Math.min(alignment, VECTOR_BYTES);
  }

  /** The one floating or short vector type that makes up all of a type, at most four times. */
  private static @Nullable Type homogeneousMember(Type type) {
    if (type.isInteger()
        || type.isPointer()
        || type.size() > MAX_HOMOGENEOUS_MEMBERS * VECTOR_BYTES) {
      return null;
    }
    List<Type> leaves = new ArrayList<>();
    long count = countLeaves(type.plain(), leaves);
    if (count < 1 || count > MAX_HOMOGENEOUS_MEMBERS) {
      return null;
    }
    Type first = leaves.getFirst();
    for (Type leaf : leaves) {
      boolean shortVector = leaf.isVector() && (leaf.size() == WORD || leaf.size() == VECTOR_BYTES);
      if (!(leaf.isFloat() || shortVector)
          || leaf.isFloat() != first.isFloat()
          || leaf.size() != first.size()) {
        return null;
      }
    }
    return count * first.size() == type.size() ? first : null;
  }

  /** Lists the types of the leaves, and counts them; a union counts as its largest member. */
  private static long countLeaves(Type type, List<Type> leaves) {
    return switch (type) {
      case RecordType record -> {
        long count = 0;
        for (Field field : record.fields()) {
          long inField = field.width() == 0 ? 0 : countLeaves(field.type().plain(), leaves);
          count = record.isUnion() ? Math.max(count, inField) : count + inField;
        }
        yield count;
      }
      case ArrayType array when array.length() > 0 ->
          array.length() * countLeaves(array.element().plain(), leaves);
      case ComplexType complex -> 2 * countLeaves(complex.part(), leaves);
      default -> {
        leaves.add(type);
        yield 1;
      }
    };
  }

  @Override
  public void startArguments(Builder builder, Value list, Allocated named) {
    Value stack = builder.emit(Opcode.INCOMING_ARGUMENTS, Mode.I64);
    builder.store(Mode.I64, list, STACK, builder.offset(stack, named.stackBytes()));
    if (!apple) {
      Value area = builder.emit(Opcode.REGISTER_SAVE_AREA, Mode.I64);
      builder.store(Mode.I64, list, GR_TOP, builder.offset(area, REGISTERS * WORD));
      builder.store(
          Mode.I64, list, VR_TOP, builder.offset(area, REGISTERS * (WORD + VECTOR_BYTES)));
      builder.store(Mode.I32, list, GR_OFFS, Constant.i32((named.integers() - REGISTERS) * WORD));
      builder.store(
          Mode.I32, list, VR_OFFS, Constant.i32((named.vectors() - REGISTERS) * VECTOR_BYTES));
    }
  }

  @Override
  public Value nextArgument(Builder builder, Value list, Type type) {
    Passing passing = argument(type, true, new Allocation());
    if (passing.kind() == Kind.REFERENCE) {
      return builder.load(Mode.I64, nextArgument(builder, list, type.pointer()), 0);
    }
    int alignment = naturalAlignment(type);
    Supplier<Value> fromStack = () -> nextOnStack(builder, list, type.size(), alignment);
    if (apple) {
      return fromStack.get();
    }
    List<Piece> pieces = passing.pieces();
    boolean integer = pieces.getFirst().place().kind() == Place.Kind.INTEGER;
    long stride = integer ? WORD : VECTOR_BYTES;
    Block overflow = builder.function().newBlock();
    Value offset = builder.load(Mode.I32, list, integer ? GR_OFFS : VR_OFFS);
    require(builder, Condition.LT, offset, 0, overflow);
    if (integer && pieces.size() == 2 && alignment > WORD) {
      offset = builder.binary(Opcode.AND, builder.offset(offset, alignment - 1), -alignment);
    }
    Value next = builder.offset(offset, pieces.size() * stride);
    builder.store(Mode.I32, list, integer ? GR_OFFS : VR_OFFS, next);
    require(builder, Condition.LE, next, 0, overflow);
    Value top = builder.load(Mode.I64, list, integer ? GR_TOP : VR_TOP);
    Value first = builder.binary(Opcode.ADD, top, builder.extend(offset, Mode.I32, Mode.I64, true));
    List<Value> saved = new ArrayList<>();
    for (int i = 0; i < pieces.size(); i++) {
      saved.add(builder.offset(first, i * stride));
    }
    return orFromStack(builder, gather(builder, type, pieces, saved), overflow, fromStack);
  }
}
