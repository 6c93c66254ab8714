package stagcc.views.llvm;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/** LLVM's spelling of types, names and constants. A GIMPLE pointer is an {@code i64}. */
final class Syntax {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private Syntax() {}

  static String type(Mode mode) {
    return switch (mode) {
      case VOID -> "void";
      case I8, I16, I32, I64 -> "i" + mode.bits();
      case F32 -> "float";
      case F64 -> "double";
      case F80 -> "x86_fp80";
      case F128 -> "fp128";
      default -> "<" + mode.lanes() + " x " + type(mode.lane()) + ">";
    };
  }

  /** How the name of an intrinsic spells a type. */
  static String suffix(Mode mode) {
    return mode.name().toLowerCase(Locale.ROOT);
  }

  static String name(Symbol symbol) {
    String name = (symbol.has(Symbol.Attribute.VERBATIM) ? "\1" : "") + symbol.name();
    return "@" + (name.matches("[a-zA-Z_.$][\\w.$]*") ? name : quote(name));
  }

  static String quote(String text) {
    return quote(text.getBytes(StandardCharsets.UTF_8));
  }

  static String quote(byte[] bytes) {
    StringBuilder text = new StringBuilder("\"");
    for (byte letter : bytes) {
      if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\') {
        text.append((char) letter);
      } else {
        text.append('\\').append(HEX.toHexDigits(letter));
      }
    }
    return text.append('"').toString();
  }

  static String block(Block block) {
    return "bb" + block.id();
  }

  /** A symbol's or a label's address, as a constant {@code ptr}. */
  static String pointer(Value value) {
    if (!(value instanceof Label label)) {
      return name((Symbol) value);
    }
    Block block = label.block();
    return block == null
        ? name(label.function())
        : "blockaddress(" + name(label.function()) + ", %" + block(block) + ")";
  }

  static String address(Value value) {
    return "ptrtoint (ptr " + pointer(value) + " to i64)";
  }

  static String constant(Constant constant) {
    Mode mode = constant.mode();
    if (!mode.isVector()) {
      return scalar(mode, constant.value(), constant.high());
    }
    return IntStream.range(0, mode.lanes())
        .mapToObj(lane -> type(mode.lane()) + " " + scalar(mode.lane(), constant.lane(lane), 0))
        .collect(Collectors.joining(", ", "<", ">"));
  }

  private static String scalar(Mode mode, long low, long high) {
    return switch (mode) {
      // A float is written as the double that equals it, which would make a signalling NaN quiet.
      case F32 ->
          Float.isNaN(Float.intBitsToFloat((int) low))
              ? "bitcast (i32 " + (int) low + " to float)"
              : scalar(Mode.F64, Double.doubleToRawLongBits(Float.intBitsToFloat((int) low)), 0);
      case F64 -> "0x" + HEX.toHexDigits(low);
      case F80 -> "0xK" + HEX.toHexDigits((short) high) + HEX.toHexDigits(low);
      case F128 -> "0xL" + HEX.toHexDigits(low) + HEX.toHexDigits(high);
      default -> Long.toString(low << (Long.SIZE - mode.bits()) >> (Long.SIZE - mode.bits()));
    };
  }

  static String predicate(Condition condition, Mode mode) {
    if (mode.lane().isInteger()) {
      return "icmp "
          + (condition.isEquality() ? "" : condition.isUnsigned() ? "u" : "s")
          + condition.signed().name().toLowerCase(Locale.ROOT);
    }
    return "fcmp "
        + switch (condition) {
          case NE -> "une";
          case LTGT -> "one";
          case ORDERED -> "ord";
          case UNORDERED -> "uno";
          default ->
              condition
                  .name()
                  .replace("UN", "u")
                  .replaceFirst("^(?!u)", "o")
                  .toLowerCase(Locale.ROOT);
        };
  }
}
