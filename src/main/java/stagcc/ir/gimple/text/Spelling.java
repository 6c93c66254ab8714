package stagcc.ir.gimple.text;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Opcode;
import stagcc.target.Mode;

/** How names, operators, flags and constants are written. The printer and the reader share it. */
final class Spelling {
  /** The names of the instruction flags, from bit 0 up. */
  static final List<String> FLAGS =
      List.of(
          "nsw",
          "signed",
          "volatile",
          "aligned",
          "restrict",
          "tail",
          "noreturn",
          "returns_twice",
          "va_arg_pack",
          "write");

  static final Map<Opcode, String> INFIX =
      new EnumMap<>(
          Map.ofEntries(
              Map.entry(Opcode.ADD, "+"),
              Map.entry(Opcode.SUBTRACT, "-"),
              Map.entry(Opcode.MULTIPLY, "*"),
              Map.entry(Opcode.DIVIDE, "/"),
              Map.entry(Opcode.DIVIDE_UNSIGNED, "/u"),
              Map.entry(Opcode.REMAINDER, "%"),
              Map.entry(Opcode.REMAINDER_UNSIGNED, "%u"),
              Map.entry(Opcode.AND, "&"),
              Map.entry(Opcode.OR, "|"),
              Map.entry(Opcode.XOR, "^"),
              Map.entry(Opcode.SHIFT_LEFT, "<<"),
              Map.entry(Opcode.SHIFT_RIGHT, ">>"),
              Map.entry(Opcode.SHIFT_RIGHT_UNSIGNED, ">>u"),
              Map.entry(Opcode.ROTATE_LEFT, "r<<"),
              Map.entry(Opcode.ROTATE_RIGHT, "r>>")));

  private static final Set<String> RESERVED = reservedWords();
  private static final int DELETE = 0x7f;

  private Spelling() {}

  private static Set<String> reservedWords() {
    Set<String> words =
        new HashSet<>(
            List.of(
                "symbol",
                "register",
                "slot",
                "if",
                "else",
                "goto",
                "switch",
                "case",
                "default",
                "return",
                "asm",
                "undefined",
                "ord",
                "unord",
                "MEM"));
    for (Mode mode : Mode.values()) {
      words.add(word(mode));
    }
    for (Opcode opcode : Opcode.values()) {
      words.add(opcode.name());
    }
    return words;
  }

  /** Whether an instruction's immediate is written as an attribute. */
  static boolean hasImmediate(Opcode opcode) {
    return switch (opcode) {
      case RESULT, EXTRACT, INSERT, PREFETCH, ALLOCA, OBJECT_SIZE -> true;
      default -> false;
    };
  }

  /** Whether an instruction's width follows its opcode. */
  static boolean hasWidth(Opcode opcode) {
    return opcode == Opcode.SIGN_EXTEND || opcode == Opcode.ZERO_EXTEND || opcode.isAtomic();
  }

  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Whether a name has the form of an SSA name: it ends in an underscore and digits. */
  static boolean isSsaName(String name) {
    int start = name.lastIndexOf('_') + 1;
    return start > 0
        && start < name.length()
        && name.chars().skip(start).allMatch(Character::isDigit);
  }

  static boolean isPlain(String name) {
    for (int i = 0; i < name.length(); i++) {
      char letter = name.charAt(i);
      boolean starts =
          (letter < DELETE && Character.isLetter(letter))
              || letter == '_'
              || letter == '$'
              || letter == '.';
      if (!starts && (i == 0 || letter < '0' || letter > '9')) {
        return false;
      }
    }
    return !name.isEmpty() && !name.startsWith("..");
  }

  /** The name of a symbol or a slot, quoted if it could be taken for anything else. */
  static String name(String name) {
    return isPlain(name) && !RESERVED.contains(name) && !isSsaName(name) ? name : quote(name);
  }

  static String quote(String text) {
    return quote(text.getBytes(StandardCharsets.UTF_8));
  }

  static String quote(byte[] bytes) {
    StringBuilder text = new StringBuilder("\"");
    for (byte letter : bytes) {
      switch (letter) {
        case '"', '\\' -> text.append('\\').append((char) letter);
        case '\n' -> text.append("\\n");
        case '\t' -> text.append("\\t");
        default -> {
          if (letter >= ' ' && letter < DELETE) {
            text.append((char) letter);
          } else {
            text.append('\\').append(HexFormat.of().toHexDigits(letter));
          }
        }
      }
    }
    return text.append('"').toString();
  }

  /** The bytes of a string token. */
  static byte[] unquote(String token) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int at = 1;
    while (at < token.length() - 1) {
      char letter = token.charAt(at++);
      if (letter != '\\') {
        bytes.write(letter);
        continue;
      }
      char escaped = token.charAt(at++);
      bytes.write(
          switch (escaped) {
            case 'n' -> '\n';
            case 't' -> '\t';
            case '"', '\\' -> escaped;
            default -> HexFormat.fromHexDigits(token, at - 1, ++at);
          });
    }
    return bytes.toByteArray();
  }

  static String constant(Constant constant) {
    Mode mode = constant.mode();
    if (constant.isUndefined()) {
      return "undefined " + word(mode);
    }
    if (mode.isInteger()) {
      return constant.value() + (mode == Mode.I64 ? "L" : "");
    }
    if (mode.size() <= Double.BYTES && Double.isFinite(constant.real())) {
      return mode == Mode.F32 ? (float) constant.real() + "f" : Double.toString(constant.real());
    }
    return word(mode)
        + " {0x"
        + Long.toHexString(constant.value())
        + ", 0x"
        + Long.toHexString(constant.high())
        + "}";
  }
}
