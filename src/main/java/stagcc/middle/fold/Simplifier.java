package stagcc.middle.fold;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Uses;
import stagcc.settings.Flag;

/**
 * Rewrites instructions by the algebraic rules until none applies.
 *
 * <p>A rule returns null if it does not apply, the instruction itself if it changed it in place, or
 * the value that replaces it. It may emit instructions just before; those are simplified in turn.
 */
public final class Simplifier {
  /** Rules are meant to terminate; this bounds the damage if some pair of them does not. */
  private static final int REWRITES_PER_VALUE = 32;

  private final Context context;
  private final int[] uses;
  private final ArithmeticRules arithmetic;
  private final BitwiseRules bitwise;
  private final ConversionRules conversions;
  private final ComparisonRules comparisons;
  private final SelectRules selects;
  private final FloatRules floats;
  private final MemoryRules memory;
  private final LibraryRules library;
  private long fuel;

  public Simplifier(Context context) {
    this.context = context;
    uses = Uses.count(context.function());
    fuel = (long) REWRITES_PER_VALUE * (uses.length + 1);
    arithmetic = new ArithmeticRules(context, uses);
    bitwise = new BitwiseRules(context, uses);
    conversions = new ConversionRules(context, uses);
    comparisons = new ComparisonRules(context, uses);
    selects = new SelectRules(context, uses);
    floats = new FloatRules(context, uses);
    memory = new MemoryRules(context, uses);
    library = new LibraryRules(context, uses);
  }

  /**
   * Simplifies a block from first to last. Each instruction that no rule changes is offered to
   * {@code last}, which is a rule too.
   */
  public void simplify(Block block, Rule last) {
    Instruction at = block.first();
    while (at != null) {
      Instruction previous = at.previous();
      Value result = fuel > 0 ? rewrite(at) : null;
      result = result == null && fuel > 0 ? last.apply(at) : result;
      if (result == null) {
        at = at.next();
        continue;
      }
      fuel--;
      if (result != at) {
        if (result instanceof Instruction heir
            && heir.id() < uses.length
            && at.id() < uses.length) {
          uses[heir.id()] += uses[at.id()];
        }
        at.replaceWith(result);
      }
      at = previous == null ? block.first() : previous.next();
    }
  }

  /** See the class comment. */
  public interface Rule {
    @Nullable Value apply(Instruction at);
  }

  private @Nullable Value rewrite(Instruction at) {
    Opcode opcode = at.opcode();
    if (opcode.isPure() && at.operand(0) instanceof Constant a) {
      if (at.operandCount() <= 2 && at.operand(at.operandCount() - 1) instanceof Constant b) {
        Constant folded =
            ConstantFolder.fold(at, a, b, !context.settings().has(Flag.ROUNDING_MATH));
        if (folded != null) {
          return folded;
        }
      } else if (opcode.isCommutative()) {
        at.setOperands(at.operand(1), a);
      }
    }
    context.before(at);
    return switch (opcode) {
      case ADD,
          SUBTRACT,
          MULTIPLY,
          DIVIDE,
          NEGATE,
          ABS,
          MIN,
          MAX,
          DIVIDE_UNSIGNED,
          REMAINDER,
          REMAINDER_UNSIGNED,
          MIN_UNSIGNED,
          MAX_UNSIGNED ->
          at.mode().isInteger()
              ? arithmetic.apply(at)
              : at.mode().isFloat() ? floats.apply(at) : null;
      case AND,
          OR,
          XOR,
          NOT,
          SHIFT_LEFT,
          SHIFT_RIGHT,
          SHIFT_RIGHT_UNSIGNED,
          ROTATE_LEFT,
          ROTATE_RIGHT,
          BYTE_SWAP ->
          at.mode().isInteger() ? bitwise.apply(at) : null;
      case SIGN_EXTEND, ZERO_EXTEND, TRUNCATE, BIT_CAST, EXTRACT -> conversions.apply(at);
      case FLOAT_CONVERT, FLOAT_TO_INTEGER, INTEGER_TO_FLOAT ->
          at.mode().isVector() ? null : floats.apply(at);
      case COMPARE, BRANCH -> at.operand(0).mode().isVector() ? null : comparisons.apply(at);
      case SELECT -> {
        Value result = comparisons.apply(at);
        yield result != null ? result : selects.apply(at);
      }
      case LOAD, STORE, MEMORY_COPY, MEMORY_SET -> memory.apply(at);
      case CALL -> library.apply(at);
      case CONSTANT_P -> at.operand(0) instanceof Constant ? Constant.TRUE : null;
      case EXPECT -> at.operand(0) instanceof Constant ? at.operand(0) : null;
      default -> null;
    };
  }
}
