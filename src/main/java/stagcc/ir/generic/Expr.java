package stagcc.ir.generic;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import stagcc.target.Real;

/**
 * An expression. {@link Reference}, {@link Dereference} and {@link CompoundLiteral} are lvalues,
 * and so are a {@link Member}, an {@link Index} and a {@link Part} of one. An lvalue is read where
 * a value is needed; its type carries its qualifiers. No node is shared between two places, unless
 * it is a constant or a reference.
 */
public sealed interface Expr {
  Type type();

  int location();

  /** The expressions directly inside this one, in order; those in a block's statements are not. */
  default List<Expr> operands() {
    return switch (this) {
      case IntegerConstant _, RealConstant _, Reference _, LabelAddress _, Invalid _ -> List.of();
      case Dereference node -> List.of(node.pointer);
      case Member node -> List.of(node.record);
      case Index node -> List.of(node.array, node.index);
      case Part node -> List.of(node.complex);
      case CompoundLiteral node ->
          node.initializer.elements().stream().map(Initializer.Element::value).toList();
      case AddressOf node -> List.of(node.operand);
      case Convert node -> List.of(node.operand);
      case Reinterpret node -> List.of(node.operand);
      case Compose node -> node.parts;
      case Splat node -> List.of(node.lane);
      case Unary node -> List.of(node.operand);
      case Binary node -> List.of(node.left, node.right);
      case Conditional node -> List.of(node.condition, node.then, node.otherwise);
      case Sequence node -> List.of(node.first, node.second);
      case Assign node -> List.of(node.target, node.value);
      case Update node -> List.of(node.target, node.value);
      case Call node -> Stream.concat(Stream.of(node.callee), node.arguments.stream()).toList();
      case BuiltinCall node -> node.arguments;
      case BlockValue node -> node.value == null ? List.of() : List.of(node.value);
    };
  }

  /** What a constant was made from. It is for messages and dumps, and has no other meaning. */
  sealed interface Origin permits Enumerator, Folded, TypeQuery {}

  /** An operation on constants; it is not defined if it overflowed. */
  record Folded(Expr operation, boolean isDefined) implements Origin {
    public Folded(Expr operation) {
      this(operation, true);
    }
  }

  /** A question such as {@code sizeof}. */
  record TypeQuery(String operator, Type operand) implements Origin {}

  /**
   * An integer or a pointer. {@code high:value} is its value in 128 bits, extended as its type's
   * sign asks; so {@code value} alone serves for a type of up to eight bytes.
   *
   * @param huge the whole value, where 128 bits do not hold it; {@code high} is then only its sign
   */
  record IntegerConstant(
      Type type,
      long value,
      long high,
      @Nullable BigInteger huge,
      @Nullable Origin origin,
      int location)
      implements Expr {
    public IntegerConstant(
        Type type, long value, long high, @Nullable Origin origin, int location) {
      this(type, value, high, null, origin, location);
    }

    /** A constant from a value that its type holds. */
    public IntegerConstant(Type type, long value, int location) {
      this(type, value, value < 0 && type.isSigned() ? -1 : 0, null, location);
    }

    public boolean isZero() {
      return value == 0 && high == 0;
    }

    public boolean isNegative() {
      return high < 0 && type.isSigned();
    }

    /** The mathematical value. */
    public BigInteger exact() {
      if (huge != null) {
        return huge;
      }
      if (high == value >> (Long.SIZE - 1) && (high == 0 || type.isSigned())) {
        return BigInteger.valueOf(value);
      }
      byte[] bytes = ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(value).array();
      return type.isSigned() ? new BigInteger(bytes) : new BigInteger(1, bytes);
    }
  }

  record RealConstant(Type type, Real value, int location) implements Expr {}

  /** A variable or a function. A string literal is an anonymous variable. */
  record Reference(Type type, Symbol symbol, int location) implements Expr {}

  record Dereference(Type type, Expr pointer, int location) implements Expr {}

  /** A member of a record, which need not be an lvalue. A bit-field has its declared type. */
  record Member(Type type, Expr record, Field field, int location) implements Expr {}

  /**
   * An element of an array or a lane of a vector, neither of which need be an lvalue. The elements
   * have a constant size, and the index is a {@code long} that counts them.
   */
  record Index(Type type, Expr array, Expr index, int location) implements Expr {}

  /** The real or the imaginary part of a complex value. */
  record Part(Type type, Expr complex, boolean imaginary, int location) implements Expr {}

  /** Initializes an automatic variable of the enclosing block each time, and stands for it. */
  record CompoundLiteral(Type type, Variable variable, Initializer initializer, int location)
      implements Expr {}

  /**
   * The address of an lvalue or a function, as any pointer type; so this is array decay too. An
   * array in a record that is no lvalue is first copied to a temporary.
   */
  record AddressOf(Type type, Expr operand, int location) implements Expr {}

  record LabelAddress(Type type, Label label, int location) implements Expr {}

  /**
   * Converts a value: between any of the integer, floating and complex types, between pointers and
   * integers, lane by lane between vectors of equal length, to its own type (so that it is read,
   * and no longer an lvalue), or to void. Conversion to a boolean compares with zero.
   */
  record Convert(Type type, Expr operand, int location) implements Expr {}

  /** The same bits as another integer, floating or vector type of the same size. */
  record Reinterpret(Type type, Expr operand, int location) implements Expr {}

  /** A complex value from its two parts, or a vector from all of its lanes. */
  record Compose(Type type, List<Expr> parts, int location) implements Expr {}

  /** A vector with one value in each lane. */
  record Splat(Type type, Expr lane, int location) implements Expr {}

  /** An operation on one operand, which has the type of the result unless it is a condition. */
  record Unary(Type type, Kind kind, Expr operand, int location) implements Expr {
    /** {@code NOT} takes a condition and gives an int. */
    public enum Kind {
      NEGATE,
      COMPLEMENT,
      CONJUGATE,
      NOT
    }
  }

  record Binary(Type type, Operator operator, Expr left, Expr right, int location)
      implements Expr {}

  /** Both arms have the type of the result, which may be void or a record. */
  record Conditional(Type type, Expr condition, Expr then, Expr otherwise, int location)
      implements Expr {}

  /** Evaluates {@code first} for its effects, then gives the value of {@code second}. */
  record Sequence(Type type, Expr first, Expr second, int location) implements Expr {}

  /** Stores a value of the target's type, and gives it; for a bit-field, cut to the width. */
  record Assign(Type type, Expr target, Expr value, int location) implements Expr {}

  /**
   * Compound assignment, increment and decrement: converts the target to {@code computation},
   * applies the operator as {@link Binary} would, converts back and stores. The value is evaluated
   * first.
   *
   * @param postfix whether the result is the target's old value
   */
  record Update(
      Type type,
      Operator operator,
      Expr target,
      Expr value,
      Type computation,
      boolean postfix,
      int location)
      implements Expr {}

  /**
   * A call through a pointer to a function. Each argument has the type that it is passed in; a
   * transparent union arrives here as its first member.
   */
  record Call(Type type, Expr callee, List<Expr> arguments, int location) implements Expr {
    public FunctionType signature() {
      return (FunctionType) callee.type().pointee().plain();
    }

    /** The function that is called by name, if one is. */
    public @Nullable Function function() {
      return callee instanceof AddressOf address
              && address.operand instanceof Reference reference
              && reference.symbol instanceof Function function
          ? function
          : null;
    }
  }

  record BuiltinCall(Type type, Builtin builtin, List<Expr> arguments, int location)
      implements Expr {}

  /** Runs a block, then evaluates {@code value}, if there is one, before the block's scope ends. */
  record BlockValue(Type type, Stmt.Block block, @Nullable Expr value, int location)
      implements Expr {}

  /** Stands for what was reported as wrong. It never leaves the front end. */
  record Invalid(Type type, int location) implements Expr {}
}
