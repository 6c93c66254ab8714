package stagcc.front.sema;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.FloatType;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Type;
import stagcc.target.FloatFormat;
import stagcc.target.Real;

/** The builtins that make, round, classify and compare floating values. */
final class FloatBuiltins extends Topic {
  private static final List<String> SUFFIXES =
      List.of("", "f", "l", "f16", "f32", "f64", "f128", "f32x", "f64x", "q");

  private static final Set<String> WHOLE_NUMBERS = Set.of("floor", "ceil", "trunc", "round");

  /**
   * Each rounds as the function in its name does, to the integer type that its prefix stands for.
   */
  private static final List<String> TO_INTEGER =
      List.of("iceil", "ifloor", "irint", "iround", "lceil", "lfloor", "llceil", "llfloor");

  private static final List<String> IN_EVERY_FORMAT =
      List.of(
          "ceil",
          "floor",
          "fma",
          "fmax",
          "fmin",
          "nearbyint",
          "rint",
          "round",
          "roundeven",
          "sqrt",
          "trunc");

  /** For each name: its stem, and the index of its suffix. */
  private record Spelling(String stem, int suffix) {}

  private static final Map<String, Spelling> NAMES = names();

  FloatBuiltins(Analyzer sema) {
    super(sema);
  }

  private static Map<String, Spelling> names() {
    Map<String, Spelling> names = new HashMap<>();
    for (int suffix = 0; suffix < SUFFIXES.size(); suffix++) {
      boolean standard = suffix <= SUFFIXES.indexOf("l");
      for (String stem :
          standard
              ? List.of(
                  "inf", "huge_val", "nan", "nans", "isnan", "isinf", "finite", "signbit", "powi")
              : List.of("inf", "huge_val", "nan", "nans", "fabs", "copysign")) {
        names.put(stem.concat(SUFFIXES.get(suffix)), new Spelling(stem, suffix));
      }
      for (String stem : standard ? TO_INTEGER : IN_EVERY_FORMAT) {
        names.put(stem.concat(SUFFIXES.get(suffix)), new Spelling(stem, suffix));
      }
    }
    for (String name :
        List.of(
            "isfinite",
            "isnormal",
            "isinf_sign",
            "fpclassify",
            "isgreater",
            "isgreaterequal",
            "isless",
            "islessequal",
            "islessgreater",
            "isunordered",
            "complex",
            "tgmath")) {
      names.put(name, new Spelling(name, 0));
    }
    return Map.copyOf(names);
  }

  static boolean exists(String name) {
    return NAMES.containsKey(name);
  }

  Expr call(String name, BuiltinUse use) {
    Spelling spelling = requireNonNull(NAMES.get(name));
    FloatType type =
        List.of(
                types.doubleType,
                types.floatType,
                types.longDouble,
                types.float16,
                types.float32,
                types.float64,
                types.float128,
                types.float32x,
                types.float64x,
                types.float128)
            .get(spelling.suffix);
    return switch (spelling.stem) {
      case "inf", "huge_val" ->
          new Expr.RealConstant(type, Real.infinity(type.format()), use.takes(0).location);
      case "nan", "nans" ->
          new Expr.RealConstant(
              type,
              Real.nan(type.format(), spelling.stem.equals("nan"), payload(use.takes(1))),
              use.location);
      case "fabs" -> nodes.convert(absolute(widened(use.takes(1).as(0, type))), type);
      case "copysign" ->
          nodes.convert(
              copySign(widened(use.takes(2).as(0, type)), widened(use.as(1, type))), type);
      case "powi" -> power(use.takes(2).as(0, type), use.as(1, types.signedInt), use.location);
      case "isnan", "isinf", "isinf_sign", "finite", "isfinite", "isnormal", "signbit" ->
          nodes.let(
              spelling.suffix == 0 ? real(use.takes(1), 0) : use.takes(1).as(0, type),
              value -> test(spelling.stem, value));
      case "fpclassify" -> classify(use.takes(6));
      case "complex" -> {
        Expr real = use.takes(2).matching(0, Type::isFloat, "a floating value");
        yield nodes.complex(
            real,
            use.matching(
                1, other -> other.plain() == real.type().plain(), "of the same type as the first"));
      }
      case "tgmath" -> new TypeGenericCalls(sema).call(use.takes(3, Integer.MAX_VALUE));
      case String stem when TO_INTEGER.contains(stem) ->
          nodes.convert(
              callLibrary(stem.replaceFirst("i|l+", ""), type, use),
              stem.startsWith("ll")
                  ? types.signedLongLong
                  : stem.startsWith("l") ? types.signedLong : types.signedInt);
      case String stem when IN_EVERY_FORMAT.contains(stem) -> callLibrary(stem, type, use);
      default -> compare(name, use.takes(2));
    };
  }

  /** Calls the C library's function for the format of a type. */
  private Expr callLibrary(String stem, FloatType type, BuiltinUse use) {
    FloatType passed = type == types.float16 ? types.floatType : type;
    String suffix =
        switch (passed.format()) {
          case BINARY32 -> "f";
          case BINARY64 -> "";
          default -> passed.format() == types.longDouble.format() ? "l" : "f128";
        };
    int count = requireNonNull(sema.library.signature(stem)).parameters().size();
    Expr[] arguments = new Expr[use.takes(count).count()];
    Arrays.setAll(arguments, i -> nodes.convert(use.as(i, type), passed));
    return nodes.convert(sema.library.call(stem + suffix, passed, use.location, arguments), type);
  }

  private Expr widened(Expr value) {
    return value.type().plain() == types.float16 ? nodes.convert(value, types.floatType) : value;
  }

  private Expr real(BuiltinUse use, int index) {
    return use.matching(index, Type::isFloat, "a floating value");
  }

  private static BigInteger payload(BuiltinUse use) {
    String text = Trees.stringAt(use.value(0));
    try {
      if (text != null) {
        return BigInteger.valueOf(text.isEmpty() ? 0 : Long.decode(text));
      }
    } catch (NumberFormatException _) {
      // Refused below, like any other argument that is no number.
    }
    throw use.refuse(0, "a string literal that is empty or a number");
  }

  /** Squares and multiplies, so that no library is needed. */
  private Expr power(Expr base, Expr exponent, int at) {
    Type type = base.type().unqualified();
    Expr square = nodes.temporary(type, at);
    Expr product = nodes.temporary(type, at);
    Expr remaining = nodes.temporary(types.signedInt, at);
    Expr one = nodes.constant(type, 1, at);
    Stmt multiply =
        new Stmt.If(
            nodes.binary(Operator.AND, remaining, 1),
            new Stmt.Evaluate(
                nodes.assign(product, nodes.binary(Operator.MULTIPLY, product, square)), at),
            null,
            at);
    Expr again =
        nodes.binary(
            Operator.AND_THEN,
            nodes.assign(remaining, nodes.binary(Operator.DIVIDE, remaining, 2)),
            nodes.sequence(
                nodes.assign(square, nodes.binary(Operator.MULTIPLY, square, square)),
                nodes.integer(1, at)));
    return nodes.let(
        exponent,
        count -> {
          List<Expr> start =
              List.of(
                  nodes.assign(square, base),
                  nodes.assign(product, one),
                  nodes.assign(remaining, count));
          Expr result =
              nodes.conditional(
                  nodes.binary(Operator.LESS, count, 0),
                  nodes.binary(Operator.DIVIDE, one, product),
                  product,
                  at);
          return nodes.after(start, sema.jumps.repeat(multiply, again, result));
        });
  }

  Expr absolute(Expr value) {
    if (value instanceof Expr.RealConstant constant) {
      return new Expr.RealConstant(
          value.type(), constant.value().withSign(false), value.location());
    }
    return nodes.builtin(value.type().unqualified(), Builtin.ABSOLUTE, value.location(), value);
  }

  Expr copySign(Expr magnitude, Expr sign) {
    if (magnitude instanceof Expr.RealConstant a && sign instanceof Expr.RealConstant b) {
      return new Expr.RealConstant(
          a.type(), a.value().withSign(b.value().isNegative()), a.location());
    }
    return nodes.builtin(
        magnitude.type().unqualified(), Builtin.COPY_SIGN, magnitude.location(), magnitude, sign);
  }

  /**
   * A test of a value that may be used more than once. None raises an exception for a quiet NaN.
   */
  private Expr test(String name, Expr given) {
    int at = given.location();
    FloatFormat format = ((FloatType) given.type().plain()).format();
    Expr value = widened(given);
    Expr infinity = widened(new Expr.RealConstant(given.type(), Real.infinity(format), at));
    return switch (name) {
      case "isnan" -> nodes.binary(Operator.NOT_EQUAL, value, value);
      case "signbit" ->
          value instanceof Expr.RealConstant constant
              ? nodes.integer(constant.value().isNegative() ? 1 : 0, at)
              : nodes.builtin(types.signedInt, Builtin.SIGN_BIT, at, value);
      case "isinf" -> nodes.binary(Operator.EQUAL, absolute(value), infinity);
      case "isinf_sign" ->
          nodes.binary(
              Operator.SUBTRACT,
              nodes.binary(Operator.EQUAL, value, infinity),
              nodes.binary(
                  Operator.EQUAL, value, nodes.unary(Expr.Unary.Kind.NEGATE, infinity, at)));
      case "isnormal" ->
          nodes.binary(
              Operator.AND_THEN,
              test("isfinite", given),
              nodes.binary(
                  Operator.GREATER_EQUAL,
                  absolute(value),
                  widened(new Expr.RealConstant(given.type(), Real.smallestNormal(format), at))));
      default ->
          nodes.binary(
              Operator.AND,
              nodes.binary(Operator.EQUAL, value, value),
              nodes.binary(Operator.NOT_EQUAL, absolute(value), infinity));
    };
  }

  /**
   * The arguments are the answers for NaN, infinity, normal, subnormal and zero, then the value.
   */
  private Expr classify(BuiltinUse use) {
    List<Expr> answers =
        IntStream.range(0, use.count() - 1)
            .mapToObj(index -> use.as(index, types.signedInt))
            .toList();
    int at = use.location;
    return nodes.let(
        real(use, answers.size()),
        value ->
            nodes.conditional(
                test("isnan", value),
                answers.get(0),
                nodes.conditional(
                    test("isinf", value),
                    answers.get(1),
                    nodes.conditional(
                        test("isnormal", value),
                        answers.get(2),
                        nodes.conditional(
                            sema.conversions.condition(value), answers.get(3), answers.get(4), at),
                        at),
                    at),
                at));
  }

  private Expr compare(String name, BuiltinUse use) {
    Predicate<Type> isReal = type -> type.isFloat() || type.isInteger();
    Expr left = use.matching(0, isReal, "a real number");
    Expr right =
        use.matching(1, left.type().isFloat() ? isReal : Type::isFloat, "a floating value");
    Type common = sema.conversions.common(left, right);
    return nodes.let(
        widened(nodes.convert(left, common)),
        widened(nodes.convert(right, common)),
        (a, b) -> {
          Expr ordered =
              nodes.binary(
                  Operator.AND,
                  nodes.binary(Operator.EQUAL, a, a),
                  nodes.binary(Operator.EQUAL, b, b));
          return name.equals("isunordered")
              ? nodes.unary(Expr.Unary.Kind.NOT, ordered, use.location)
              : nodes.binary(
                  Operator.AND_THEN,
                  ordered,
                  nodes.binary(
                      switch (name) {
                        case "isgreater" -> Operator.GREATER;
                        case "isgreaterequal" -> Operator.GREATER_EQUAL;
                        case "isless" -> Operator.LESS;
                        case "islessequal" -> Operator.LESS_EQUAL;
                        default -> Operator.NOT_EQUAL;
                      },
                      a,
                      b));
        });
  }

  /**
   * A call of the library, worked out if its arguments are constants, or made in float if that is
   * exact.
   */
  Expr simplify(Function function, Expr.Call call) {
    String name = Library.mathematicalName(function.name());
    if (name == null || !(call.arguments().getFirst().type().plain() instanceof FloatType type)) {
      return call;
    }
    Expr first = call.arguments().getFirst();
    Real value =
        first instanceof Expr.RealConstant && nodes.folder().mayRound()
            ? MathConstants.evaluate(name, call.arguments(), type.format())
            : null;
    if (value != null) {
      return nodes.convert(new Expr.RealConstant(type, value, call.location()), call.type());
    }
    if (WHOLE_NUMBERS.contains(function.name())
        && sema.settings.level().optimizes()
        && first instanceof Expr.Convert widened
        && widened.operand().type().plain() == types.floatType
        && !sema.functions.isInside(name + "f")) {
      return nodes.convert(
          sema.library.call(name + "f", types.floatType, call.location(), widened.operand()), type);
    }
    return call;
  }
}
