package stagcc.ir.gimple;

import stagcc.target.Mode;

/**
 * How two values are compared. On floats, {@link #NE} and those that begin with {@code UN} hold
 * when either is a NaN, and the others do not.
 */
public enum Condition {
  EQ("=="),
  NE("!="),
  LT("<"),
  LE("<="),
  GT(">"),
  GE(">="),
  // Unsigned integers.
  LTU("<u"),
  LEU("<=u"),
  GTU(">u"),
  GEU(">=u"),
  // Floats.
  UNLT("u<"),
  UNLE("u<="),
  UNGT("u>"),
  UNGE("u>="),
  UNEQ("u=="),
  LTGT("<>"),
  ORDERED("ord"),
  UNORDERED("unord");

  private final String spelling;

  Condition(String spelling) {
    this.spelling = spelling;
  }

  public String spelling() {
    return spelling;
  }

  public boolean isUnsigned() {
    return this == LTU || this == LEU || this == GTU || this == GEU;
  }

  public boolean isEquality() {
    return this == EQ || this == NE;
  }

  /** The same order on unsigned integers. */
  public Condition unsigned() {
    return switch (this) {
      case LT -> LTU;
      case LE -> LEU;
      case GT -> GTU;
      case GE -> GEU;
      default -> this;
    };
  }

  /** The same order on signed integers. */
  public Condition signed() {
    return switch (this) {
      case LTU -> LT;
      case LEU -> LE;
      case GTU -> GT;
      case GEU -> GE;
      default -> this;
    };
  }

  /** What holds when the operands change places. */
  public Condition swapped() {
    return switch (this) {
      case LT -> GT;
      case LE -> GE;
      case GT -> LT;
      case GE -> LE;
      case LTU -> GTU;
      case LEU -> GEU;
      case GTU -> LTU;
      case GEU -> LEU;
      case UNLT -> UNGT;
      case UNLE -> UNGE;
      case UNGT -> UNLT;
      case UNGE -> UNLE;
      default -> this;
    };
  }

  /** What holds of operands of {@code mode} exactly when this does not. */
  public Condition negated(Mode mode) {
    boolean floating = mode.lane().isFloat();
    return switch (this) {
      case EQ -> NE;
      case NE -> EQ;
      case LT -> floating ? UNGE : GE;
      case LE -> floating ? UNGT : GT;
      case GT -> floating ? UNLE : LE;
      case GE -> floating ? UNLT : LT;
      case LTU -> GEU;
      case LEU -> GTU;
      case GTU -> LEU;
      case GEU -> LTU;
      case UNLT -> GE;
      case UNLE -> GT;
      case UNGT -> LE;
      case UNGE -> LT;
      case UNEQ -> LTGT;
      case LTGT -> UNEQ;
      case ORDERED -> UNORDERED;
      case UNORDERED -> ORDERED;
    };
  }

  /** Compares integers, which are sign-extended as {@link Constant} keeps them. */
  public boolean holds(long a, long b) {
    return holdsForOrder(isUnsigned() ? Long.compareUnsigned(a, b) : Long.compare(a, b));
  }

  public boolean holdsForFloats(double a, double b) {
    if (Double.isNaN(a) || Double.isNaN(b)) {
      return switch (this) {
        case NE, UNLT, UNLE, UNGT, UNGE, UNEQ, UNORDERED -> true;
        default -> false;
      };
    }
    return holdsForOrder(a == b ? 0 : Double.compare(a, b));
  }

  private boolean holdsForOrder(int order) {
    return switch (this) {
      case EQ, UNEQ -> order == 0;
      case NE, LTGT -> order != 0;
      case LT, LTU, UNLT -> order < 0;
      case LE, LEU, UNLE -> order <= 0;
      case GT, GTU, UNGT -> order > 0;
      case GE, GEU, UNGE -> order >= 0;
      case ORDERED -> true;
      case UNORDERED -> false;
    };
  }
}
