package stagcc.back.expand;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import stagcc.back.machine.Machine;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.settings.Flag;
import stagcc.source.Diagnostics;
import stagcc.target.Mode;

/**
 * Expands one function: its blocks, edges and phis here, and each kind of instruction elsewhere.
 */
public final class Expander {
  // How likely a comparison is to hold, after Ball and Larus, "Branch Prediction for Free" (1993).
  private static final float EVEN = 0.5f;
  private static final float EQUAL = 0.32f;
  private static final float EQUAL_TO_FALSE = 0.45f;
  private static final float NEGATIVE = 0.25f;
  private static final float UNORDERED = 0.02f;

  private final GimpleFunction source;
  private final RtlFunction function;
  private final RtlBuilder out;
  private final Operations operations;
  private final Calls calls;
  private final StackSpace stack;
  private final AsmStatements assembly;
  private final BasicBlock[] blocks;
  private int[] earliestReached = {};

  private Expander(
      GimpleFunction source,
      RtlFunction function,
      Machine machine,
      Symbols symbols,
      Diagnostics diagnostics) {
    this.source = source;
    this.function = function;
    out = new RtlBuilder(source, function, machine, symbols);
    operations = new Operations(out);
    stack = new StackSpace(source, out);
    calls = new Calls(source, out, stack);
    assembly = new AsmStatements(out, diagnostics);
    blocks = new BasicBlock[source.blocks().size()];
    for (int i = 0; i < blocks.length; i++) {
      blocks[i] = i == 0 ? function.entry() : function.newBlock();
    }
  }

  /** Fills an empty function. */
  public static void expand(
      GimpleFunction source,
      RtlFunction function,
      Machine machine,
      Symbols symbols,
      Diagnostics diagnostics) {
    new Expander(source, function, machine, symbols, diagnostics).run();
  }

  private void run() {
    for (Label label : source.labels()) {
      stagcc.ir.asm.Label address = function.listing.newLabel();
      Block block = label.block();
      if (block != null) {
        blocks[block.id()].label = address;
      } else {
        function.strayLabels.add(address);
      }
    }
    stack.allocateSlots();
    calls.saveVariadicRegisters();
    for (Block block : source.blocks()) {
      expand(block);
    }
    stack.finish();
    out.finish();
    if (out.machine.settings.has(Flag.DEBUG_INFO)) {
      source.bindings().forEach(this::bind);
    }
  }

  private void bind(GimpleFunction.Binding binding) {
    if (binding.value() instanceof Instruction value
        && value.isPlaced()
        && out.find(value) instanceof Reg register
        && register.isPseudo()) {
      function
          .bindings
          .computeIfAbsent(register.number, _ -> new HashMap<>())
          .computeIfAbsent(binding.variable().scope(), _ -> new ArrayList<>(1))
          .add(binding.variable());
    }
  }

  private void expand(Block block) {
    Instruction instruction = requireNonNull(block.first());
    if (block.id() > 0) {
      out.start(blocks[block.id()]);
    } else {
      for (;
          instruction.opcode() == Opcode.PARAMETER;
          instruction = requireNonNull(instruction.next())) {
        calls.parameter(instruction);
      }
      stack.enter();
    }
    for (; instruction != null; instruction = instruction.next()) {
      out.at(instruction);
      if (instruction.opcode() == Opcode.CALL && calls.tryTailCall(instruction)) {
        return;
      }
      expand(instruction, block);
    }
  }

  private void expand(Instruction instruction, Block block) {
    switch (instruction.opcode()) {
      case PHI -> {
        if (block.predecessorCount() == 1) {
          out.bind(instruction, out.operand(instruction, 0));
        }
      }
      case CALL -> calls.call(instruction);
      case RESULT -> {
        if (instruction.operand(0).opcode() == Opcode.CALL) {
          calls.result(instruction);
        } else {
          assembly.result(instruction);
        }
      }
      case RETURN -> calls.leave(instruction);
      case ASM -> assembly.expand(instruction);
      case ASM_GOTO -> {
        assembly.expand(instruction);
        addSuccessors(block);
      }
      case ALLOCA,
          STACK_SAVE,
          STACK_RESTORE,
          FRAME_ADDRESS,
          RETURN_ADDRESS,
          INCOMING_ARGUMENTS,
          REGISTER_SAVE_AREA ->
          stack.expand(instruction);
      case JUMP -> leaveFor(block, 0);
      case BRANCH, SWITCH -> fork(instruction, block);
      case INDIRECT_JUMP -> {
        out.emit(Operation.of(Code.INDIRECT_JUMP, Mode.VOID, out.operand(instruction, 0)));
        addSuccessors(block);
      }
      case TRAP, UNREACHABLE -> {
        out.emit(
            Operation.of(
                instruction.opcode() == Opcode.TRAP ? Code.TRAP : Code.UNREACHABLE, Mode.VOID));
        out.block().isCold = true;
      }
      default -> operations.expand(instruction);
    }
  }

  private void addSuccessors(Block block) {
    for (int i = 0; i < block.successorCount(); i++) {
      out.block().addSuccessor(blocks[block.successor(i).id()]);
    }
  }

  /** A branch or a switch. An edge that leads to phis gets a block of its own for their copies. */
  private void fork(Instruction instruction, Block block) {
    BasicBlock[] targets = new BasicBlock[block.successorCount()];
    for (int i = 0; i < targets.length; i++) {
      targets[i] =
          needsCopies(block.successor(i)) ? function.newBlock() : blocks[block.successor(i).id()];
    }
    if (instruction.opcode() == Opcode.SWITCH) {
      new Switches(
              out,
              instruction,
              targets,
              mayRepeat(block),
              operations.hasClearUpperHalf(instruction.operand(0)))
          .lower();
    } else {
      boolean hinted = instruction.probability() != Instruction.UNKNOWN_PROBABILITY;
      out.block().isHinted = hinted;
      out.branch(
          operations.comparison(instruction, Mode.VOID),
          targets[0],
          targets[1],
          hinted ? instruction.probability() : guess(instruction));
    }
    for (int i = 0; i < targets.length; i++) {
      if (needsCopies(block.successor(i))) {
        out.start(targets[i]);
        leaveFor(block, i);
      }
    }
  }

  /** Whether some edge leads from this block or a later one back to it or an earlier one. */
  private boolean mayRepeat(Block block) {
    if (earliestReached.length == 0) {
      earliestReached = new int[blocks.length];
      int earliest = blocks.length;
      for (Block each : source.blocks().reversed()) {
        for (int i = 0; i < each.successorCount(); i++) {
          earliest = Math.min(earliest, each.successor(i).id());
        }
        earliestReached[each.id()] = earliest;
      }
    }
    return earliestReached[block.id()] <= block.id();
  }

  private static boolean needsCopies(Block target) {
    return target.predecessorCount() > 1 && target.hasPhis();
  }

  private static float guess(Instruction branch) {
    Value right = branch.operand(1);
    float equal = right.is(0) && right.mode() == Mode.I32 ? EQUAL_TO_FALSE : EQUAL;
    boolean sign = right.is(0) || right.is(-1);
    return switch (branch.condition()) {
      case EQ -> equal;
      case NE -> 1 - equal;
      case LT, LE -> sign ? NEGATIVE : EVEN;
      case GT, GE -> sign ? 1 - NEGATIVE : EVEN;
      case UNORDERED -> UNORDERED;
      case ORDERED -> 1 - UNORDERED;
      default -> EVEN;
    };
  }

  private void leaveFor(Block block, int successor) {
    Block target = block.successor(successor);
    if (needsCopies(target)) {
      new PhiCopies(out).emit(target, block.indexInSuccessor(successor));
    }
    out.jump(blocks[target.id()]);
  }
}
