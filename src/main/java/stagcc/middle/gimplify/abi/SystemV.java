package stagcc.middle.gimplify.abi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.ComplexType;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.FloatType;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.VectorType;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Value;
import stagcc.middle.gimplify.abi.Passing.Kind;
import stagcc.middle.gimplify.abi.Passing.Piece;
import stagcc.target.FloatFormat;
import stagcc.target.Mode;

/** The System V AMD64 ABI, sections 3.2.3 and 3.5.7. macOS follows it too. */
final class SystemV extends CallingConvention {
  private static final int INTEGER_REGISTERS = 6;
  private static final int SAVED_INTEGER_BYTES = INTEGER_REGISTERS * WORD;
  private static final int SAVED_BYTES =
      SAVED_INTEGER_BYTES + Signature.VECTOR_REGISTERS * VECTOR_BYTES;

  // The fields of a va_list.
  private static final int GP_OFFSET = 0;
  private static final int FP_OFFSET = 4;
  private static final int OVERFLOW_ARG_AREA = 8;
  private static final int REG_SAVE_AREA = 16;

  /** The class of an eightbyte. */
  private enum Eightbyte {
    NO_CLASS,
    INTEGER,
    SSE,
    SSEUP,
    X87,
    X87UP,
    MEMORY;

    Eightbyte merge(Eightbyte other) {
      if (this == other || other == NO_CLASS) {
        return this;
      } else if (this == NO_CLASS) {
        return other;
      } else if (this == MEMORY || other == MEMORY) {
        return MEMORY;
      } else if (this == INTEGER || other == INTEGER) {
        return INTEGER;
      }
      return isX87() || other.isX87() ? MEMORY : SSE;
    }

    boolean isX87() {
      return this == X87 || this == X87UP;
    }
  }

  private final boolean apple;

  SystemV(boolean apple) {
    this.apple = apple;
  }

  @Override
  Passing argument(Type type, boolean named, Allocation allocation) {
    Eightbyte[] classes = classify(type);
    if (classes[0] != Eightbyte.MEMORY
        && classes[0] != Eightbyte.X87
        && allocation.integers + count(classes, Eightbyte.INTEGER) <= INTEGER_REGISTERS
        && allocation.vectors + count(classes, Eightbyte.SSE) <= Signature.VECTOR_REGISTERS) {
      return inRegisters(type, classes, allocation);
    }
    int size = roundUp(type.size(), WORD);
    int offset = allocation.stack(size, Math.max(WORD, type.plain().alignment()));
    if (type.isFloat() || ((type.isInteger() || type.isPointer()) && size == WORD)) {
      Mode mode =
          classes[0] == Eightbyte.X87
              ? Mode.F80
              : type.isFloat() ? vectorMode(type, type.size()) : integerMode(type.size());
      return Passing.of(Kind.PIECES, (int) type.size(), Place.stack(mode, offset, mode.size()));
    }
    return Passing.stackCopy(offset, type.size());
  }

  @Override
  Passing result(Type type, Allocation allocation) {
    if (type.plain() instanceof ComplexType complex && isX87(complex.part())) {
      int size = Mode.F80.size();
      return new Passing(
          Kind.PIECES,
          List.of(new Piece(0, size, Place.x87(0)), new Piece(size, size, Place.x87(1))));
    }
    Eightbyte[] classes = classify(type);
    return switch (classes[0]) {
      case MEMORY ->
          Passing.of(Kind.REFERENCE, WORD, Place.integer(Mode.I64, allocation.integers++));
      case X87 -> Passing.of(Kind.PIECES, Mode.F80.size(), Place.x87(0));
      default -> inRegisters(type, classes, new Allocation());
    };
  }

  @Override
  boolean returnsResultAddress() {
    return true;
  }

  @Override
  public String memoryConstraints() {
    return "moV<>";
  }

  private static Passing inRegisters(Type type, Eightbyte[] classes, Allocation allocation) {
    List<Piece> pieces = new ArrayList<>(2);
    for (int i = 0; i < classes.length; i++) {
      int size =
          (int)
              Math.min(
                  classes[1] == Eightbyte.SSEUP ? VECTOR_BYTES : WORD,
                  type.size() - (long) i * WORD);
      if (classes[i] == Eightbyte.INTEGER) {
        pieces.add(
            new Piece(i * WORD, size, Place.integer(integerMode(size), allocation.integers++)));
      } else if (classes[i] == Eightbyte.SSE) {
        pieces.add(
            new Piece(i * WORD, size, Place.vector(vectorMode(type, size), allocation.vectors++)));
      }
    }
    return new Passing(Kind.PIECES, pieces);
  }

  /** The classes of the two eightbytes. If the value goes in memory, the first says so. */
  private Eightbyte[] classify(Type type) {
    Eightbyte[] classes = {Eightbyte.NO_CLASS, Eightbyte.NO_CLASS};
    if (type.size() <= 2 * WORD) {
      classify(type.plain(), 0, classes);
    }
    if (apple && classes[1] == Eightbyte.X87UP && classes[0] == Eightbyte.INTEGER) {
      classes[1] = Eightbyte.SSE; // macOS keeps to a revision from before 0.98.
    }
    if (type.size() > 2 * WORD
        || classes[1] == Eightbyte.MEMORY
        || (classes[1] == Eightbyte.X87UP && classes[0] != Eightbyte.X87)) {
      classes[0] = Eightbyte.MEMORY;
    } else if (classes[1] == Eightbyte.SSEUP && classes[0] != Eightbyte.SSE) {
      classes[1] = Eightbyte.SSE;
    }
    return classes;
  }

  private static void classify(Type type, long offset, Eightbyte[] classes) {
    if (type.size() == 0) {
      return;
    }
    switch (type) {
      case RecordType record -> {
        for (Field field : record.fields()) {
          long start = offset + field.offset();
          if (!field.isBitField()) {
            classify(field.type().plain(), start, classes);
          } else if (field.width() > 0) {
            merge(classes, start, Eightbyte.INTEGER);
            merge(
                classes, start + (field.bit() + field.width() - 1) / Byte.SIZE, Eightbyte.INTEGER);
          }
        }
      }
      case ArrayType array -> {
        for (long i = 0; i < array.length(); i++) {
          classify(array.element().plain(), offset + i * array.element().size(), classes);
        }
      }
      case ComplexType complex -> {
        classify(complex.part(), offset, classes);
        classify(complex.part(), offset + complex.part().size(), classes);
      }
      default -> {
        Eightbyte first = offset % type.alignment() != 0 ? Eightbyte.MEMORY : classOfScalar(type);
        merge(classes, offset, first);
        if (type.size() > WORD) {
          merge(
              classes,
              offset + WORD,
              first == Eightbyte.X87
                  ? Eightbyte.X87UP
                  : first == Eightbyte.SSE ? Eightbyte.SSEUP : first);
        }
      }
    }
  }

  private static Eightbyte classOfScalar(Type type) {
    if (type instanceof VectorType vector) {
      if (vector.lane().isFloat()) {
        return vector.lanes() == 1 ? Eightbyte.MEMORY : Eightbyte.SSE;
      }
      return vector.size() < WORD ? Eightbyte.INTEGER : Eightbyte.SSE;
    }
    return isX87(type) ? Eightbyte.X87 : type.isFloat() ? Eightbyte.SSE : Eightbyte.INTEGER;
  }

  private static boolean isX87(Type type) {
    return type.plain() instanceof FloatType floating && floating.format() == FloatFormat.X87;
  }

  private static void merge(Eightbyte[] classes, long offset, Eightbyte found) {
    int index = (int) (offset / WORD);
    classes[index] = classes[index].merge(found);
  }

  private static int count(Eightbyte[] classes, Eightbyte wanted) {
    return (classes[0] == wanted ? 1 : 0) + (classes[1] == wanted ? 1 : 0);
  }

  @Override
  public void startArguments(Builder builder, Value list, Allocated named) {
    int vectorOffset = SAVED_INTEGER_BYTES + named.vectors() * VECTOR_BYTES;
    Value stack = builder.emit(Opcode.INCOMING_ARGUMENTS, Mode.I64);
    builder.store(Mode.I32, list, GP_OFFSET, Constant.i32(named.integers() * WORD));
    builder.store(Mode.I32, list, FP_OFFSET, Constant.i32(vectorOffset));
    builder.store(Mode.I64, list, OVERFLOW_ARG_AREA, builder.offset(stack, named.stackBytes()));
    builder.store(Mode.I64, list, REG_SAVE_AREA, builder.emit(Opcode.REGISTER_SAVE_AREA, Mode.I64));
  }

  @Override
  public Value nextArgument(Builder builder, Value list, Type type) {
    Supplier<Value> fromStack =
        () ->
            nextOnStack(
                builder,
                builder.offset(list, OVERFLOW_ARG_AREA),
                type.size(),
                type.plain().alignment());
    Allocation needed = new Allocation();
    List<Piece> pieces = argument(type, false, needed).pieces();
    if (needed.stackBytes > 0) {
      return fromStack.get();
    }
    Block overflow = builder.function().newBlock();
    Value integers = builder.load(Mode.I32, list, GP_OFFSET);
    Value vectors = needed.vectors > 0 ? builder.load(Mode.I32, list, FP_OFFSET) : integers;
    if (needed.vectors > 0) {
      require(
          builder, Condition.LEU, vectors, SAVED_BYTES - needed.vectors * VECTOR_BYTES, overflow);
    }
    require(
        builder, Condition.LEU, integers, SAVED_INTEGER_BYTES - needed.integers * WORD, overflow);
    builder.store(
        Mode.I32, list, GP_OFFSET, builder.offset(integers, (long) needed.integers * WORD));
    if (needed.vectors > 0) {
      builder.store(
          Mode.I32, list, FP_OFFSET, builder.offset(vectors, (long) needed.vectors * VECTOR_BYTES));
    }
    Value area = builder.load(Mode.I64, list, REG_SAVE_AREA);
    List<Value> saved = new ArrayList<>();
    for (Piece piece : pieces) {
      boolean integer = piece.place().kind() == Place.Kind.INTEGER;
      Value first = builder.extend(integer ? integers : vectors, Mode.I32, Mode.I64, false);
      long stride = integer ? WORD : VECTOR_BYTES;
      saved.add(
          builder.offset(builder.binary(Opcode.ADD, area, first), piece.place().index() * stride));
    }
    return orFromStack(builder, gather(builder, type, pieces, saved), overflow, fromStack);
  }
}
