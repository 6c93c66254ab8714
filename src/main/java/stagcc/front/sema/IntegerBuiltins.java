package stagcc.front.sema;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;

/** The builtins that count bits, swap bytes and detect overflow. */
final class IntegerBuiltins extends Topic {
  private static final Set<String> NAMES = names();

  IntegerBuiltins(Analyzer sema) {
    super(sema);
  }

  private static Set<String> names() {
    Set<String> names = new HashSet<>(List.of("bswap16", "bswap32", "bswap64", "bswap128"));
    List<String> counts = List.of("clz", "ctz", "popcount", "parity", "clrsb");
    counts.forEach(name -> names.add(name + "imax"));
    names.add("ffsimax");
    for (String suffix : List.of("", "l", "ll")) {
      counts.forEach(name -> names.add(name + suffix));
      for (String operation : List.of("add", "sub", "mul")) {
        names.addAll(
            List.of(
                "s" + operation + suffix + "_overflow",
                "u" + operation + suffix + "_overflow",
                operation + "_overflow",
                operation + "_overflow_p"));
      }
    }
    return Set.copyOf(names);
  }

  static boolean exists(String name) {
    return NAMES.contains(name);
  }

  Expr call(String name, BuiltinUse use) {
    if (name.contains("_overflow")) {
      return overflow(name, use.takes(3));
    }
    if (name.startsWith("bswap")) {
      return swap(
          use.takes(1)
              .as(
                  0,
                  types.integer(
                      Integer.parseInt(name.substring("bswap".length())) / Byte.SIZE, false)));
    }
    Expr value = use.takes(1).as(0, types.withSign(bySuffix(name), name.startsWith("clrsb")));
    if (name.equals("ffsimax")) {
      return firstSet(value);
    }
    if (name.startsWith("clrsb")) {
      // Copies of the sign become zeros; a one shifted in keeps the count defined.
      Type unsigned = types.withSign(bySuffix(name), false);
      return nodes.let(
          value,
          x -> {
            Expr differing =
                nodes.convert(
                    nodes.binary(
                        Operator.XOR,
                        x,
                        nodes.binary(Operator.SHIFT_RIGHT, x, x.type().size() * Byte.SIZE - 1)),
                    unsigned);
            return count(
                Builtin.COUNT_LEADING_ZEROS,
                nodes.binary(Operator.OR, nodes.binary(Operator.SHIFT_LEFT, differing, 1), 1));
          });
    }
    Expr counted =
        count(
            name.startsWith("clz")
                ? Builtin.COUNT_LEADING_ZEROS
                : name.startsWith("ctz") ? Builtin.COUNT_TRAILING_ZEROS : Builtin.POPULATION_COUNT,
            value);
    return name.startsWith("parity") ? nodes.binary(Operator.AND, counted, 1) : counted;
  }

  private IntegerType bySuffix(String name) {
    return name.endsWith("ll")
        ? types.signedLongLong
        : name.endsWith("l") || name.endsWith("imax") ? types.signedLong : types.signedInt;
  }

  Expr firstSet(Expr value) {
    int at = value.location();
    return nodes.let(
        value,
        x ->
            nodes.conditional(
                x,
                nodes.binary(Operator.ADD, count(Builtin.COUNT_TRAILING_ZEROS, x), 1),
                nodes.integer(0, at),
                at));
  }

  private Expr count(Builtin builtin, Expr value) {
    if (!(value instanceof Expr.IntegerConstant constant)) {
      return nodes.builtin(types.signedInt, builtin, value.location(), value);
    }
    int width = (int) value.type().size() * Byte.SIZE;
    return nodes.integer(
        switch (builtin) {
          case COUNT_LEADING_ZEROS -> width - constant.exact().bitLength();
          case COUNT_TRAILING_ZEROS ->
              Math.min(width, Long.numberOfTrailingZeros(constant.value()));
          default -> Long.bitCount(constant.value());
        },
        value.location());
  }

  private Expr swap(Expr value) {
    Type type = value.type().unqualified();
    int width = (int) type.size() * Byte.SIZE;
    if (width > Long.SIZE) {
      return nodes.let(
          value,
          x -> {
            Expr high = nodes.convert(swap(nodes.convert(x, types.unsignedLong)), type);
            Expr low =
                nodes.convert(
                    swap(
                        nodes.convert(
                            nodes.binary(Operator.SHIFT_RIGHT, x, Long.SIZE), types.unsignedLong)),
                    type);
            return nodes.binary(
                Operator.OR, nodes.binary(Operator.SHIFT_LEFT, high, Long.SIZE), low);
          });
    }
    if (value instanceof Expr.IntegerConstant constant) {
      return nodes.constant(
          type, Long.reverseBytes(constant.value()) >>> (Long.SIZE - width), value.location());
    }
    if (width == Short.SIZE) {
      return nodes.convert(
          nodes.binary(
              Operator.SHIFT_RIGHT, swap(nodes.convert(value, types.unsignedInt)), Short.SIZE),
          type);
    }
    return nodes.builtin(type, Builtin.BYTE_SWAP, value.location(), value);
  }

  private Expr overflow(String name, BuiltinUse use) {
    Operator operator =
        name.contains("add")
            ? Operator.ADD
            : name.contains("mul") ? Operator.MULTIPLY : Operator.SUBTRACT;
    String stem = name.substring(0, name.indexOf('_'));
    if (stem.length() > "add".length()) {
      IntegerType type =
          types.withSign(bySuffix(stem.substring("sadd".length())), stem.startsWith("s"));
      return checked(operator, use.as(0, type), use.as(1, type), type, use.as(2, type.pointer()));
    }
    Expr a = use.matching(0, Type::isInteger, "an integer");
    Expr b = use.matching(1, Type::isInteger, "an integer");
    if (name.endsWith("_p")) {
      Expr sample = use.matching(2, Type::isInteger, "an integer");
      Field field = Trees.bitField(sample);
      IntegerType type =
          field != null
              ? types.bitField(field.width(), sample.type().isSigned())
              : sample.type().asInteger();
      Expr answer = checked(operator, a, b, type, null);
      return Trees.hasSideEffects(sample) ? nodes.sequence(sample, answer) : answer;
    }
    Expr result =
        use.matching(
            2,
            type ->
                type.isPointer()
                    && type.pointee().plain() instanceof IntegerType
                    && !type.pointee().isBool()
                    && !type.pointee().has(Type.CONST | Type.ATOMIC),
            "a pointer to a modifiable integer");
    return checked(operator, a, b, result.type().pointee().asInteger(), result);
  }

  /** Whether the exact result is outside {@code type}; its low bits go to {@code destination}. */
  private Expr checked(
      Operator operator, Expr first, Expr second, IntegerType type, @Nullable Expr destination) {
    BinaryOperator<Expr> finish =
        (wrapped, overflows) -> {
          Expr flag = nodes.convert(overflows, types.bool);
          return destination == null
              ? flag
              : nodes.sequence(
                  nodes.assign(
                      nodes.dereference(destination, destination.location()),
                      nodes.convert(wrapped, type)),
                  flag);
        };
    return report.skipping(
        true,
        () ->
            nodes.let(
                first,
                second,
                (a, b) -> {
                  boolean machine =
                      type.precision() == Integer.SIZE || type.precision() == Long.SIZE;
                  if (machine
                      && fitsIn(a, type)
                      && fitsIn(b, type)
                      && !(Nodes.isConstant(a) && Nodes.isConstant(b))) {
                    Builtin builtin =
                        operator == Operator.ADD
                            ? Builtin.ADD_OVERFLOWS
                            : operator == Operator.SUBTRACT
                                ? Builtin.SUBTRACT_OVERFLOWS
                                : Builtin.MULTIPLY_OVERFLOWS;
                    Type unsigned = types.withSign(type, false);
                    return finish.apply(
                        nodes.binary(
                            operator, nodes.convert(a, unsigned), nodes.convert(b, unsigned)),
                        nodes.builtin(
                            types.signedInt,
                            builtin,
                            a.location(),
                            nodes.convert(a, type),
                            nodes.convert(b, type)));
                  }
                  int needed =
                      operator == Operator.MULTIPLY
                          ? precision(a) + precision(b) + 1
                          : Math.max(precision(a), precision(b)) + 2;
                  int room = Math.max(needed, type.precision() + 1);
                  boolean huge = a.type().isHuge() || b.type().isHuge() || type.isHuge();
                  if (room > types.signedInt128.precision() && !huge) {
                    return byMagnitudes(operator, a, b, type, finish);
                  }
                  Type wide =
                      huge
                          ? types.bitPrecise(room, true)
                          : room > Long.SIZE ? types.signedInt128 : types.signedLong;
                  return nodes.let(
                      nodes.binary(operator, nodes.convert(a, wide), nodes.convert(b, wide)),
                      exact ->
                          finish.apply(
                              exact,
                              nodes.binary(
                                  Operator.NOT_EQUAL,
                                  nodes.convert(nodes.convert(exact, type), wide),
                                  exact)));
                }));
  }

  private static int precision(Expr integer) {
    return integer.type().asInteger().precision();
  }

  private static boolean fitsIn(Expr integer, IntegerType type) {
    IntegerType own = integer.type().asInteger();
    return integer instanceof Expr.IntegerConstant constant
        ? type.holds(constant.exact())
        : type.holds(own.minimum()) && type.holds(own.maximum());
  }

  /** When no type holds the exact result, it is worked out as a sign, a magnitude and a carry. */
  private Expr byMagnitudes(
      Operator operator, Expr a, Expr b, IntegerType type, BinaryOperator<Expr> finish) {
    Type wide = types.unsignedInt128;
    int at = a.location();
    Expr negativeA = nodes.binary(Operator.LESS, a, 0);
    Expr negativeB =
        nodes.binary(operator == Operator.SUBTRACT ? Operator.GREATER_EQUAL : Operator.LESS, b, 0);
    Expr wrapped = nodes.binary(operator, nodes.convert(a, wide), nodes.convert(b, wide));
    return nodes.let(
        magnitude(a),
        magnitude(b),
        (x, y) ->
            nodes.let(
                negativeA,
                negativeB,
                (signX, signY) -> {
                  BinaryOperator<Expr> exceeds =
                      (negative, size) ->
                          nodes.binary(
                              Operator.GREATER,
                              size,
                              nodes.conditional(
                                  negative,
                                  Folder.wrap(wide, type.minimum().negate(), null, at),
                                  Folder.wrap(wide, type.maximum(), null, at),
                                  at));
                  if (operator == Operator.MULTIPLY) {
                    return nodes.let(
                        nodes.binary(operator, x, y),
                        product -> {
                          Expr large =
                              nodes.binary(
                                  Operator.SHIFT_RIGHT, nodes.binary(Operator.OR, x, y), Long.SIZE);
                          Expr carry =
                              nodes.binary(
                                  Operator.AND_THEN,
                                  nodes.binary(Operator.AND_THEN, large, x),
                                  nodes.binary(
                                      Operator.NOT_EQUAL,
                                      nodes.binary(Operator.DIVIDE, product, x),
                                      y));
                          return finish.apply(
                              wrapped,
                              nodes.binary(
                                  Operator.OR_ELSE,
                                  carry,
                                  exceeds.apply(
                                      nodes.binary(Operator.XOR, signX, signY), product)));
                        });
                  }
                  Expr alike =
                      nodes.let(
                          nodes.binary(Operator.ADD, x, y),
                          sum ->
                              nodes.binary(
                                  Operator.OR_ELSE,
                                  nodes.binary(Operator.LESS, sum, x),
                                  exceeds.apply(signX, sum)));
                  Expr opposed =
                      nodes.conditional(
                          nodes.binary(Operator.LESS, x, y),
                          exceeds.apply(signY, nodes.binary(Operator.SUBTRACT, y, x)),
                          exceeds.apply(signX, nodes.binary(Operator.SUBTRACT, x, y)),
                          at);
                  return finish.apply(
                      wrapped,
                      nodes.conditional(
                          nodes.binary(Operator.EQUAL, signX, signY), alike, opposed, at));
                }));
  }

  private Expr magnitude(Expr value) {
    Expr wide = nodes.convert(value, types.unsignedInt128);
    return nodes.conditional(
        nodes.binary(Operator.LESS, value, 0),
        nodes.unary(Expr.Unary.Kind.NEGATE, wide, value.location()),
        wide,
        value.location());
  }
}
