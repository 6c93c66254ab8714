package stagcc.middle.analysis;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/**
 * What a call may do to the memory that its caller can see.
 *
 * @param reads whether it reads any that changes
 * @param writesAnything whether it may write more than {@code writes} lists, or have other effects
 * @param returns whether it always comes back
 */
public record Effects(boolean reads, boolean writesAnything, List<Write> writes, boolean returns) {
  public static final Effects UNKNOWN = new Effects(true, true, List.of(), false);
  public static final Effects CONST = new Effects(false, false, List.of(), true);
  public static final Effects PURE = new Effects(true, false, List.of(), true);

  /** Writes only {@code errno}, which is an {@code int} that no symbol of ours names. */
  public static final Effects SETS_ERRNO =
      new Effects(false, false, List.of(new Write(null, AliasTag.ANY, true)), true);

  private static final Set<String> READERS =
      Set.of(
          "strlen", "strnlen", "strcmp", "strncmp", "memcmp", "memchr", "strchr", "strrchr",
          "strstr", "strspn", "strcspn", "strpbrk");
  private static final Set<String> EXACT_MATH =
      Set.of(
          "floor", "ceil", "trunc", "round", "fmin", "fmax", "floorf", "ceilf", "truncf", "roundf",
          "fminf", "fmaxf");
  private static final Set<String> MATH =
      Set.of(
          "sqrt", "sin", "cos", "tan", "exp", "log", "pow", "atan", "atan2", "fmod", "sqrtf",
          "sinf", "cosf", "expf", "logf", "powf");

  /** A store to {@code symbol}; or if that is null, through a pointer. */
  public record Write(@Nullable Symbol symbol, AliasTag tag, boolean onlyErrno) {}

  public static Effects of(Instruction call, Program program) {
    Symbol callee = call.callee();
    if (callee == null || call.has(Instruction.NO_RETURN | Instruction.RETURNS_TWICE)) {
      return UNKNOWN;
    }
    if (callee.has(Symbol.Attribute.CONST) || callee.has(Symbol.Attribute.PURE)) {
      // A large argument is read through a hidden pointer.
      if (call.mode() == Mode.VOID) {
        return UNKNOWN;
      }
      return callee.has(Symbol.Attribute.CONST) && !passesMemory(call) ? CONST : PURE;
    }
    if (callee.body() != null) {
      Summary summary = program.summary(callee);
      return summary == null ? UNKNOWN : summary.effects();
    }
    if (!callee.has(Symbol.Attribute.BUILTIN)) {
      return UNKNOWN;
    }
    if (READERS.contains(callee.name())) {
      return PURE;
    }
    if (program.settings().has(Flag.ROUNDING_MATH)) {
      return UNKNOWN;
    }
    if (MATH.contains(callee.name())) {
      return program.settings().has(Flag.MATH_ERRNO) ? SETS_ERRNO : CONST;
    }
    return EXACT_MATH.contains(callee.name()) ? CONST : UNKNOWN;
  }

  private static boolean passesMemory(Instruction call) {
    for (int i = 1; i < call.operandCount(); i++) {
      if (call.operand(i) instanceof Slot
          || call.signature().parameters().get(i - 1).kind() == Place.Kind.STACK_COPY) {
        return true;
      }
    }
    return false;
  }

  public boolean writesNothing() {
    return !writesAnything && writes.isEmpty();
  }

  /** Whether a call whose results are unused can go. */
  public boolean isRemovable() {
    return returns && writesNothing();
  }
}
