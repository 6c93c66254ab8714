package stagcc.ir.gimple;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.target.Mode;

/**
 * Makes instructions at a position, with the current location and scope. It folds nothing. What is
 * emitted after a terminator goes to a new, unreachable block.
 */
public final class Builder {
  private final GimpleFunction function;
  private Block block;
  private @Nullable Instruction anchor;
  private int location;
  private Scope scope;
  private @Nullable Instruction dispatch;

  /** Starts at the end of the entry block. */
  public Builder(GimpleFunction function) {
    this.function = function;
    this.block = function.entry();
    this.scope = function.scope();
    this.location = function.symbol().location();
  }

  public GimpleFunction function() {
    return function;
  }

  public Block block() {
    return block;
  }

  /** Goes on at the end of {@code target}. */
  public void moveTo(Block target) {
    block = target;
    anchor = null;
  }

  /** Goes on just before {@code instruction}, with its location and scope. */
  public Builder before(Instruction instruction) {
    block = instruction.block();
    anchor = instruction;
    location = instruction.location();
    scope = instruction.scope();
    return this;
  }

  /** Goes on in {@code target}, and falls into it unless the current block has ended. */
  public void continueIn(Block target) {
    if (!block.isTerminated()) {
      jump(target);
    }
    moveTo(target);
  }

  public int location() {
    return location;
  }

  public void setLocation(int location) {
    this.location = location;
  }

  public Scope scope() {
    return scope;
  }

  public void setScope(Scope scope) {
    this.scope = scope;
  }

  /** Any instruction. The caller sets the attributes that its opcode needs. */
  public Instruction emit(Opcode opcode, Mode mode, Value... operands) {
    if (anchor == null && block.isTerminated()) {
      block = function.newBlock();
    }
    Instruction instruction = function.newInstruction(opcode, mode, operands, location, scope);
    block.insert(instruction, anchor);
    return instruction;
  }

  /** An instruction with an {@link Instruction#immediate}. */
  public Instruction emit(Opcode opcode, Mode mode, long immediate, Value... operands) {
    Instruction instruction = emit(opcode, mode, operands);
    instruction.setImmediate(immediate);
    return instruction;
  }

  public Instruction parameter(int index) {
    return emit(Opcode.PARAMETER, function.signature().parameters().get(index).mode(), index);
  }

  /** A phi at the head of {@code target}, with an operand for each predecessor, now or later. */
  public Instruction phi(Block target, Mode mode, Value... operands) {
    Instruction phi = function.newInstruction(Opcode.PHI, mode, operands, location, scope);
    target.insert(phi, target.first());
    return phi;
  }

  public Instruction unary(Opcode opcode, Value operand) {
    return emit(opcode, operand.mode(), operand);
  }

  public Instruction binary(Opcode opcode, Value left, Value right) {
    return emit(opcode, left.mode(), left, right);
  }

  public Instruction binary(Opcode opcode, Value left, Value right, int flags) {
    Instruction instruction = binary(opcode, left, right);
    instruction.setFlags(flags);
    return instruction;
  }

  /** An operation with an integer constant of the mode that it needs. */
  public Instruction binary(Opcode opcode, Value left, long right) {
    Mode mode = opcode.isShift() ? Mode.I32 : left.mode();
    return binary(
        opcode, left, mode.isVector() ? Constant.splat(mode, right) : Constant.of(mode, right));
  }

  /** {@code value + amount}, with no instruction for 0. */
  public Value offset(Value value, long amount) {
    return amount == 0 ? value : binary(Opcode.ADD, value, amount);
  }

  public Instruction compare(Condition condition, Value left, Value right) {
    Mode mode =
        left.mode().isVector() ? Mode.integer(left.mode().lane().size()).vector() : Mode.I32;
    Instruction compare = emit(Opcode.COMPARE, mode, left, right);
    compare.setCondition(condition);
    return compare;
  }

  public Instruction select(
      Condition condition, Value left, Value right, Value ifTrue, Value ifFalse) {
    Instruction select = emit(Opcode.SELECT, ifTrue.mode(), left, right, ifTrue, ifFalse);
    select.setCondition(condition);
    return select;
  }

  /**
   * Extends the low {@code width} of any integer to {@code mode}; or truncates, if that is no
   * wider.
   */
  public Value extend(Value value, Mode width, Mode mode, boolean signed) {
    if (width == Mode.I64 && mode == Mode.I64) {
      return value;
    }
    Value low = value.mode() == Mode.I64 ? emit(Opcode.TRUNCATE, Mode.I32, value) : value;
    if (width.size() >= mode.size()) {
      return low;
    }
    Instruction extension = emit(signed ? Opcode.SIGN_EXTEND : Opcode.ZERO_EXTEND, mode, low);
    extension.setWidth(width);
    return extension;
  }

  public Value bitCast(Value value, Mode mode) {
    return value.mode() == mode ? value : emit(Opcode.BIT_CAST, mode, value);
  }

  /**
   * The bits of {@code ifSet} where an integer vector {@code mask} has ones, and of {@code ifClear}
   * elsewhere.
   */
  public Value blend(Value mask, Value ifSet, Value ifClear) {
    Value set = binary(Opcode.AND, bitCast(ifSet, mask.mode()), mask);
    Value clear = binary(Opcode.AND, unary(Opcode.NOT, mask), bitCast(ifClear, mask.mode()));
    return bitCast(binary(Opcode.OR, set, clear), ifSet.mode());
  }

  public Instruction extract(Value vector, int lane) {
    return emit(Opcode.EXTRACT, vector.mode().lane().promoted(), lane, vector);
  }

  public Instruction insert(Value vector, int lane, Value scalar) {
    return emit(Opcode.INSERT, vector.mode(), lane, vector, scalar);
  }

  public Instruction shuffle(Value first, Value second, int... lanes) {
    Instruction shuffle = binary(Opcode.SHUFFLE, first, second);
    shuffle.setLanes(lanes);
    return shuffle;
  }

  /** The address of a symbol, thread-local or not. */
  public Value address(Symbol symbol) {
    return symbol.isThreadLocal() ? emit(Opcode.THREAD_ADDRESS, Mode.I64, symbol) : symbol;
  }

  /** Loads a value of {@code width.promoted()}; the flags may be SIGNED, VOLATILE and ALIGNED. */
  public Instruction load(Mode width, Value address, long offset, AliasTag tag, int flags) {
    Instruction load = emit(Opcode.LOAD, width.promoted(), offset, address);
    load.setWidth(width);
    load.setTag(tag);
    load.setFlags(width == load.mode() ? flags & ~Instruction.SIGNED : flags);
    return load;
  }

  public Instruction load(Mode width, Value address, long offset) {
    return load(width, address, offset, AliasTag.ANY, 0);
  }

  public Instruction store(
      Mode width, Value address, long offset, Value value, AliasTag tag, int flags) {
    Instruction store = emit(Opcode.STORE, Mode.VOID, offset, address, value);
    store.setWidth(width);
    store.setTag(tag);
    store.setFlags(flags & ~Instruction.SIGNED);
    return store;
  }

  public Instruction store(Mode width, Value address, long offset, Value value) {
    return store(width, address, offset, value, AliasTag.ANY, 0);
  }

  public Instruction copyMemory(Value to, Value from, Value size) {
    return emit(Opcode.MEMORY_COPY, Mode.VOID, to, from, size);
  }

  public Instruction setMemory(Value to, Value fill, Value size) {
    return emit(Opcode.MEMORY_SET, Mode.VOID, to, fill, size);
  }

  /** Any atomic operation; a fence has the width VOID. */
  public Instruction atomic(Opcode opcode, Mode width, MemoryOrder order, Value... operands) {
    Instruction atomic =
        emit(opcode, opcode == Opcode.ATOMIC_STORE ? Mode.VOID : width.promoted(), operands);
    atomic.setWidth(width);
    atomic.setOrder(order);
    return atomic;
  }

  /**
   * A call, flagged as its callee's attributes say. The optimizer cuts off what cannot follow it.
   */
  public Instruction call(Signature signature, Value callee, Value... arguments) {
    Value[] operands = new Value[arguments.length + 1];
    operands[0] = callee;
    System.arraycopy(arguments, 0, operands, 1, arguments.length);
    Instruction call = emit(Opcode.CALL, signature.resultMode(), operands);
    call.setSignature(signature);
    if (callee instanceof Symbol symbol) {
      call.addFlags(symbol.has(Symbol.Attribute.NO_RETURN) ? Instruction.NO_RETURN : 0);
      call.addFlags(symbol.has(Symbol.Attribute.RETURNS_TWICE) ? Instruction.RETURNS_TWICE : 0);
    }
    return call;
  }

  /** Result {@code index} of the call or asm just made. A call is its own result 0. */
  public Instruction result(Instruction source, int index) {
    if (source.opcode() != Opcode.CALL) {
      return emit(
          Opcode.RESULT, source.assembly().outputs().get(index).mode().promoted(), index, source);
    }
    return index == 0
        ? source
        : emit(Opcode.RESULT, source.signature().results().get(index).mode(), index, source);
  }

  /** An {@code asm}; an {@code asm goto} if there are successors, which must be new blocks. */
  public Instruction assembly(InlineAssembly assembly, List<Block> successors, Value... operands) {
    Instruction instruction =
        emit(successors.isEmpty() ? Opcode.ASM : Opcode.ASM_GOTO, Mode.VOID, operands);
    instruction.setAssembly(assembly);
    successors.forEach(block::addSuccessor);
    return instruction;
  }

  public Instruction jump(Block target) {
    Instruction jump = emit(Opcode.JUMP, Mode.VOID, Instruction.NO_OPERANDS);
    block.addSuccessor(target);
    return jump;
  }

  /** A branch; or a jump, if both targets are one. */
  public Instruction branch(
      Condition condition, Value left, Value right, Block ifTrue, Block ifFalse) {
    if (ifTrue == ifFalse) {
      return jump(ifTrue);
    }
    Instruction branch = emit(Opcode.BRANCH, Mode.VOID, left, right);
    branch.setCondition(condition);
    block.addSuccessor(ifTrue);
    block.addSuccessor(ifFalse);
    return branch;
  }

  /** The values {@code low} to {@code high}, inclusive, and where they lead. */
  public record Arm(long low, long high, Block target) {}

  /**
   * A switch. The arms are disjoint and in any order. Their bounds are cut to the value's mode, and
   * a range of an unsigned type may cross the sign bit.
   */
  public Instruction switchOn(Value value, List<Arm> arms, Block otherwise) {
    Instruction instruction = emit(Opcode.SWITCH, Mode.VOID, value);
    block.addSuccessor(otherwise);
    boolean narrow = value.mode() == Mode.I32;
    long largest = narrow ? Integer.MAX_VALUE : Long.MAX_VALUE;
    List<Case> cases = new ArrayList<>(arms.size());
    for (Arm arm : arms) {
      int successor = block.successorIndex(arm.target);
      if (successor < 0) {
        successor = block.successorCount();
        block.addSuccessor(arm.target);
      }
      long low = narrow ? (int) arm.low : arm.low;
      long high = narrow ? (int) arm.high : arm.high;
      if (low > high) {
        cases.add(new Case(low, largest, successor));
        low = ~largest;
      }
      cases.add(new Case(low, high, successor));
    }
    cases.sort(Comparator.comparingLong(Case::low));
    instruction.setCases(cases.toArray(new Case[0]));
    return instruction;
  }

  /** Makes {@code label} the address of {@code target}. Call it once for each label. */
  public void bind(Label label, Block target) {
    Block landing = function.newBlock();
    landing.setLabel(label);
    landing.insert(
        function.newInstruction(Opcode.JUMP, Mode.VOID, Instruction.NO_OPERANDS, location, scope),
        null);
    landing.addSuccessor(target);
    dispatch().block().addSuccessor(landing);
  }

  /** A computed {@code goto}: a jump to the function's one indirect jump. */
  public void indirectJump(Value address) {
    Instruction phi = dispatch();
    jump(phi.block());
    phi.addOperand(address);
  }

  public Instruction returnValues(Value... results) {
    return emit(Opcode.RETURN, Mode.VOID, results);
  }

  public Instruction unreachable() {
    return emit(Opcode.UNREACHABLE, Mode.VOID);
  }

  private Instruction dispatch() {
    if (dispatch == null) {
      Block shared = function.newBlock();
      dispatch = phi(shared, Mode.I64);
      shared.insert(
          function.newInstruction(
              Opcode.INDIRECT_JUMP, Mode.VOID, new Value[] {dispatch}, location, function.scope()),
          null);
    }
    return dispatch;
  }
}
