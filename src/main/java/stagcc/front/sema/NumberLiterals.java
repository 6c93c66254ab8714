package stagcc.front.sema;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Spellings;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.FloatType;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.Types;
import stagcc.settings.Settings;
import stagcc.settings.Standard;
import stagcc.target.Real;

/** Gives integer and floating constants their values and types (C23 6.4.4). */
final class NumberLiterals {
  /** So many decimal digits always fit in an int. */
  private static final int SAFE_DIGITS = 9;

  /** So many digits, of any radix, always fit in a long. */
  private static final int LONG_DIGITS = 15;

  private static final int HEXADECIMAL = 16;
  private static final int DECIMAL = 10;
  private static final int OCTAL = 8;
  private static final int MOST_REMEMBERED = 4096;

  private final Types types;
  private final Reporter report;
  private final Settings settings;

  /** Macros repeat the same few masks and sizes many times. */
  private final Map<String, Expr.IntegerConstant> seen = new HashMap<>();

  NumberLiterals(Types types, Reporter report, Settings settings) {
    this.types = types;
    this.report = report;
    this.settings = settings;
  }

  Expr value(PpToken token) {
    String text = token.getText();
    int small = 0;
    int end = 0;
    for (; end < text.length() && end < SAFE_DIGITS && isDigit(text.charAt(end), DECIMAL); end++) {
      small = small * DECIMAL + text.charAt(end) - '0';
    }
    if (end == text.length() && (end == 1 || text.charAt(0) != '0')) {
      return new Expr.IntegerConstant(types.signedInt, small, 0, null, token.location());
    }
    Expr.IntegerConstant known = seen.get(text);
    if (known != null) {
      return new Expr.IntegerConstant(known.type(), known.value(), 0, null, token.location());
    }
    if (text.contains("'") && !text.matches("(?:[^']|(?<=\\p{XDigit})'(?=\\p{XDigit}))*")) {
      return badSuffix(text.substring(text.indexOf('\'')), "integer", token.location());
    }
    Expr value = general(text.replace("'", ""), token.location());
    if (value instanceof Expr.IntegerConstant integer
        && integer.high() == 0
        && integer.value() >= 0
        && seen.size() < MOST_REMEMBERED) {
      seen.put(text, integer);
    }
    return value;
  }

  private Expr general(String text, int location) {
    char second =
        text.length() > 2 && text.charAt(0) == '0' ? Character.toLowerCase(text.charAt(1)) : ' ';
    int radix = second == 'x' ? HEXADECIMAL : second == 'b' ? 2 : DECIMAL;
    int start = radix == DECIMAL ? 0 : 2;
    int end = skipDigits(text, start, Math.max(radix, DECIMAL));
    char exponentMark = radix == HEXADECIMAL ? 'p' : 'e';
    if (radix != 2
        && end < text.length()
        && (text.charAt(end) == '.' || Character.toLowerCase(text.charAt(end)) == exponentMark)) {
      return floating(text, end, radix, location);
    }
    if (end == start) {
      return badSuffix(text.substring(1), "integer", location);
    }
    if (radix == 2) {
      report.requires(Standard.C23, location, "binary constants");
    }
    radix = radix == DECIMAL && text.charAt(0) == '0' ? OCTAL : radix;
    int valid = skipDigits(text, start, radix);
    if (valid < end) {
      report.at(
          LiteralMessage.INVALID_DIGIT,
          location,
          text.charAt(valid),
          radix == 2 ? "binary" : "octal");
      return new Expr.Invalid(types.error, location);
    }
    return integer(
        end - start <= LONG_DIGITS
            ? BigInteger.valueOf(Long.parseLong(text, start, end, radix))
            : new BigInteger(text.substring(start, end), radix),
        radix == DECIMAL,
        text.substring(end),
        location);
  }

  private Expr integer(BigInteger value, boolean decimal, String suffix, int location) {
    String real = withoutImaginaryUnit(suffix);
    boolean unsigned =
        real.startsWith("u") || real.startsWith("U") || real.endsWith("u") || real.endsWith("U");
    String width =
        !unsigned
            ? real
            : Character.toLowerCase(real.charAt(0)) == 'u'
                ? real.substring(1)
                : real.substring(0, real.length() - 1);
    List<IntegerType> candidates =
        switch (width) {
          case "" -> List.of(types.signedInt, types.signedLong);
          case "l", "L" -> List.of(types.signedLong);
          case "ll", "LL" -> List.of(types.signedLongLong);
          case "wb", "WB" ->
              List.of(
                  types.bitPrecise(
                      Math.min(
                          Math.max(1, value.bitLength()) + (unsigned ? 0 : 1),
                          Types.MAXIMUM_PRECISION),
                      true));
          default -> List.of();
        };
    if (candidates.isEmpty()) {
      return badSuffix(suffix, "integer", location);
    }
    if (width.equalsIgnoreCase("wb")) {
      report.requires(Standard.C23, location, "the suffix 'wb'");
    } else if (width.length() == 2) {
      report.requiresLongLong(location);
    }
    for (IntegerType signed : candidates) {
      IntegerType type =
          unsigned
                  || (!decimal
                      && !signed.holds(value)
                      && signed.rank() != IntegerType.Rank.BIT_PRECISE)
              ? types.withSign(signed, false)
              : signed;
      if (type.holds(value)) {
        return imaginaryIf(!real.equals(suffix), Folder.wrap(type, value, null, location));
      }
    }
    if (value.bitLength() > Long.SIZE) {
      report.at(LiteralMessage.INTEGER_TOO_LARGE, location);
      return new Expr.Invalid(types.error, location);
    }
    report.at(LiteralMessage.INTEGER_SO_LARGE, location);
    return Folder.wrap(
        settings.standard().atLeast(Standard.C99) ? types.signedInt128 : types.unsignedLong,
        value,
        null,
        location);
  }

  private Expr floating(String text, int end, int radix, int location) {
    if (text.charAt(end) == '.') {
      end = skipDigits(text, end + 1, radix);
    }
    boolean wellFormed = radix == DECIMAL;
    if (end < text.length()
        && Character.toLowerCase(text.charAt(end)) == (radix == DECIMAL ? 'e' : 'p')) {
      boolean hasDigits = radix == DECIMAL || end > (text.contains(".") ? "0x." : "0x").length();
      int digits =
          text.startsWith("+", end + 1) || text.startsWith("-", end + 1) ? end + 2 : end + 1;
      end = skipDigits(text, digits, DECIMAL);
      wellFormed = hasDigits && end > digits;
    }
    if (!wellFormed) {
      report.at(LiteralMessage.MALFORMED_FLOATING, location, text);
      return new Expr.Invalid(types.error, location);
    }
    String suffix = text.substring(end);
    String real = withoutImaginaryUnit(suffix);
    FloatType type =
        switch (real.toLowerCase(Locale.ROOT)) {
          case "", "d" -> types.doubleType;
          case "f" -> types.floatType;
          case "l", "w" -> types.longDouble;
          case "f16" -> types.float16;
          case "f32" -> types.float32;
          case "f64" -> types.float64;
          case "f128", "q" -> types.float128;
          case "f32x" -> types.float32x;
          case "f64x" -> types.float64x;
          default -> null;
        };
    if (type == null || real.endsWith("X")) {
      return badSuffix(suffix, "floating", location);
    }
    if (radix == HEXADECIMAL) {
      report.requires(Standard.C99, location, "hexadecimal floating constants");
    }
    if (!real.isEmpty() && !real.equalsIgnoreCase("f") && !real.equalsIgnoreCase("l")) {
      report.extension(location, "the suffix '" + real + "'");
    }
    Real value = Real.parse(type.format(), text.substring(0, end));
    if (value.isInfinite()) {
      report.at(LiteralMessage.FLOATING_TOO_LARGE, location, type);
    }
    return imaginaryIf(!real.equals(suffix), new Expr.RealConstant(type, value, location));
  }

  private Expr imaginaryIf(boolean imaginary, Expr value) {
    if (!imaginary) {
      return value;
    }
    int location = value.location();
    report.extension(location, "imaginary constants");
    Expr zero =
        value.type() instanceof FloatType real
            ? new Expr.RealConstant(real, Real.zero(real.format()), location)
            : new Expr.IntegerConstant(value.type(), 0, location);
    return new Expr.Compose(types.complex(value.type()), List.of(zero, value), location);
  }

  private static String withoutImaginaryUnit(String suffix) {
    for (int i = 0; i < suffix.length(); i++) {
      if ("ijIJ".indexOf(suffix.charAt(i)) >= 0) {
        return suffix.substring(0, i) + suffix.substring(i + 1);
      }
    }
    return suffix;
  }

  private Expr badSuffix(String suffix, String kind, int location) {
    report.at(LiteralMessage.INVALID_SUFFIX, location, Spellings.decode(suffix), kind);
    return new Expr.Invalid(types.error, location);
  }

  private static int skipDigits(String text, int at, int radix) {
    while (at < text.length() && isDigit(text.charAt(at), radix)) {
      at++;
    }
    return at;
  }

  private static boolean isDigit(char c, int radix) {
    return Character.digit(c, radix) >= 0;
  }
}
