package stagcc.middle.gimplify.abi;

import java.util.List;
import java.util.function.Supplier;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.Type;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;
import stagcc.target.Target;

/** A target's own rules for calls, and for {@code va_list}. */
public abstract sealed class CallingConvention extends Placement permits SystemV, Aapcs64 {
  public static CallingConvention of(Target target) {
    return switch (target.cpu()) {
      case X86_64 -> new SystemV(target.isApple());
      case AARCH64 -> new Aapcs64(target.isApple());
    };
  }

  /** The rules for a function of this type: these, unless an attribute says otherwise. */
  public final Placement forType(FunctionType type) {
    return type.hasMicrosoftConvention() ? Microsoft.INSTANCE : this;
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
}
