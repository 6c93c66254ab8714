package stagcc.middle.analysis;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/**
 * The object that each address points into, and which objects escape.
 *
 * <p>GIMPLE has no pointer type, so origins flow through additions, phis and selects from the
 * values that name an object: a slot, a symbol, a {@code restrict} parameter or the result of
 * {@code malloc}. An object escapes when an address in it is used in any way that this flow does
 * not follow. One that does not escape is <i>hidden</i>: only addresses known to come from it can
 * reach it. An ordinary parameter is a weaker origin, which says only that the object is older than
 * this call.
 */
public final class Origins {
  private static final Value NONE = Constant.FALSE;
  private static final int OFFSET_DEPTH = 3;

  private final Set<Value> escaped = new HashSet<>();
  private @Nullable Value[] origins;

  /** Whether the flow passed integer arithmetic, which could have led to any escaped object. */
  private boolean[] loose;

  private boolean allEscape;

  public Origins(Context context) {
    origins = new Value[context.function().valueLimit()];
    loose = new boolean[origins.length];
    Block[] order = context.dominators().order();
    boolean again = flow(order, true);
    while (again) {
      again = flow(order, false);
    }
    for (Block block : order) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        noteEscapes(at);
      }
    }
  }

  /** The first sweep ignores back edges; later ones withdraw what it assumed. */
  private boolean flow(Block[] order, boolean first) {
    boolean changed = false;
    for (Block block : order) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Value before = origins[at.id()];
        if (at.mode() == Mode.I64 && before != NONE) {
          boolean wasLoose = loose[at.id()];
          Value origin = derive(at, first);
          origins[at.id()] = first || origin == before ? origin : NONE;
          changed |=
              first
                  ? at.opcode() == Opcode.PHI && origin != NONE
                  : origin != before || wasLoose != loose[at.id()];
        }
      }
    }
    return changed;
  }

  private Value derive(Instruction at, boolean optimistic) {
    return switch (at.opcode()) {
      case PARAMETER -> at;
      case CALL -> allocates(at) ? at : NONE;
      case THREAD_ADDRESS -> raw(at.operand(0));
      case ADD, SUBTRACT -> {
        Value left = raw(at.operand(0));
        Value right = at.opcode() == Opcode.ADD ? raw(at.operand(1)) : NONE;
        int side = isObject(right) || (left == NONE && right != NONE) ? 1 : 0;
        Value origin = side == 0 ? left : right;
        if (origin == NONE || (isObject(left) && isObject(right))) {
          yield NONE;
        }
        boolean offset = isOffset(at.operand(1 - side), OFFSET_DEPTH);
        loose[at.id()] |=
            isLoose(at.operand(side))
                || !(offset || (at.opcode() == Opcode.ADD && at.has(Instruction.NO_OVERFLOW)));
        yield offset || isObject(origin) ? origin : NONE;
      }
      case PHI, SELECT -> {
        Value origin = null;
        for (int i = at.opcode() == Opcode.PHI ? 0 : 2;
            i < at.operandCount() && origin != NONE;
            i++) {
          Value operand = at.operand(i);
          boolean pending =
              optimistic && operand instanceof Instruction later && origins[later.id()] == null;
          if (!pending && !(operand instanceof Constant constant && constant.isUndefined())) {
            origin = origin == null || origin == raw(operand) ? raw(operand) : NONE;
            loose[at.id()] |= isLoose(operand);
          }
        }
        yield origin == null ? NONE : origin;
      }
      default -> NONE;
    };
  }

  private static boolean allocates(Instruction call) {
    Symbol callee = call.callee();
    return callee != null
        && (callee.has(Symbol.Attribute.MALLOC)
            || call.builtinName().equals("malloc")
            || call.builtinName().equals("calloc"));
  }

  /** Whether a value is plainly no address. */
  private static boolean isOffset(Value value, int depth) {
    if (!(value instanceof Instruction at)) {
      return value instanceof Constant;
    }
    return switch (at.opcode()) {
      case SIGN_EXTEND, ZERO_EXTEND, SHIFT_LEFT, MULTIPLY -> true;
      case ADD, SUBTRACT ->
          depth > 0 && isOffset(at.operand(0), depth - 1) && isOffset(at.operand(1), depth - 1);
      case NEGATE -> depth > 0 && isOffset(at.operand(0), depth - 1);
      default -> false;
    };
  }

  private boolean isLoose(Value value) {
    return value instanceof Instruction at && loose[at.id()];
  }

  private Value raw(Value value) {
    if (!(value instanceof Instruction at)) {
      return value instanceof Slot || (value instanceof Symbol symbol && symbol.aliased() == null)
          ? value
          : NONE;
    }
    if (at.id() >= origins.length) {
      origins = Arrays.copyOf(origins, 2 * at.id() + 1);
      loose = Arrays.copyOf(loose, origins.length);
    }
    Value origin = origins[at.id()];
    if (origin == null) {
      origins[at.id()] = NONE;
      origin = derive(at, false);
      origins[at.id()] = origin;
    }
    return origin;
  }

  private void noteEscapes(Instruction at) {
    allEscape |= at.has(Instruction.RETURNS_TWICE);
    int from =
        switch (at.opcode()) {
          case LOAD, STORE, PREFETCH, MEMORY_SET, OBJECT_SIZE, CONSTANT_P -> 1;
          case MEMORY_COPY, COMPARE, BRANCH, SELECT -> 2;
          default -> 0;
        };
    for (int i = from; i < at.operandCount(); i++) {
      Value operand = at.operand(i);
      if (operand.mode() == Mode.I64
          && !(operand instanceof Symbol symbol && symbol.isFunction())) {
        Value origin = raw(operand);
        if (isObject(origin) && (origins[at.id()] != origin || at == origin)) {
          escaped.add(origin);
        }
      }
    }
  }

  /** Whether an origin is an object of its own, and not just an ordinary parameter. */
  public static boolean isObject(@Nullable Value origin) {
    return origin != null
        && origin != NONE
        && (origin.opcode() != Opcode.PARAMETER
            || ((Instruction) origin).has(Instruction.NO_ALIAS));
  }

  /** Null if unknown. */
  public @Nullable Value of(Value address) {
    Value origin = raw(address);
    return origin == NONE || (isLoose(address) && !isHidden(origin)) ? null : origin;
  }

  /** The origin on the assumption that it is hidden; a constant if there is none. */
  public Value loosely(Value address) {
    return raw(address);
  }

  public boolean isHidden(@Nullable Value origin) {
    return isObject(origin)
        && !(origin instanceof Symbol symbol && !symbol.has(Symbol.Attribute.PRIVATE))
        && !allEscape
        && !escaped.contains(origin);
  }

  /** The objects whose addresses this function lets go, in no order. */
  public Set<Value> escaped() {
    return escaped;
  }
}
