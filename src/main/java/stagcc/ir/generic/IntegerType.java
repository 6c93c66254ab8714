package stagcc.ir.generic;

import java.math.BigInteger;

/**
 * An integer type. Where the {@linkplain #precision precision} is below the size, as in {@code
 * _BitInt(7)}, each result wraps to the precision and is kept sign- or zero-extended.
 */
public final class IntegerType extends Type {
  /** Orders types of equal precision (C23 6.3.1.1). */
  public enum Rank {
    BOOL,
    BIT_PRECISE,
    BIT_FIELD,
    CHAR,
    SHORT,
    INT,
    LONG,
    LONG_LONG,
    INT128
  }

  private final String name;
  private final Rank rank;
  private final int size;
  private final int alignment;
  private final int precision;
  private final boolean signed;

  IntegerType(String name, Rank rank, int size, int alignment, int precision, boolean signed) {
    this.name = name;
    this.rank = rank;
    this.size = size;
    this.alignment = alignment;
    this.precision = precision;
    this.signed = signed;
  }

  public String name() {
    return name;
  }

  public Rank rank() {
    return rank;
  }

  /** The number of value bits, with the sign. */
  public int precision() {
    return precision;
  }

  public boolean signed() {
    return signed;
  }

  public BigInteger minimum() {
    return signed ? BigInteger.ONE.shiftLeft(precision - 1).negate() : BigInteger.ZERO;
  }

  public BigInteger maximum() {
    return BigInteger.ONE.shiftLeft(signed ? precision - 1 : precision).subtract(BigInteger.ONE);
  }

  /** Whether the value is in this type's range. */
  public boolean holds(BigInteger value) {
    return signed
        ? value.bitLength() < precision
        : value.signum() >= 0 && value.bitLength() <= precision;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public int alignment() {
    return alignment;
  }

  @Override
  public boolean mayAlias() {
    return rank == Rank.CHAR;
  }
}
