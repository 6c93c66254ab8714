package stagcc.front.sema;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.VectorType;

/** The builtins that pick lanes from two vectors. */
final class Shuffles extends Topic {

  Shuffles(Analyzer sema) {
    super(sema);
  }

  /** gcc's shuffle, whose mask is a vector that may vary. */
  Expr shuffle(BuiltinUse use) {
    Expr first = use.matching(0, Type::isVector, "a vector");
    VectorType type = (VectorType) first.type().plain();
    int lanes = type.lanes();
    Expr mask =
        use.matching(
            use.count() - 1,
            given ->
                given.plain() instanceof VectorType vector
                    && vector.lanes() == lanes
                    && vector.lane().isInteger(),
            "a vector of as many integers");
    BinaryOperator<Expr> pick =
        (a, b) -> {
          List<Expr> known =
              IntStream.range(0, lanes)
                  .mapToObj(
                      lane -> sema.constants.valueOf(lane(mask, nodes.integer(lane, use.location))))
                  .toList();
          if (known.stream().allMatch(Expr.IntegerConstant.class::isInstance)
              && (mask instanceof Expr.CompoundLiteral || !Trees.hasSideEffects(mask))) {
            List<Expr> operands = new ArrayList<>(List.of(a, b));
            known.forEach(
                index ->
                    operands.add(
                        nodes.binary(
                            Operator.AND, nodes.convert(index, types.signedInt), 2L * lanes - 1)));
            return new Expr.BuiltinCall(
                first.type().unqualified(), Builtin.SHUFFLE, operands, use.location);
          }
          return nodes.let(
              mask,
              indexes ->
                  new Expr.Compose(
                      first.type().unqualified(),
                      IntStream.range(0, lanes)
                          .mapToObj(
                              lane ->
                                  nodes.let(
                                      nodes.convert(
                                          lane(indexes, nodes.integer(lane, use.location)),
                                          types.signedLong),
                                      index ->
                                          nodes.conditional(
                                              nodes.binary(Operator.AND, index, lanes),
                                              lane(b, nodes.binary(Operator.AND, index, lanes - 1)),
                                              lane(a, nodes.binary(Operator.AND, index, lanes - 1)),
                                              use.location)))
                          .toList(),
                      use.location));
        };
    return use.count() == 2
        ? nodes.let(first, only -> pick.apply(only, only))
        : nodes.let(first, use.as(1, first.type()), pick);
  }

  private Expr lane(Expr vector, Expr index) {
    return new Expr.Index(
        ((VectorType) vector.type().plain()).lane(),
        vector,
        nodes.convert(index, types.signedLong),
        vector.location());
  }

  /** clang's shuffle, whose indexes are constants. */
  Expr shuffleVector(BuiltinUse use) {
    Expr first = use.matching(0, Type::isVector, "a vector");
    VectorType type = (VectorType) first.type().plain();
    List<Expr> operands = new ArrayList<>(List.of(first, use.as(1, type)));
    for (int i = 2; i < use.count(); i++) {
      operands.add(
          nodes.integer(Math.max(0, use.constant(i, -1, 2L * type.lanes() - 1)), use.location));
    }
    if (Integer.bitCount(use.count() - 2) != 1) {
      throw use.refuse(use.count() - 1, "the last of a power-of-two number of indexes");
    }
    return new Expr.BuiltinCall(
        new VectorType(type.lane(), use.count() - 2), Builtin.SHUFFLE, operands, use.location);
  }
}
