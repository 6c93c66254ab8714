package stagcc.assembler.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.object.ByteWriter;

/** The values of numbers, characters and strings. */
final class Literals {
  private static final int BINARY = 2;
  private static final int OCTAL = 8;
  private static final int DECIMAL = 10;
  private static final int HEXADECIMAL = 16;
  private static final int OCTAL_ESCAPE_DIGITS = 3;

  /** So many digits cannot overflow. */
  private static final int SHORT_DIGITS = 15;

  private Literals() {}

  /** The value of a part of a text, if it is a short decimal or hexadecimal number; else -1. */
  static long shortInteger(String text, int from, int to) {
    boolean prefixed = to - from > 1 && text.charAt(from) == '0';
    if (to - from > SHORT_DIGITS
        || (prefixed && (to - from == 2 || text.charAt(from + 1) != 'x'))) {
      return -1;
    }
    int radix = prefixed ? HEXADECIMAL : DECIMAL;
    long value = 0;
    for (int i = prefixed ? from + 2 : from; i < to; i++) {
      char c = text.charAt(i);
      int digit = c >= 'a' ? c - 'a' + DECIMAL : c <= '9' ? c - '0' : -1;
      if (digit < 0 || digit >= radix) {
        return -1;
      }
      value = value * radix + digit;
    }
    return value;
  }

  static long integer(String text) {
    int radix = radix(text);
    try {
      return Long.parseUnsignedLong(digits(text, radix), radix);
    } catch (NumberFormatException _) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("a 64-bit number, not '" + text + "'");
    }
  }

  /** A number of any width. */
  static BigInteger wideInteger(String text) {
    try {
      return new BigInteger(digits(text, radix(text)), radix(text));
    } catch (NumberFormatException _) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("a number, not '" + text + "'");
    }
  }

  private static int radix(String text) {
    if (text.length() < 2 || text.charAt(0) != '0') {
      return DECIMAL;
    }
    return switch (text.charAt(1)) {
      case 'x', 'X' -> HEXADECIMAL;
      case 'b', 'B' -> BINARY;
      default -> OCTAL;
    };
  }

  private static String digits(String text, int radix) {
    int end = text.length();
    while (end > 0 && "uUlL".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return text.substring(radix == HEXADECIMAL || radix == BINARY ? 2 : 0, end);
  }

  static long character(String text) {
    return unescape(text, 1, text.charAt(1) == '\\' ? 3 : 2)[0] & 0xff;
  }

  static byte[] string(String text) {
    if (text.length() < 2 || !text.startsWith("\"") || !text.endsWith("\"")) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("a string");
    }
    return unescape(text, 1, text.length() - 1);
  }

  /** A name, quoted or not, whose bytes are UTF-8. */
  static String name(String text) {
    if (text.startsWith("\"") && text.endsWith("\"") && text.length() > 1) {
      return new String(string(text), UTF_8);
    }
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > Byte.MAX_VALUE) {
        return new String(text.getBytes(ISO_8859_1), UTF_8);
      }
    }
    return text;
  }

  private static byte[] unescape(String text, int from, int to) {
    ByteWriter out = new ByteWriter(to - from);
    for (int i = from; i < to; ) {
      char c = text.charAt(i++);
      if (c != '\\' || i == to) {
        out.u8(c);
        continue;
      }
      c = text.charAt(i);
      int radix = c == 'x' || c == 'X' ? HEXADECIMAL : OCTAL;
      if (radix == OCTAL && Character.digit(c, OCTAL) < 0) {
        int known = "bfnrtv".indexOf(c);
        out.u8(known < 0 ? c : "\b\f\n\r\t\13".charAt(known));
        i++;
        continue;
      }
      int limit = radix == OCTAL ? Math.min(to, i + OCTAL_ESCAPE_DIGITS) : to;
      int value = 0;
      for (i += radix == OCTAL ? 0 : 1;
          i < limit && Character.digit(text.charAt(i), radix) >= 0;
          i++) {
        value = value * radix + Character.digit(text.charAt(i), radix);
      }
      out.u8(value);
    }
    return out.toArray();
  }
}
