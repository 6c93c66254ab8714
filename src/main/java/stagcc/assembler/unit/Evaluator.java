package stagcc.assembler.unit;

import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Modifier;

/** Reduces expressions to what a relocation can say: a symbol, less a symbol, plus a constant. */
public final class Evaluator {
  /** The value of an expression. */
  public record Value(
      @Nullable Definition plus, @Nullable Definition minus, long constant, Modifier modifier) {
    static Value of(long constant) {
      return new Value(null, null, constant, Modifier.NONE);
    }

    public boolean isConstant() {
      return plus == null && minus == null;
    }
  }

  /** How far the unit has got, which says which distances are known. */
  private enum Stage {
    READING,
    LAID_OUT
  }

  private final Symbols symbols;
  private final boolean hasAtoms;
  private Stage stage = Stage.READING;

  Evaluator(Symbols symbols, boolean hasAtoms) {
    this.symbols = symbols;
    this.hasAtoms = hasAtoms;
  }

  /** From now on, distances are those of the layout so far. */
  void beginLayout() {
    stage = Stage.LAID_OUT;
  }

  /** The value of an expression that must be a number. */
  public long constant(Expression expression) {
    if (expression instanceof Expression.Constant known) {
      return known.value();
    }
    // gcc's location views are numbers that have names.
    if (expression instanceof Expression.Reference reference
        && symbols.get(reference.symbol()).value instanceof Expression.Constant known) {
      return known.value() + reference.addend();
    }
    Value value = evaluate(expression, true);
    if (!value.isConstant()) {
      throw AssemblerMessage.NOT_AN_ASSEMBLY_CONSTANT.reject();
    }
    return value.constant;
  }

  public Value evaluate(Expression expression) {
    return evaluate(expression, false);
  }

  private Value evaluate(Expression expression, boolean acrossAtoms) {
    if (expression instanceof Expression.Reference reference) {
      return reference(reference, acrossAtoms, false);
    }
    return expression instanceof Expression.Binary binary
        ? binary(binary, acrossAtoms)
        : Value.of(((Expression.Constant) expression).value());
  }

  private Value reference(Expression.Reference reference, boolean acrossAtoms, boolean weakly) {
    Definition definition = symbols.get(reference.symbol());
    Expression assigned = definition.value;
    definition.referenced |= !weakly;
    definition.weaklyReferenced |= weakly;
    if (assigned == null) {
      return new Value(definition, null, reference.addend(), reference.modifier());
    }
    if (definition.evaluating) {
      throw AssemblerMessage.CIRCULAR_SYMBOL.reject(symbols.name(reference.symbol()));
    }
    definition.evaluating = true;
    try {
      Value value =
          definition.weakAlias
              ? reference((Expression.Reference) assigned, true, true)
              : evaluate(assigned, acrossAtoms || stage == Stage.LAID_OUT);
      return new Value(
          value.plus,
          value.minus,
          value.constant + reference.addend(),
          either(reference.modifier(), value.modifier));
    } finally {
      definition.evaluating = false;
    }
  }

  private Value binary(Expression.Binary binary, boolean acrossAtoms) {
    Expression.Operator operator = binary.operator();
    boolean additive =
        operator == Expression.Operator.ADD || operator == Expression.Operator.SUBTRACT;
    Value left = evaluate(binary.left(), acrossAtoms || !additive);
    Value right = evaluate(binary.right(), acrossAtoms || !additive);
    if (left.isConstant() && right.isConstant()) {
      return Value.of(apply(operator, left.constant, right.constant));
    }
    if (!additive) {
      throw AssemblerMessage.NOT_AN_ASSEMBLY_CONSTANT.reject();
    }
    if (operator == Expression.Operator.SUBTRACT) {
      right =
          new Value(
              /* plus= */ right.minus, /* minus= */ right.plus, -right.constant, right.modifier);
    }
    if ((left.plus != null && right.plus != null) || (left.minus != null && right.minus != null)) {
      throw AssemblerMessage.NOT_RELOCATABLE.reject();
    }
    Definition plus = left.plus != null ? left.plus : right.plus;
    Definition minus = left.minus != null ? left.minus : right.minus;
    long constant = left.constant + right.constant;
    Modifier modifier = either(left.modifier, right.modifier);
    if (plus != null
        && minus != null
        && modifier == Modifier.NONE
        && isDistanceKnown(plus, minus, acrossAtoms)) {
      return Value.of(constant + plus.address() - minus.address());
    }
    return new Value(plus, minus, constant, modifier);
  }

  /** Applies an operator to numbers. */
  public static long apply(Expression.Operator operator, long left, long right) {
    if (right == 0
        && (operator == Expression.Operator.DIVIDE || operator == Expression.Operator.REMAINDER)) {
      throw AssemblerMessage.ASSEMBLY_DIVISION_BY_ZERO.reject();
    }
    return operator.apply(left, right);
  }

  /** Whether two symbols are as far apart now as they will be in the program. */
  public boolean isDistanceKnown(Definition one, Definition other, boolean acrossAtoms) {
    Place first = one.place;
    Place second = other.place;
    return first != null
        && second != null
        && first.section() == second.section()
        && (stage == Stage.LAID_OUT || first.gaps() == second.gaps())
        && (!hasAtoms
            || acrossAtoms
            || one.atom == other.atom
            || (one.isTemporary() && other.isTemporary()));
  }

  private static Modifier either(Modifier one, Modifier other) {
    return one == Modifier.NONE ? other : one;
  }
}
