package stagcc.views.llvm;

import static stagcc.views.llvm.Body.typed;
import static stagcc.views.llvm.Body.value;
import static stagcc.views.llvm.Syntax.type;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/**
 * Translates the pure operations. Each method returns the last instruction, which gives the value.
 */
final class Operations {
  private final Body body;

  Operations(Body body) {
    this.body = body;
  }

  String translate(Instruction at) {
    Mode mode = at.mode();
    Value a = at.operand(0);
    boolean floating = mode.lane().isFloat();
    return switch (at.opcode()) {
      case ADD -> binary(floating ? "fadd" : "add", at);
      case SUBTRACT -> binary(floating ? "fsub" : "sub", at);
      case MULTIPLY -> binary(floating ? "fmul" : "mul", at);
      case DIVIDE -> binary(floating ? "fdiv" : "sdiv", at);
      case DIVIDE_UNSIGNED -> binary("udiv", at);
      case REMAINDER -> binary("srem", at);
      case REMAINDER_UNSIGNED -> binary("urem", at);
      case AND, OR, XOR -> binary(at.opcode().name().toLowerCase(Locale.ROOT), at);
      case NEGATE ->
          floating ? "fneg " + typed(a) : "sub " + type(mode) + " zeroinitializer, " + value(a);
      case NOT -> "xor " + typed(a) + ", " + value(Constant.of(mode, -1, -1));
      case ABS -> floating ? intrinsic("fabs", at) : intrinsic("abs", at, "i1 false");
      case MIN, MAX ->
          floating
              ? choose(at.opcode() == Opcode.MIN ? Condition.LT : Condition.GT, at, 0)
              : intrinsic(at.opcode() == Opcode.MIN ? "smin" : "smax", at);
      case MIN_UNSIGNED -> intrinsic("umin", at);
      case MAX_UNSIGNED -> intrinsic("umax", at);
      case MULTIPLY_HIGH, MULTIPLY_HIGH_UNSIGNED ->
          highProduct(at, at.opcode() == Opcode.MULTIPLY_HIGH ? "sext " : "zext ");
      case MULTIPLY_OVERFLOWS, MULTIPLY_OVERFLOWS_UNSIGNED ->
          overflows(at, at.opcode() == Opcode.MULTIPLY_OVERFLOWS ? "smul" : "umul");
      case SHIFT_LEFT -> "shl " + typed(a) + ", " + count(at);
      case SHIFT_RIGHT -> "ashr " + typed(a) + ", " + count(at);
      case SHIFT_RIGHT_UNSIGNED -> "lshr " + typed(a) + ", " + count(at);
      case ROTATE_LEFT, ROTATE_RIGHT ->
          body.intrinsic(
              type(mode),
              (at.opcode() == Opcode.ROTATE_LEFT ? "fshl." : "fshr.") + Syntax.suffix(mode),
              typed(a),
              typed(a),
              type(mode) + " " + count(at));
      case LEADING_ZEROS -> intrinsic("ctlz", at, "i1 false");
      case TRAILING_ZEROS -> intrinsic("cttz", at, "i1 false");
      case POPULATION_COUNT -> intrinsic("ctpop", at);
      case BYTE_SWAP -> intrinsic("bswap", at);
      case SQRT -> intrinsic("sqrt", at);
      case COPY_SIGN -> intrinsic("copysign", at);
      case COMPARE ->
          (mode.isVector() ? "sext " : "zext ") + test(at.condition(), at) + " to " + type(mode);
      case SELECT -> choose(at.condition(), at, 2);
      case SIGN_EXTEND, ZERO_EXTEND ->
          (at.opcode() == Opcode.SIGN_EXTEND ? "sext " : "zext ")
              + body.narrowed(a, at.width())
              + " to "
              + type(mode);
      case TRUNCATE -> cast("trunc", at);
      case INTEGER_TO_FLOAT -> cast("sitofp", at);
      case FLOAT_TO_INTEGER -> "freeze " + type(mode) + " " + body.temporary(cast("fptosi", at));
      case FLOAT_CONVERT -> cast(mode.size() > a.mode().size() ? "fpext" : "fptrunc", at);
      case BIT_CAST -> cast("bitcast", at);
      case THREAD_ADDRESS ->
          "ptrtoint ptr "
              + body.temporary(
                  body.intrinsic("ptr", "threadlocal.address.p0", "ptr " + Syntax.pointer(a)))
              + " to i64";
      default -> vector(at, mode, a);
    };
  }

  private String vector(Instruction at, Mode mode, Value a) {
    return switch (at.opcode()) {
      case SPLAT -> splat(mode, body.narrowed(a, mode.lane()));
      case EXTRACT ->
          body.extended(
              "extractelement " + typed(a) + ", i32 " + at.immediate(),
              a.mode().lane(),
              mode,
              false);
      case INSERT ->
          "insertelement "
              + typed(a)
              + ", "
              + body.narrowed(at.operand(1), mode.lane())
              + ", i32 "
              + at.immediate();
      case SHUFFLE -> shuffle(a, at.operand(1), Arrays.stream(at.lanes()));
      case WIDEN_LOW, WIDEN_HIGH -> {
        int start = at.opcode() == Opcode.WIDEN_LOW ? 0 : mode.lanes();
        String cast =
            a.mode().lane().isFloat()
                ? "fpext"
                : mode.lane().isFloat() ? "sitofp" : at.has(Instruction.SIGNED) ? "sext" : "zext";
        yield resized(cast, at, shuffle(a, a, IntStream.range(start, start + mode.lanes())));
      }
      case NARROW ->
          resized(
              mode.lane().isFloat() ? "fptrunc" : "trunc",
              at,
              shuffle(a, at.operand(1), IntStream.range(0, mode.lanes())));
      default -> throw new IllegalArgumentException(at.opcode() + " should have been lowered");
    };
  }

  private String resized(String cast, Instruction at, String lanes) {
    return cast
        + " <"
        + at.mode().lanes()
        + " x "
        + type(at.operand(0).mode().lane())
        + "> "
        + body.temporary(lanes)
        + " to "
        + type(at.mode());
  }

  private static String shuffle(Value a, Value b, IntStream lanes) {
    List<String> indices = lanes.mapToObj(lane -> "i32 " + lane).toList();
    return "shufflevector "
        + typed(a)
        + ", "
        + typed(b)
        + ", <"
        + indices.size()
        + " x i32> <"
        + String.join(", ", indices)
        + ">";
  }

  private String splat(Mode mode, String scalar) {
    return "shufflevector "
        + type(mode)
        + " "
        + body.temporary("insertelement " + type(mode) + " poison, " + scalar + ", i32 0")
        + ", "
        + type(mode)
        + " poison, <"
        + mode.lanes()
        + " x i32> zeroinitializer";
  }

  private static String binary(String name, Instruction at) {
    return name + " " + typed(at.operand(0)) + ", " + value(at.operand(1));
  }

  private static String cast(String name, Instruction at) {
    return name + " " + typed(at.operand(0)) + " to " + type(at.mode());
  }

  private String intrinsic(String name, Instruction at, String... more) {
    return body.intrinsic(
        type(at.mode()),
        name + "." + Syntax.suffix(at.mode()),
        Stream.concat(Arrays.stream(at.operands()).map(Body::typed), Arrays.stream(more))
            .toArray(String[]::new));
  }

  /** The typed outcome of comparing the first two operands. */
  String test(Condition condition, Instruction at) {
    Mode mode = at.operand(0).mode();
    return (mode.isVector() ? "<" + mode.lanes() + " x i1> " : "i1 ")
        + body.temporary(binary(Syntax.predicate(condition, mode), at));
  }

  private String choose(Condition condition, Instruction at, int first) {
    return "select "
        + test(condition, at)
        + ", "
        + typed(at.operand(first))
        + ", "
        + typed(at.operand(first + 1));
  }

  /** A shift's count, within the width, in the type of what is shifted. */
  private String count(Instruction at) {
    Mode mode = at.mode();
    Mode lane = mode.lane();
    if (at.operand(1) instanceof Constant constant) {
      long count = constant.value() & (lane.bits() - 1);
      return value(mode.isVector() ? Constant.splat(mode, count) : Constant.of(mode, count));
    }
    String count = body.temporary("and " + typed(at.operand(1)) + ", " + (lane.bits() - 1));
    count =
        lane == Mode.I32
            ? count
            : body.temporary(
                (lane == Mode.I64 ? "zext" : "trunc") + " i32 " + count + " to " + type(lane));
    return mode.isVector() ? body.temporary(splat(mode, type(lane) + " " + count)) : count;
  }

  private String highProduct(Instruction at, String extension) {
    String wide = "i" + 2 * at.mode().bits();
    String product =
        body.temporary(
            "mul "
                + wide
                + " "
                + body.temporary(extension + typed(at.operand(0)) + " to " + wide)
                + ", "
                + body.temporary(extension + typed(at.operand(1)) + " to " + wide));
    return "trunc "
        + wide
        + " "
        + body.temporary("lshr " + wide + " " + product + ", " + at.mode().bits())
        + " to "
        + type(at.mode());
  }

  private String overflows(Instruction at, String name) {
    Mode mode = at.operand(0).mode();
    String pair = "{ " + type(mode) + ", i1 }";
    String both =
        body.temporary(
            body.intrinsic(
                pair,
                name + ".with.overflow." + Syntax.suffix(mode),
                typed(at.operand(0)),
                typed(at.operand(1))));
    return "zext i1 " + body.temporary("extractvalue " + pair + " " + both + ", 1") + " to i32";
  }
}
