package stagcc.ir.generic;

import org.jspecify.annotations.Nullable;

/**
 * A type. Qualifiers, typedef names and attributes are held by a {@link Variant} around the
 * {@linkplain #plain plain} type, so switch on {@code type.plain()}. The questions here see through
 * variants. Types belong to one translation unit.
 */
public abstract sealed class Type
    permits VoidType,
        IntegerType,
        EnumType,
        FloatType,
        ComplexType,
        PointerType,
        ArrayType,
        VectorType,
        RecordType,
        FunctionType,
        ErrorType,
        Variant {
  public static final int CONST = 1;
  public static final int VOLATILE = 2;
  public static final int RESTRICT = 4;

  /** It affects layout only: the front end has turned each access into a builtin. */
  public static final int ATOMIC = 8;

  private final Type plain;
  private final int qualifiers;
  private @Nullable PointerType pointer;

  Type() {
    this.plain = this;
    this.qualifiers = 0;
  }

  Type(Type plain, int qualifiers) {
    this.plain = plain;
    this.qualifiers = qualifiers;
  }

  /** This type without its qualifiers, typedef name and attributes. */
  public final Type plain() {
    return plain;
  }

  /** The size in bytes; 0 if the type is incomplete or of variable length. */
  public abstract long size();

  public abstract int alignment();

  public boolean isComplete() {
    return true;
  }

  /** Whether an access through this type may touch an object of any type. */
  public boolean mayAlias() {
    return false;
  }

  /** The qualifier bits. Those of an array are on its elements. */
  public final int qualifiers() {
    return qualifiers;
  }

  public final boolean has(int qualifier) {
    return (qualifiers & qualifier) != 0;
  }

  public final boolean isVolatile() {
    return has(VOLATILE);
  }

  /** The element type under any number of array dimensions, or this type. */
  public final Type innermost() {
    return plain instanceof ArrayType array ? array.element().innermost() : this;
  }

  /** This type with more qualifiers. */
  public final Type qualified(int more) {
    if ((more & ~qualifiers) == 0 || plain instanceof ErrorType) {
      return this;
    }
    if (plain instanceof ArrayType array) {
      Type result = array.withElement(array.element().qualified(more));
      return alignment() == array.alignment() ? result : Variant.aligned(result, alignment());
    }
    return Variant.qualifying(this, more);
  }

  /** This type without qualifiers; it keeps a typedef name that brings none. */
  public final Type unqualified() {
    Type type = this;
    while (type.qualifiers != 0) {
      type = ((Variant) type).base();
    }
    return type;
  }

  /** The pointer to this type. */
  public final PointerType pointer() {
    if (pointer == null) {
      pointer = new PointerType(this, PointerType.Role.ORDINARY);
    }
    return pointer;
  }

  /** Whether this is an integer, a boolean or an enumeration. */
  public final boolean isInteger() {
    return plain instanceof IntegerType || plain instanceof EnumType;
  }

  /** For an integer or an enumeration, the integer type that represents it. */
  public final IntegerType asInteger() {
    return plain instanceof EnumType enumeration ? enumeration.underlying() : (IntegerType) plain;
  }

  /** Whether this is an integer of more than 128 bits. */
  public final boolean isHuge() {
    return plain instanceof IntegerType integer && integer.size() > 2 * Long.BYTES;
  }

  public final boolean isBool() {
    return isInteger() && asInteger().rank() == IntegerType.Rank.BOOL;
  }

  /** Whether this is a signed integer. */
  public final boolean isSigned() {
    return isInteger() && asInteger().signed();
  }

  public final boolean isFloat() {
    return plain instanceof FloatType;
  }

  public final boolean isComplex() {
    return plain instanceof ComplexType;
  }

  public final boolean isArithmetic() {
    return isInteger() || isFloat() || isComplex();
  }

  public final boolean isPointer() {
    return plain instanceof PointerType;
  }

  public final boolean isScalar() {
    return isInteger() || isPointer() || isFloat() || isComplex();
  }

  public final boolean isVoid() {
    return plain instanceof VoidType;
  }

  public final boolean isArray() {
    return plain instanceof ArrayType;
  }

  public final boolean isVector() {
    return plain instanceof VectorType;
  }

  public final boolean isRecord() {
    return plain instanceof RecordType;
  }

  public final boolean isFunction() {
    return plain instanceof FunctionType;
  }

  public final boolean isError() {
    return plain instanceof ErrorType;
  }

  /** For a pointer, the type that it points to. */
  public final Type pointee() {
    return ((PointerType) plain).target();
  }

  /** The variable that holds this type's size in bytes, if that is known only at run time. */
  public final @Nullable Variable sizeVariable() {
    if (plain instanceof ArrayType array) {
      return array.extent() == null ? null : array.extent().size();
    }
    return plain instanceof RecordType record ? record.variableSize() : null;
  }

  /** The type as C spells it. */
  @Override
  public final String toString() {
    return TypePrinter.declare(this, "");
  }
}
