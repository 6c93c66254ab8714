package stagcc.ir.gimple;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.target.Mode;

/**
 * One operation, which is also the value that it computes. Which of its attributes have a meaning
 * depends on its {@link Opcode}. A block's instructions form a doubly linked list.
 */
public final class Instruction extends Value {
  /**
   * The result of this arithmetic or left shift is meaningless if it overflows as a signed number.
   */
  public static final int NO_OVERFLOW = 1;

  /** This load or widening extends the sign. */
  public static final int SIGNED = 1 << 1;

  public static final int VOLATILE = 1 << 2;

  /** This vector access is aligned to 16 bytes. */
  public static final int ALIGNED = 1 << 3;

  /** This parameter is a {@code restrict} pointer. */
  public static final int NO_ALIAS = 1 << 4;

  /**
   * This call may leave the frame first: a return of just its results follows, and it passes
   * nothing on the stack. The back end is free to make an ordinary call.
   */
  public static final int TAIL = 1 << 5;

  /** This call does not return; {@link Opcode#UNREACHABLE} follows. */
  public static final int NO_RETURN = 1 << 6;

  public static final int RETURNS_TWICE = 1 << 7;

  /** This call ends in {@code __builtin_va_arg_pack ()}, which has no operand. Middle only. */
  public static final int FORWARDS_ARGUMENTS = 1 << 8;

  public static final int FOR_WRITING = 1 << 9;

  /** The probability of a branch of which nothing is known. */
  public static final float UNKNOWN_PROBABILITY = -1;

  static final Value[] NO_OPERANDS = {};

  int id;
  @Nullable Block block;
  @Nullable Instruction previous;
  @Nullable Instruction next;
  private Value[] operands;
  private int operandCount;
  private int flags;
  private long immediate;
  private Mode width = Mode.VOID;
  private Condition condition = Condition.EQ;
  private float probability = UNKNOWN_PROBABILITY;
  private @Nullable Object detail;
  private int location;
  private Scope scope;
  private @Nullable Slot variable;

  Instruction(int id, Opcode opcode, Mode mode, Value[] operands, int location, Scope scope) {
    super(opcode, mode);
    this.id = id;
    this.operands = operands;
    this.operandCount = operands.length;
    this.location = location;
    this.scope = scope;
  }

  /** Less than {@link GimpleFunction#valueLimit}. */
  public int id() {
    return id;
  }

  public Block block() {
    return Objects.requireNonNull(block);
  }

  /** Whether it is in a block. */
  public boolean isPlaced() {
    return block != null;
  }

  public @Nullable Instruction previous() {
    return previous;
  }

  /** The next in the block. After removal it stays what it was, so a walk may remove as it goes. */
  public @Nullable Instruction next() {
    return next;
  }

  public @Nullable Instruction nextPhi() {
    return next != null && next.opcode == Opcode.PHI ? next : null;
  }

  /**
   * The first instruction after this that is no phi, parameter or result: others can go before it.
   */
  public Instruction nextOrdinary() {
    Instruction at = Objects.requireNonNull(next);
    while (at.leadsOrFollows()) {
      at = Objects.requireNonNull(at.next);
    }
    return at;
  }

  boolean leadsOrFollows() {
    return opcode == Opcode.PHI || opcode == Opcode.PARAMETER || opcode == Opcode.RESULT;
  }

  public int operandCount() {
    return operandCount;
  }

  public Value operand(int index) {
    Value value = operands[index];
    if (value.replacement != null) {
      value = value.current();
      operands[index] = value;
    }
    return value;
  }

  public void setOperand(int index, Value value) {
    operands[index] = value;
  }

  public void addOperand(Value value) {
    if (operandCount == operands.length) {
      operands = Arrays.copyOf(operands, Math.max(2, 2 * operandCount));
    }
    operands[operandCount++] = value;
  }

  /** Drops an operand, and puts the last in its place. */
  void removeOperand(int index) {
    operands[index] = operands[--operandCount];
  }

  /** A copy of the operands. */
  public Value[] operands() {
    Value[] copy = new Value[operandCount];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = operand(i);
    }
    return copy;
  }

  public void setOperands(Value... values) {
    operands = values;
    operandCount = values.length;
  }

  /** Turns this into another operation of the same mode, without flags. */
  public void become(Opcode newOpcode, Value... values) {
    opcode = newOpcode;
    flags = 0;
    setOperands(values);
  }

  /** Changes the mode. The caller sees to the uses. */
  public void setMode(Mode newMode) {
    mode = newMode;
  }

  public int flags() {
    return flags;
  }

  public boolean has(int flag) {
    return (flags & flag) != 0;
  }

  public void setFlags(int flags) {
    this.flags = flags;
  }

  public void addFlags(int more) {
    flags |= more;
  }

  /** An offset, an index or an alignment. */
  public long immediate() {
    return immediate;
  }

  public void setImmediate(long immediate) {
    this.immediate = immediate;
  }

  /** The mode in memory, or the mode that is extended. */
  public Mode width() {
    return width;
  }

  public void setWidth(Mode width) {
    this.width = width;
  }

  public Condition condition() {
    return condition;
  }

  public void setCondition(Condition condition) {
    this.condition = condition;
  }

  /** How likely a branch is to take successor 0, or {@link #UNKNOWN_PROBABILITY}. */
  public float probability() {
    return probability;
  }

  public void setProbability(float probability) {
    this.probability = probability;
  }

  public AliasTag tag() {
    return detail instanceof AliasTag tag ? tag : AliasTag.ANY;
  }

  public void setTag(AliasTag tag) {
    detail = tag;
  }

  public MemoryOrder order() {
    return (MemoryOrder) Objects.requireNonNull(detail);
  }

  public void setOrder(MemoryOrder order) {
    detail = order;
  }

  public Signature signature() {
    return (Signature) Objects.requireNonNull(detail);
  }

  public void setSignature(Signature signature) {
    detail = signature;
  }

  public InlineAssembly assembly() {
    return (InlineAssembly) Objects.requireNonNull(detail);
  }

  public void setAssembly(InlineAssembly assembly) {
    detail = assembly;
  }

  /** A switch's cases: disjoint, ascending, and never changed in place. */
  public Case[] cases() {
    return (Case[]) Objects.requireNonNull(detail);
  }

  public void setCases(Case[] cases) {
    detail = cases;
  }

  /** A shuffle's choice of lanes, which is never changed in place. */
  public int[] lanes() {
    return (int[]) Objects.requireNonNull(detail);
  }

  public void setLanes(int[] lanes) {
    detail = lanes;
  }

  public int location() {
    return location;
  }

  public Scope scope() {
    return scope;
  }

  public void setPlace(int location, Scope scope) {
    this.location = location;
    this.scope = scope;
  }

  /** The variable that this value was assigned to, which names it in dumps. */
  public @Nullable Slot variable() {
    return variable;
  }

  public void setVariable(@Nullable Slot variable) {
    this.variable = variable;
  }

  /** The symbol that a direct call names. */
  public @Nullable Symbol callee() {
    return opcode == Opcode.CALL && operand(0) instanceof Symbol symbol ? symbol : null;
  }

  /** The name of the standard library function that this calls; otherwise empty. */
  public String builtinName() {
    Symbol callee = callee();
    return callee != null && callee.has(Symbol.Attribute.BUILTIN) ? callee.name() : "";
  }

  /** The name of the {@link #variable}; empty if there is none. */
  public String variableName() {
    return variable == null ? "" : variable.name();
  }

  /**
   * Whether two do the same given the same operands. Alias tags and the overflow flag may differ.
   */
  public boolean isLike(Instruction other) {
    return opcode == other.opcode
        && mode == other.mode
        && operandCount == other.operandCount
        && immediate == other.immediate
        && width == other.width
        && condition == other.condition
        && ((flags ^ other.flags) & ~NO_OVERFLOW) == 0
        && (detail instanceof AliasTag || Objects.deepEquals(detail, other.detail));
  }

  /**
   * Weakens what this assumes, so that it can also serve where {@code other}, which is like it,
   * did.
   */
  public void standInFor(Instruction other) {
    flags &= other.flags;
    if (detail instanceof AliasTag tag) {
      detail = tag.merge(other.tag());
    }
  }

  /** Takes all attributes of {@code model} but its operands and its place. */
  public void copyAttributes(Instruction model) {
    flags = model.flags;
    immediate = model.immediate;
    width = model.width;
    condition = model.condition;
    probability = model.probability;
    detail = model.detail;
    variable = model.variable;
  }

  /** Whether a call has just these arguments; a program may declare a function in its own way. */
  public boolean takes(Mode... modes) {
    boolean fits = operandCount == modes.length + 1;
    for (int i = 0; fits && i < modes.length; i++) {
      fits = operand(i + 1).mode() == modes[i];
    }
    return fits;
  }

  /** Takes this out of its block. */
  public void remove() {
    block().unlink(this);
  }

  /** Removes this, and makes every use of it a use of {@code value}, in constant time. */
  public void replaceWith(Value value) {
    replacement = value;
    if (variable != null && value instanceof Instruction heir && heir.variable == null) {
      heir.variable = variable;
    }
    remove();
  }

  /** Moves or inserts this so that it comes just before {@code anchor}. */
  public void moveBefore(Instruction anchor) {
    if (block != null) {
      remove();
    }
    anchor.block().insert(this, anchor);
  }
}
