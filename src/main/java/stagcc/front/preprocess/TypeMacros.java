package stagcc.front.preprocess;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.List;
import stagcc.host.FileCache;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.target.FloatFormat;
import stagcc.target.Target;

/** The macros that describe the target's types, from which headers build their limits. */
final class TypeMacros {
  private static final double LOG10_OF_2 = Math.log10(2);
  private static final MathContext DIGITS = new MathContext(36);

  /** An integer type by its rank; the macros describe its signed and its unsigned form. */
  private enum Rank {
    CHAR("signed char", "unsigned char", 8, "", ""),
    SHORT("short int", "short unsigned int", 16, "", ""),
    INT("int", "unsigned int", 32, "", "U"),
    LONG("long int", "long unsigned int", 64, "L", "UL"),
    LONG_LONG("long long int", "long long unsigned int", 64, "LL", "ULL");

    final String signed;
    final String unsigned;
    final int width;
    final String signedSuffix;
    final String unsignedSuffix;

    Rank(String signed, String unsigned, int width, String signedSuffix, String unsignedSuffix) {
      this.signed = signed;
      this.unsigned = unsigned;
      this.width = width;
      this.signedSuffix = signedSuffix;
      this.unsignedSuffix = unsignedSuffix;
    }

    String max(boolean isSigned) {
      String digits = Long.toHexString(-1L >>> (Long.SIZE - width + (isSigned ? 1 : 0)));
      return "0x" + digits + (isSigned ? signedSuffix : unsignedSuffix);
    }
  }

  private final StringBuilder text = new StringBuilder();

  private TypeMacros() {}

  static String text(Settings settings, FileCache cache) {
    Target target = settings.target();
    boolean shortWide = settings.has(Flag.SHORT_WCHAR);
    return cache.derive(
        "type macros " + target + shortWide,
        String.class,
        () -> {
          TypeMacros macros = new TypeMacros();
          macros.layout();
          macros.integers(target, shortWide);
          macros.floats(target);
          macros.atomics();
          return macros.text.toString();
        });
  }

  private void layout() {
    define("_LP64", 1);
    define("__LP64__", 1);
    define("__CHAR_BIT__", 8);
    define("__BIGGEST_ALIGNMENT__", 16);
    define("__ORDER_LITTLE_ENDIAN__", 1234);
    define("__ORDER_BIG_ENDIAN__", 4321);
    define("__ORDER_PDP_ENDIAN__", 3412);
    define("__BYTE_ORDER__", "__ORDER_LITTLE_ENDIAN__");
    define("__FLOAT_WORD_ORDER__", "__ORDER_LITTLE_ENDIAN__");
    define("__SIZEOF_SHORT__", 2);
    for (String type : List.of("INT", "FLOAT", "WINT_T")) {
      define("__SIZEOF_" + type + "__", 4);
    }
    for (String type : List.of("LONG", "LONG_LONG", "DOUBLE", "POINTER", "SIZE_T", "PTRDIFF_T")) {
      define("__SIZEOF_" + type + "__", 8);
    }
    define("__SIZEOF_INT128__", 16);
    define("__BITINT_MAXWIDTH__", 65535);
  }

  private void integers(Target target, boolean shortWide) {
    List<String> basics = List.of("SCHAR", "SHRT", "INT", "LONG", "LONG_LONG");
    for (Rank rank : Rank.values()) {
      limits(basics.get(rank.ordinal()), rank, true);
    }
    Rank widest = target.isApple() ? Rank.LONG_LONG : Rank.LONG;
    for (Rank rank : List.of(Rank.CHAR, Rank.SHORT, Rank.INT, widest)) {
      pair("INT" + rank.width, rank, true);
      pair("INT_LEAST" + rank.width, rank, false);
      pair("INT_FAST" + rank.width, target.isApple() || rank == Rank.CHAR ? rank : widest, false);
    }
    pair("INTMAX", Rank.LONG, true);
    pair("INTPTR", Rank.LONG, false);
    type("SIZE", Rank.LONG, false);
    type("PTRDIFF", Rank.LONG, true);
    define("__CHAR8_TYPE__", Rank.CHAR.unsigned);
    define("__CHAR16_TYPE__", Rank.SHORT.unsigned);
    define("__CHAR32_TYPE__", Rank.INT.unsigned);
    Rank wide = shortWide ? Rank.SHORT : Rank.INT;
    define("__SIZEOF_WCHAR_T__", wide.width / Byte.SIZE);
    typeWithMinimum("WCHAR", wide, target.hasSignedWideChar() && !shortWide);
    typeWithMinimum("WINT", Rank.INT, target.isApple());
    typeWithMinimum("SIG_ATOMIC", Rank.INT, true);
  }

  private void pair(String name, Rank rank, boolean withConstants) {
    type(name, rank, true);
    type("U" + name, rank, false);
    if (withConstants) {
      define(
          "__" + name + "_C(c)", rank.signedSuffix.isEmpty() ? "c" : "c ## " + rank.signedSuffix);
      define(
          "__U" + name + "_C(c)",
          rank.unsignedSuffix.isEmpty() ? "c" : "c ## " + rank.unsignedSuffix);
    }
  }

  private void typeWithMinimum(String name, Rank rank, boolean signed) {
    type(name, rank, signed);
    define(
        "__" + name + "_MIN__", signed ? "(-__" + name + "_MAX__ - 1)" : "0" + rank.unsignedSuffix);
  }

  private void type(String name, Rank rank, boolean signed) {
    define("__" + name + "_TYPE__", signed ? rank.signed : rank.unsigned);
    limits(name, rank, signed);
  }

  private void limits(String name, Rank rank, boolean signed) {
    define("__" + name + "_MAX__", rank.max(signed));
    define("__" + name + "_WIDTH__", rank.width);
  }

  private void floats(Target target) {
    FloatFormat extended = target.longDouble();
    define("__FLT_RADIX__", 2);
    define("__FLT_EVAL_METHOD__", 0);
    define("__FLT_EVAL_METHOD_TS_18661_3__", 0);
    define("__GCC_IEC_559", 2);
    define("__GCC_IEC_559_COMPLEX", 2);
    define("__DECIMAL_DIG__", decimalDigits(extended));
    define("__SIZEOF_LONG_DOUBLE__", extended.size());
    floating("FLT", FloatFormat.BINARY32, "F");
    floating("DBL", FloatFormat.BINARY64, "");
    floating("LDBL", extended, "L");
    floating("FLT16", FloatFormat.BINARY16, "F16");
    floating("FLT32", FloatFormat.BINARY32, "F32");
    floating("FLT64", FloatFormat.BINARY64, "F64");
    floating("FLT32X", FloatFormat.BINARY64, "F32x");
    if (extended != FloatFormat.BINARY64) {
      floating("FLT64X", extended, "F64x");
      floating("FLT128", FloatFormat.BINARY128, "F128");
    }
  }

  /** C23 5.2.4.2.2. */
  private void floating(String name, FloatFormat format, String suffix) {
    String prefix = "__" + name + "_";
    int precision = format.precision();
    int maxExponent = 1 << (format.exponentBits() - 1);
    int minExponent = 3 - maxExponent;
    define(prefix + "MANT_DIG__", precision);
    define(prefix + "DIG__", (int) ((precision - 1) * LOG10_OF_2));
    define(prefix + "DECIMAL_DIG__", decimalDigits(format));
    define(prefix + "MIN_EXP__", "(" + minExponent + ")");
    define(prefix + "MIN_10_EXP__", "(" + (int) Math.ceil((minExponent - 1) * LOG10_OF_2) + ")");
    define(prefix + "MAX_EXP__", maxExponent);
    define(prefix + "MAX_10_EXP__", (int) (maxExponent * LOG10_OF_2));
    BigInteger allOnes = BigInteger.ONE.shiftLeft(precision).subtract(BigInteger.ONE);
    String max = decimal(allOnes, maxExponent - precision) + suffix;
    define(prefix + "MAX__", max);
    define(prefix + "NORM_MAX__", max);
    define(prefix + "MIN__", decimal(BigInteger.ONE, minExponent - 1) + suffix);
    define(prefix + "EPSILON__", decimal(BigInteger.ONE, 1 - precision) + suffix);
    define(prefix + "DENORM_MIN__", decimal(BigInteger.ONE, minExponent - precision) + suffix);
    for (String property : List.of("HAS_DENORM__", "HAS_INFINITY__", "HAS_QUIET_NAN__")) {
      define(prefix + property, 1);
    }
    define(prefix + "IS_IEC_60559__", 2);
  }

  private static int decimalDigits(FloatFormat format) {
    return (int) Math.ceil(1 + format.precision() * LOG10_OF_2);
  }

  private static String decimal(BigInteger significand, int exponent) {
    BigDecimal power = BigDecimal.TWO.pow(exponent, new MathContext(2 * DIGITS.getPrecision()));
    BigDecimal value = new BigDecimal(significand).multiply(power, DIGITS);
    String digits = value.unscaledValue().toString();
    return digits.charAt(0)
        + "."
        + digits.substring(1)
        + "e"
        + (digits.length() - 1 - value.scale());
  }

  private void atomics() {
    List<String> orders = List.of("RELAXED", "CONSUME", "ACQUIRE", "RELEASE", "ACQ_REL", "SEQ_CST");
    for (String order : orders) {
      define("__ATOMIC_" + order, orders.indexOf(order));
    }
    for (String type :
        List.of(
            "BOOL",
            "CHAR",
            "CHAR16_T",
            "CHAR32_T",
            "WCHAR_T",
            "SHORT",
            "INT",
            "LONG",
            "LLONG",
            "POINTER")) {
      define("__GCC_ATOMIC_" + type + "_LOCK_FREE", 2);
    }
    define("__GCC_ATOMIC_TEST_AND_SET_TRUEVAL", 1);
    for (int size = 1; size <= Long.BYTES; size *= 2) {
      define("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_" + size, 1);
    }
  }

  private void define(String name, Object value) {
    text.append("#define ").append(name).append(' ').append(value).append('\n');
  }
}
