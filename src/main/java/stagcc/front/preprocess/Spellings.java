package stagcc.front.preprocess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import stagcc.grammar.PreprocessorLexer;

/** Conversions between text and spellings, which have one {@code char} for each source byte. */
public final class Spellings {
  private static final int HEX = 16;
  private static final int REPLACEMENT_CHARACTER = 0xFFFD;

  private Spellings() {}

  public static String encode(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > Byte.MAX_VALUE) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
      }
    }
    return text;
  }

  public static String decode(String spelling) {
    return new String(spelling.getBytes(ISO_8859_1), UTF_8);
  }

  /** The spellings of the tokens, with one space wherever there was any. */
  public static String join(List<PpToken> tokens) {
    StringBuilder joined = new StringBuilder();
    for (PpToken token : tokens) {
      if (!joined.isEmpty() && (token.flags & PpToken.SPACING) != 0) {
        joined.append(' ');
      }
      joined.append(token.spelling());
    }
    return joined.toString();
  }

  /** C23 6.10.5.2: the string literal that {@code #} makes of these tokens. */
  public static String stringize(List<PpToken> tokens) {
    StringBuilder literal = new StringBuilder("\"");
    for (PpToken token : tokens) {
      if (literal.length() > 1 && (token.flags & PpToken.SPACING) != 0) {
        literal.append(' ');
      }
      boolean quoted =
          token.getType() == PreprocessorLexer.StringLiteral
              || token.getType() == PreprocessorLexer.CharacterConstant;
      literal.append(quoted ? escape(token.spelling()) : token.spelling());
    }
    return literal.append('"').toString();
  }

  /** Whether two tokens, written with nothing between them, could be read back as others. */
  public static boolean wouldJoin(PpToken left, PpToken right) {
    if (standsAlone(left) || standsAlone(right)) {
      return false;
    } else if (left.getType() == PreprocessorLexer.Dot) {
      return !right.hasName();
    }
    String first = left.spelling();
    Scanner scanner = new Scanner((first + right.spelling()).getBytes(ISO_8859_1), Lexing.PLAIN);
    scanner.scan(0);
    return scanner.end != first.length();
  }

  private static boolean standsAlone(PpToken token) {
    return token.getType() <= PreprocessorLexer.RightBrace
        || token.getType() == PreprocessorLexer.Comma
        || token.getType() == PreprocessorLexer.Semicolon;
  }

  /** The spelling of a string literal whose value is this text. */
  static String quote(String text) {
    return '"' + escape(encode(text)).replace("\n", "\\n") + '"';
  }

  /** C23 6.10.11: a literal's spelling without its quotes, and without their escapes. */
  static String unquote(String literal) {
    StringBuilder text = new StringBuilder();
    for (int i = literal.indexOf('"') + 1; i < literal.length() - 1; i++) {
      char next = literal.charAt(i + 1);
      if (literal.charAt(i) == '\\' && (next == '\\' || next == '"')) {
        i++;
      }
      text.append(literal.charAt(i));
    }
    return text.toString();
  }

  /** An identifier's text, with UTF-8 and universal character names decoded. */
  static String identifier(String spelling) {
    StringBuilder text = new StringBuilder(decode(spelling));
    for (int at = text.indexOf("\\"); at >= 0; at = text.indexOf("\\", at + 1)) {
      int end = at + (text.charAt(at + 1) == 'u' ? "\\uXXXX" : "\\UXXXXXXXX").length();
      int code = Integer.parseUnsignedInt(text, at + 2, end, HEX);
      boolean valid = code > Byte.MAX_VALUE && Character.isValidCodePoint(code);
      text.replace(at, end, Character.toString(valid ? code : REPLACEMENT_CHARACTER));
    }
    return text.toString();
  }

  /** Whether a character outside ASCII may be part of an identifier. Typographic quotes may not. */
  static boolean isIdentifierPart(int code) {
    return code <= Byte.MAX_VALUE
        || Character.isSupplementaryCodePoint(code)
        || (Character.isUnicodeIdentifierPart(code) && !Character.isISOControl(code))
        || Character.getType(code) == Character.OTHER_NUMBER;
  }

  private static String escape(String spelling) {
    return spelling.replace("\\", "\\\\").replace("\"", "\\\"");
  }
}
