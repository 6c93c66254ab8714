package stagcc.middle.ipa;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Scope;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Program;
import stagcc.middle.edit.Edges;
import stagcc.target.Mode;

/** Puts a copy of a function's body in the place of a call. It only reads the callee. */
final class Splice {
  private static final int STACK_ALIGNMENT = 16;

  private final Context context;
  private final GimpleFunction caller;
  private final GimpleFunction callee;
  private final Instruction call;
  private final Value[] values;
  private final Slot[] slots;
  private final Block[] blocks;
  private final Label[] labels;
  private final Map<Scope, Scope> scopes = new HashMap<>();
  private final Value[] arguments;
  private final List<Instruction> newCalls = new ArrayList<>();
  private boolean allocates;

  private Splice(Context context, Instruction call, GimpleFunction callee) {
    this.context = context;
    this.caller = context.function();
    this.callee = callee;
    this.call = call;
    values = new Value[callee.valueLimit()];
    slots = new Slot[callee.slotLimit()];
    blocks = new Block[callee.blockLimit()];
    labels = new Label[callee.labels().size()];
    Arrays.setAll(labels, _ -> caller.newLabel());
    arguments = Arrays.copyOfRange(call.operands(), 1, call.operandCount());
    Scope body = call.scope().nestedCall(Objects.requireNonNull(call.callee()), call.location());
    body.setDeclarations(callee.scope().declarations());
    scopes.put(callee.scope(), body);
  }

  /** Whether a call passes and expects what the body does. Old-style C lets them differ. */
  static boolean fits(Instruction call, GimpleFunction callee) {
    Signature given = call.signature();
    Signature wanted = callee.signature();
    int count = wanted.parameters().size();
    return given.parameters().size() >= count
        && given.parameters().subList(0, count).equals(wanted.parameters())
        && given.results().equals(wanted.results())
        && !call.has(Instruction.FORWARDS_ARGUMENTS);
  }

  /** Inlines a call that {@link #fits}, and returns the calls in the copy. */
  static List<Instruction> inline(Context context, Instruction call, GimpleFunction callee) {
    Splice splice = new Splice(context, call, callee);
    splice.run();
    return splice.newCalls;
  }

  /** A copy of a function, which belongs to no unit. */
  static GimpleFunction copyOf(Program program, GimpleFunction function) {
    GimpleFunction copy =
        new GimpleFunction(Symbol.detached(function.name()), function.signature());
    Context context = new Context(program, copy, false);
    Builder builder = context.builder();
    Value[] parameters = new Value[function.signature().parameters().size()];
    Arrays.setAll(parameters, builder::parameter);
    Instruction call = builder.call(function.signature(), function.symbol(), parameters);
    Value[] results = new Value[function.signature().results().size()];
    Arrays.setAll(results, i -> builder.result(call, i));
    builder.returnValues(results);
    Splice splice = new Splice(context, call, function);
    splice.scopes.put(function.scope(), copy.scope());
    copy.scope().setDeclarations(function.scope().declarations());
    splice.run();
    Edges.dropUnreachable(copy);
    return copy;
  }

  private void run() {
    Instruction[] results = new Instruction[call.signature().results().size()];
    Instruction rest = Objects.requireNonNull(call.next());
    for (; rest.opcode() == Opcode.RESULT; rest = Objects.requireNonNull(rest.next())) {
      results[(int) rest.immediate()] = rest;
    }
    if (results.length > 0) {
      results[0] = call;
    }
    copyArgumentsInMemory();
    copyInstructions();
    Builder builder = context.before(call);
    Value stack = allocates ? builder.emit(Opcode.STACK_SAVE, Mode.I64) : null;
    Block head = call.block();
    Block tail = caller.splitBefore(rest);
    builder.moveTo(head);
    builder.jump(blocks[callee.entry().id()]);
    Instruction[] phis = new Instruction[results.length];
    Arrays.setAll(phis, i -> builder.phi(tail, call.signature().results().get(i).mode()));
    for (Block block : callee.blocks()) {
      connect(block, tail, phis);
    }
    if (stack != null) {
      builder.before(rest).emit(Opcode.STACK_RESTORE, Mode.VOID, stack);
    }
    for (GimpleFunction.Binding binding : callee.bindings()) {
      boolean gone =
          binding.value() instanceof Instruction value
              ? !value.isPlaced()
              : binding.value() instanceof Slot slot && slots[slot.id()] == null;
      if (!gone) {
        caller
            .bindings()
            .add(
                new GimpleFunction.Binding(
                    binding.variable().copyIn(scope(binding.variable().scope())),
                    map(binding.value())));
      }
    }
    for (int i = 0; i < results.length; i++) {
      if (results[i] != null) {
        results[i].replaceWith(phis[i]);
      }
      if (phis[i].operandCount() == 1) {
        phis[i].replaceWith(phis[i].operand(0));
      }
    }
    if (results.length == 0) {
      call.remove();
    }
  }

  private void copyArgumentsInMemory() {
    List<Place> places = callee.signature().parameters();
    for (int i = 0; i < places.size(); i++) {
      if (places.get(i).kind() == Place.Kind.STACK_COPY) {
        int size = places.get(i).size();

        Slot copy =
            caller.newSlot(
                "",
                size,
                Math.max(STACK_ALIGNMENT, Integer.lowestOneBit(places.get(i).index())),
                scope(callee.scope()));
        context.before(call).copyMemory(copy, arguments[i], Constant.i64(size));
        arguments[i] = copy;
      }
    }
  }

  private void copyInstructions() {
    for (Slot slot : callee.slots()) {
      slots[slot.id()] = caller.newSlotLike(slot, scope(slot.scope()));
    }
    for (Block block : callee.blocks()) {
      Block copy = caller.newBlock();
      blocks[block.id()] = copy;
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() == Opcode.PARAMETER) {
          values[at.id()] = arguments[(int) at.immediate()];
          continue;
        }
        if (at.opcode() == Opcode.ARGUMENT_COUNT) {
          values[at.id()] = Constant.i32(arguments.length - callee.signature().parameters().size());
          continue;
        }
        Instruction clone =
            caller.newInstruction(
                at.opcode(),
                at.mode(),
                new Value[at.opcode() == Opcode.PHI ? 0 : at.operandCount()],
                at.location(),
                scope(at.scope()));
        clone.copyAttributes(at);
        copy.insert(clone, null);
        values[at.id()] = clone;
        allocates |= at.opcode() == Opcode.ALLOCA;
      }
    }
  }

  /** Fills in the operands and the edges of a block's copy. */
  private void connect(Block block, Block tail, Instruction[] results) {
    Block copy = blocks[block.id()];
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (at.opcode() != Opcode.ARGUMENT_COUNT
          && at.opcode() != Opcode.PARAMETER
          && at.opcode() != Opcode.PHI) {
        Instruction clone = (Instruction) values[at.id()];
        for (int i = 0; i < at.operandCount(); i++) {
          clone.setOperand(i, map(at.operand(i)));
        }
        if (at.opcode() == Opcode.CALL) {
          finishCall(clone);
        }
      }
    }
    for (int i = 0; i < block.successorCount(); i++) {
      copy.addSuccessor(blocks[block.successor(i).id()]);
      for (Instruction phi = block.successor(i).firstPhi(); phi != null; phi = phi.nextPhi()) {
        ((Instruction) values[phi.id()]).addOperand(map(phi.operand(block.indexInSuccessor(i))));
      }
    }
    Instruction end = copy.terminator();
    if (end.opcode() == Opcode.RETURN) {
      for (int i = 0; i < results.length; i++) {
        results[i].addOperand(end.operand(i));
      }
      end.become(Opcode.JUMP);
      copy.addSuccessor(tail);
    }
  }

  private void finishCall(Instruction clone) {
    if (clone.has(Instruction.FORWARDS_ARGUMENTS)) {
      for (int i = callee.signature().parameters().size(); i < arguments.length; i++) {
        clone.addOperand(arguments[i]);
        clone.setSignature(
            clone.signature().with(context.settings().target(), arguments[i].mode()));
      }
    }
    clone.setFlags(clone.flags() & ~(Instruction.FORWARDS_ARGUMENTS | Instruction.TAIL));
    newCalls.add(clone);
  }

  private Value map(Value value) {
    if (value instanceof Label label && label.function() == callee.symbol()) {
      return labels[label.number()];
    }
    return value instanceof Instruction definition
        ? values[definition.id()]
        : value instanceof Slot slot ? slots[slot.id()] : value;
  }

  private Scope scope(Scope original) {
    Scope copy = scopes.get(original);
    if (copy == null) {
      copy = original.copyIn(scope(Objects.requireNonNull(original.parent())));
      scopes.put(original, copy);
    }
    return copy;
  }
}
