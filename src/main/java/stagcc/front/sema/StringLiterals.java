package stagcc.front.sema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Spellings;
import stagcc.grammar.CParser.StringLiteralContext;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.StaticData;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Types;
import stagcc.ir.generic.Variable;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.settings.Standard;
import stagcc.source.Diagnostics;

/** Decodes character constants and string literals (C23 6.4.4.5 and 6.4.5). */
final class StringLiterals {
  private static final String SIMPLE_ESCAPES = "'\"?\\abfnrtveE";
  private static final String THEIR_VALUES = "'\"?\\\007\b\f\n\r\t\013\033\033";
  private static final int HEXADECIMAL = 16;
  private static final int OCTAL = 8;
  private static final int MOST_OCTAL_DIGITS = 3;

  private record Key(Type element, String bytes) {}

  private final Types types;
  private final Diagnostics diagnostics;
  private final boolean hasChar8;
  private final Settings settings;
  private final Map<Key, Variable> literals = new HashMap<>();

  StringLiterals(Types types, Diagnostics diagnostics, Settings settings) {
    this.types = types;
    this.diagnostics = diagnostics;
    this.settings = settings;
    hasChar8 = settings.standard().atLeast(Standard.C23);
  }

  /** The array that adjacent literals make. */
  Expr string(StringLiteralContext tree) {
    String prefix = "";
    for (int i = 0; i < tree.getChildCount(); i++) {
      PpToken token = Topic.token(tree, i);
      String own = token.getText().substring(0, token.getText().indexOf('"'));
      if (!own.isEmpty() && !prefix.isEmpty() && !own.equals(prefix)) {
        diagnostics.report(LiteralMessage.MIXED_STRING_PREFIXES, token.location(), prefix, own);
      }
      prefix = prefix.isEmpty() ? own : prefix;
    }
    checkPrefix(prefix, Standard.C11, Topic.at(tree));
    IntegerType element = prefix.equals("u8") && !hasChar8 ? types.plainChar : elementType(prefix);
    return array(element, decode(tree, (int) element.size()), Topic.at(tree));
  }

  /** The bytes of adjacent literals, one {@code char} for each. */
  String bytes(StringLiteralContext tree) {
    return decode(tree, 1);
  }

  /** The array of these bytes and a terminating zero. Equal literals share one. */
  Expr array(Type element, String bytes, int location) {
    Variable variable =
        literals.computeIfAbsent(
            new Key(element, bytes),
            _ -> {
              byte[] data =
                  Arrays.copyOf(bytes.getBytes(ISO_8859_1), bytes.length() + (int) element.size());
              return constantObject(
                  new ArrayType(element, data.length / element.size()),
                  StaticData.of(data),
                  location);
            });
    return new Expr.Reference(variable.type(), variable, location);
  }

  static Variable constantObject(Type type, StaticData data, int location) {
    Variable variable =
        new Variable("", type, Variable.Storage.STATIC, Symbol.Linkage.NONE, location);
    variable.add(Attribute.ANONYMOUS);
    variable.add(Attribute.MERGEABLE);
    variable.setData(data);
    return variable;
  }

  Expr.IntegerConstant character(PpToken token) {
    String text = token.getText();
    int location = token.location();
    String prefix = text.substring(0, text.indexOf('\''));
    checkPrefix(prefix, prefix.equals("u8") ? Standard.C23 : Standard.C11, location);
    IntegerType element = elementType(prefix);
    int size = (int) element.size();
    StringBuilder bytes = new StringBuilder();
    decode(token, prefix.length(), size, bytes);
    int count = bytes.length() / size;
    if (count == 0) {
      diagnostics.report(LiteralMessage.EMPTY_CHARACTER, location);
    } else if (count > 1 && !prefix.isEmpty() && !prefix.equals("L")) {
      diagnostics.report(LiteralMessage.CHARACTER_TOO_LONG, location);
    } else if (count > 1) {
      diagnostics.report(LiteralMessage.MULTI_CHARACTER, location);
    }
    long value = 0;
    if (prefix.isEmpty()) {
      for (int i = 0; i < count; i++) {
        value = value << Byte.SIZE | bytes.charAt(i);
      }
      return Folder.wrap(
          types.signedInt, count == 1 && element.signed() ? (byte) value : value, null, location);
    }
    for (int i = 1; count > 0 && i <= size; i++) {
      value = value << Byte.SIZE | bytes.charAt(bytes.length() - i);
    }
    return Folder.wrap(element, value, null, location);
  }

  private void checkPrefix(String prefix, Standard first, int location) {
    boolean inGnu99 =
        first == Standard.C11
            && settings.has(Flag.GNU_EXTENSIONS)
            && settings.standard() == Standard.C99;
    if (!prefix.isEmpty()
        && !prefix.equals("L")
        && !settings.standard().atLeast(first)
        && !inGnu99) {
      diagnostics.report(
          DeclarationMessage.LATER_STANDARD, location, "the prefix '" + prefix + "' here", first);
    }
  }

  private IntegerType elementType(String prefix) {
    return switch (prefix) {
      case "u8" -> types.unsignedChar;
      case "u" -> types.unsignedShort;
      case "U" -> types.unsignedInt;
      case "L" -> types.wideChar;
      default -> types.plainChar;
    };
  }

  private String decode(StringLiteralContext tree, int size) {
    StringBuilder bytes = new StringBuilder();
    for (int i = 0; i < tree.getChildCount(); i++) {
      PpToken token = Topic.token(tree, i);
      decode(token, token.getText().indexOf('"'), size, bytes);
    }
    return bytes.toString();
  }

  /** Appends the code units, of {@code size} bytes each, of what stands between the quotes. */
  private void decode(PpToken token, int quote, int size, StringBuilder out) {
    String text = token.getText();
    int end = text.length() - 1;
    for (int at = quote + 1; at < end; ) {
      int escape = text.indexOf('\\', at);
      int stop = escape < 0 ? end : escape;
      if (size == 1) {
        out.append(text, at, stop);
      } else {
        Spellings.decode(text.substring(at, stop))
            .codePoints()
            .forEach(code -> appendCodePoint(code, size, out));
      }
      at = stop == end ? end : escape(token, stop + 1, size, out);
    }
  }

  /** Appends the escape sequence whose backslash is just before {@code at}, and returns its end. */
  private int escape(PpToken token, int at, int size, StringBuilder out) {
    String text = token.getText();
    char kind = text.charAt(at);
    boolean universal = kind == 'u' || kind == 'U';
    int radix = universal || kind == 'x' ? HEXADECIMAL : OCTAL;
    if (radix == OCTAL && Character.digit(kind, OCTAL) < 0) {
      int simple = SIMPLE_ESCAPES.indexOf(kind);
      if (kind == 'e' || kind == 'E' || "({[%".indexOf(kind) >= 0) {
        diagnostics.report(
            DeclarationMessage.EXTENSION, token.location(), "the escape sequence '\\" + kind + "'");
      } else if (simple < 0) {
        diagnostics.report(LiteralMessage.UNKNOWN_ESCAPE, token.location(), kind);
      }
      appendUnit(simple < 0 ? kind : THEIR_VALUES.charAt(simple), size, out);
      return at + 1;
    }
    int start = radix == OCTAL ? at : at + 1;
    int most =
        kind == 'u'
            ? "XXXX".length()
            : kind == 'U' ? "XXXXXXXX".length() : kind == 'x' ? text.length() : MOST_OCTAL_DIGITS;
    long value = 0;
    boolean overflow = false;
    int end = start;
    for (; end - start < most && Character.digit(text.charAt(end), radix) >= 0; end++) {
      value = value * radix + Character.digit(text.charAt(end), radix);
      overflow |= value >>> (size * Byte.SIZE) != 0;
    }
    String written = text.substring(at - 1, end);
    if (end == start || (universal && (end - start < most || !isNameable(value)))) {
      diagnostics.report(LiteralMessage.INVALID_ESCAPE, token.location(), written);
    } else if (universal) {
      appendCodePoint((int) value, size, out);
      return end;
    } else if (overflow) {
      diagnostics.report(LiteralMessage.ESCAPE_OUT_OF_RANGE, token.location(), written);
    }
    appendUnit(value, size, out);
    return end;
  }

  /** C23 6.4.3: before C23, the basic characters have no universal names. */
  private boolean isNameable(long code) {
    boolean basic = code < '\u00A0' && code != '$' && code != '@' && code != '`';
    return code <= Character.MAX_CODE_POINT
        && (code < Character.MIN_SURROGATE || code > Character.MAX_SURROGATE)
        && (hasChar8 || !basic);
  }

  private static void appendCodePoint(int code, int size, StringBuilder out) {
    switch (size) {
      case 1 -> out.append(Spellings.encode(Character.toString(code)));
      case 2 -> Character.toString(code).chars().forEach(unit -> appendUnit(unit, size, out));
      default -> appendUnit(code, size, out);
    }
  }

  private static void appendUnit(long unit, int size, StringBuilder out) {
    for (int i = 0; i < size; i++) {
      out.append((char) Byte.toUnsignedInt((byte) (unit >> (i * Byte.SIZE))));
    }
  }
}
