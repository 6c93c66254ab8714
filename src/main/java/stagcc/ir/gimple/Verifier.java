package stagcc.ir.gimple;

import java.util.BitSet;
import java.util.StringJoiner;
import stagcc.target.Mode;

/**
 * Checks that a function is well-formed: its graph, its SSA form, and the modes of its operands.
 */
public final class Verifier {
  /** What is wrong with a function. */
  public static final class Failure extends RuntimeException {
    private final int location;

    private Failure(String message, int location) {
      super(message);
      this.location = location;
    }

    public int location() {
      return location;
    }
  }

  private final GimpleFunction function;
  private final Dominators dominators;
  private final int[] sequence;
  private final BitSet slots = new BitSet();

  private Verifier(GimpleFunction function) {
    this.function = function;
    dominators = new Dominators(function);
    sequence = new int[function.valueLimit()];
    function.slots().forEach(slot -> slots.set(slot.id()));
  }

  /**
   * Throws a {@link Failure} at the first fault. Unreachable blocks are held only to their shape.
   */
  public static void verify(GimpleFunction function) {
    new Verifier(function).run();
  }

  private void run() {
    BitSet listed = new BitSet();
    int count = 0;
    int indirectJumps = 0;
    for (Block block : function.blocks()) {
      require(!listed.get(block.id()), block, "is listed twice");
      listed.set(block.id());
      require(block.isTerminated(), block, "has no terminator");
      indirectJumps += block.terminator().opcode() == Opcode.INDIRECT_JUMP ? 1 : 0;
      require(indirectJumps <= 1, block, "has a second indirect jump");
      for (Instruction at = block.first(); at != null; at = at.next()) {
        sequence[at.id()] = ++count;
      }
    }
    require(
        function.entry().predecessorCount() == 0,
        function.entry(),
        "is the entry, but has predecessors");
    for (Block block : function.blocks()) {
      checkEdges(block, listed);
      if (dominators.isReachable(block)) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          checkPlace(at, block);
          checkOperands(at, block);
          require(
              ModeRules.hold(at, function.signature()), at, "has the wrong modes or attributes");
        }
      }
    }
  }

  private void checkEdges(Block block, BitSet listed) {
    int count = block.successorCount();
    Instruction end = block.terminator();
    boolean fits =
        switch (end.opcode()) {
          case JUMP -> count == 1;
          case BRANCH -> count == 2;
          case SWITCH -> count >= 1 && casesAreSorted(end.cases(), count);
          case ASM_GOTO -> count >= 1;
          case INDIRECT_JUMP -> true;
          default -> count == 0;
        };
    require(fits, block, "has successors that do not fit its terminator");
    for (int i = 0; i < count; i++) {
      Block successor = block.successor(i);
      require(listed.get(successor.id()), block, "leads to a removed block");
      require(block.successorIndex(successor) == i, block, "has the same successor twice");
      require(
          successor.predecessor(block.indexInSuccessor(i)) == block,
          block,
          "is unknown to its successor");
      boolean indirect = end.opcode() == Opcode.INDIRECT_JUMP;
      require(
          indirect == (successor.label() != null),
          successor,
          "needs a label exactly if an indirect jump leads to it");
      require(
          successor.predecessorCount() == 1 || !(indirect || end.opcode() == Opcode.ASM_GOTO),
          successor,
          "must have one predecessor");
    }
    for (int i = 0; i < block.predecessorCount(); i++) {
      require(listed.get(block.predecessor(i).id()), block, "has a removed predecessor");
    }
  }

  private static boolean casesAreSorted(Case[] cases, int successors) {
    for (int i = 0; i < cases.length; i++) {
      Case arm = cases[i];
      if (arm.low() > arm.high()
          || arm.successor() >= successors
          || (i > 0 && cases[i - 1].high() >= arm.low())) {
        return false;
      }
    }
    return true;
  }

  private void checkPlace(Instruction at, Block block) {
    require(at.block == block && at.replacement == null, at, "is linked wrongly");
    require(!at.opcode().isTerminator() || at.next() == null, at, "is not last in its block");
    int arity = at.opcode() == Opcode.PHI ? block.predecessorCount() : at.opcode().arity();
    require(arity < 0 || arity == at.operandCount(), at, "has the wrong number of operands");
    Instruction previous = at.previous();
    boolean leads = previous == null || previous.opcode() == at.opcode();
    switch (at.opcode()) {
      case PHI ->
          require(
              leads && block != function.entry(), at, "does not lead a block with predecessors");
      case PARAMETER ->
          require(leads && block == function.entry(), at, "does not lead the entry block");
      case RESULT -> {
        Value source = at.operand(0);
        boolean follows =
            previous != null
                && (previous == source
                    || (previous.opcode() == Opcode.RESULT && previous.operand(0) == source));
        boolean afterGoto =
            source.opcode() == Opcode.ASM_GOTO
                && (leads || (previous != null && previous.opcode() == Opcode.PHI));
        require(follows || afterGoto, at, "does not follow its source");
      }
      default -> {}
    }
  }

  private void checkOperands(Instruction at, Block block) {
    for (int i = 0; i < at.operandCount(); i++) {
      Value operand = at.operand(i);
      require(
          operand.mode() != Mode.VOID || at.opcode() == Opcode.RESULT,
          at,
          "uses something that has no value");
      require(operand.mode() == operand.mode().promoted(), at, "has a narrow operand");
      if (operand instanceof Slot slot) {
        require(slots.get(slot.id()), at, "uses a removed slot");
      } else if (operand instanceof Symbol symbol) {
        require(
            symbol.isThreadLocal() == (at.opcode() == Opcode.THREAD_ADDRESS),
            at,
            "takes a thread-local address the wrong way");
      } else if (operand instanceof Instruction definition) {
        Block user = at.opcode() == Opcode.PHI ? block.predecessor(i) : block;
        if (dominators.isReachable(user)) {
          require(
              definition.isPlaced()
                  && definition.id() < sequence.length
                  && sequence[definition.id()] > 0,
              at,
              "uses a removed " + definition.opcode());
          boolean earlier =
              at.opcode() == Opcode.PHI
                  || definition.block() != block
                  || sequence[definition.id()] < sequence[at.id()];
          require(
              earlier && dominators.dominates(definition.block(), user),
              at,
              "is not dominated by its operand _" + definition.id());
        }
      }
    }
  }

  private void require(boolean holds, Block block, String complaint) {
    if (!holds) {
      Instruction first = block.first();
      throw new Failure(
          "<bb " + block.id() + "> " + complaint,
          first == null ? function.symbol().location() : first.location());
    }
  }

  private static void require(boolean holds, Instruction at, String complaint) {
    if (!holds) {
      StringJoiner modes = new StringJoiner(", ", " (", ") ");
      for (Value operand : at.operands()) {
        modes.add(operand.mode().name());
      }
      throw new Failure(
          at.mode() + " _" + at.id() + " = " + at.opcode() + modes + complaint, at.location());
    }
  }
}
