package stagcc.middle.gimplify;

import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/** Evaluates conditions as jumps, so that {@code &&}, {@code ||} and {@code !} compute no value. */
final class Conditions {
  /** How often {@code __builtin_expect} is taken to be right. */
  static final float LIKELY = 0.95f;

  private static final float UNKNOWN = Instruction.UNKNOWN_PROBABILITY;

  private final Builder builder;
  private final Expressions expressions;
  private final Arithmetic arithmetic;

  Conditions(Builder builder, Expressions expressions, Arithmetic arithmetic) {
    this.builder = builder;
    this.expressions = expressions;
    this.arithmetic = arithmetic;
  }

  void branch(Expr condition, Block ifTrue, Block ifFalse) {
    branch(condition, ifTrue, ifFalse, UNKNOWN);
  }

  /** A condition's value, 0 or 1. */
  Value truth(Expr condition) {
    if (condition instanceof Expr.Unary not && not.kind() == Expr.Unary.Kind.NOT) {
      Arithmetic.Test test =
          arithmetic.isNonzero(not.operand().type(), expressions.evaluate(not.operand()));
      return test.negated().value(builder);
    }
    Block ifTrue = builder.function().newBlock();
    Block ifFalse = builder.function().newBlock();
    Block join = builder.function().newBlock();
    branch(condition, ifTrue, ifFalse);
    builder.moveTo(ifTrue);
    builder.jump(join);
    builder.moveTo(ifFalse);
    builder.continueIn(join);
    return builder.phi(join, Mode.I32, Constant.TRUE, Constant.FALSE);
  }

  private void branch(Expr condition, Block ifTrue, Block ifFalse, float probability) {
    switch (condition) {
      case Expr.Binary binary when binary.operator().isLogical() -> {
        boolean both = binary.operator() == Operator.AND_THEN;
        Block second = builder.function().newBlock();
        // "Probably both" and "probably neither" say something of the first operand too.
        float first = both == (probability > 1 - probability) ? probability : UNKNOWN;
        branch(binary.left(), both ? second : ifTrue, both ? ifFalse : second, first);
        builder.moveTo(second);
        branch(binary.right(), ifTrue, ifFalse, probability);
      }
      case Expr.Binary binary when binary.operator().isComparison() -> {
        Value[] left = expressions.evaluate(binary.left());
        Value[] right = expressions.evaluate(binary.right());
        builder.setLocation(binary.location());
        jumpOn(
            arithmetic.compare(binary.operator(), binary.left().type(), left, right),
            ifTrue,
            ifFalse,
            probability);
      }
      case Expr.IntegerConstant constant -> builder.jump(constant.isZero() ? ifFalse : ifTrue);
      case Expr.Unary not when not.kind() == Expr.Unary.Kind.NOT ->
          branch(
              not.operand(), ifFalse, ifTrue, probability == UNKNOWN ? UNKNOWN : 1 - probability);
      case Expr.Convert convert when keepsTruth(convert) ->
          branch(convert.operand(), ifTrue, ifFalse, probability);
      case Expr.Sequence sequence -> {
        expressions.discard(sequence.first());
        branch(sequence.second(), ifTrue, ifFalse, probability);
      }
      case Expr.BuiltinCall call
          when call.builtin() == Builtin.EXPECT
              && call.arguments().getLast() instanceof Expr.IntegerConstant likely ->
          branch(
              call.arguments().getFirst(), ifTrue, ifFalse, likely.isZero() ? 1 - LIKELY : LIKELY);
      default ->
          jumpOn(
              arithmetic.isNonzero(condition.type(), expressions.evaluate(condition)),
              ifTrue,
              ifFalse,
              probability);
    }
  }

  private void jumpOn(Arithmetic.Test test, Block ifTrue, Block ifFalse, float probability) {
    builder
        .branch(test.condition(), test.left(), test.right(), ifTrue, ifFalse)
        .setProbability(probability);
  }

  private static boolean keepsTruth(Expr.Convert convert) {
    Type to = convert.type();
    Type from = convert.operand().type();
    return to.isBool()
        || (to.isInteger()
            && from.isInteger()
            && to.asInteger().precision() >= from.asInteger().precision());
  }
}
