package stagcc.back.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import stagcc.back.machine.Frame;
import stagcc.back.machine.Machine;
import stagcc.back.regalloc.Moves;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.RtlFunction;

/** Where blocks end alike and go on to the same place, keeps that ending once. */
public final class CrossJumping {
  /** How many earlier blocks with the same way out each is compared with. */
  private static final int MOST_CANDIDATES = 24;

  /** The least instructions that are worth a jump, where speed counts. */
  private static final int LEAST_SHARED = 4;

  /** A block that runs less often than this is as well made small. */
  private static final float RARE = 0.05f;

  private final RtlFunction function;
  private final Moves moves;
  private final boolean forSize;
  private final int epilogueLength;
  private boolean changed;

  private CrossJumping(RtlFunction function, Machine machine, Frame frame, Moves moves) {
    this.function = function;
    this.moves = moves;
    forSize = machine.optimizesForSize();
    epilogueLength = frame.epilogueLength();
  }

  public static void share(RtlFunction function, Machine machine, Frame frame, Moves moves) {
    CrossJumping sharing = new CrossJumping(function, machine, frame, moves);
    Map<Object, List<BasicBlock>> byDestination = new HashMap<>();
    int blocks = function.blocks.size();
    for (int i = 0; i < blocks; i++) {
      BasicBlock block = function.blocks.get(i);
      if (block.hasFrame && (block.successors.isEmpty() || JumpCleanup.endsInJump(block))) {
        Object destination =
            block.successors.isEmpty() ? block.terminator().form : block.successors.getFirst();
        sharing.share(block, byDestination.computeIfAbsent(destination, _ -> new ArrayList<>()));
      }
    }
    if (sharing.changed) {
      JumpCleanup.clean(function, moves);
    }
  }

  private void share(BasicBlock block, List<BasicBlock> earlier) {
    int best = -1;
    int bestLength = 0;
    for (int i = Math.max(0, earlier.size() - MOST_CANDIDATES); i < earlier.size(); i++) {
      int length = commonLength(block, earlier.get(i));
      if (length > bestLength) {
        best = i;
        bestLength = length;
      }
    }
    if (best < 0 || !isWorthwhile(block, earlier.get(best), bestLength)) {
      earlier.add(block);
      return;
    }
    BasicBlock tail = splitOff(earlier.get(best), bestLength);
    earlier.set(best, tail);
    for (int i = 0; i < bestLength; i++) {
      tail.insns.get(i).standInFor(block.insns.get(block.insns.size() - bestLength + i));
    }
    Insn jump = moves.jump(block.insns.get(block.insns.size() - bestLength));
    block.insns.subList(block.insns.size() - bestLength, block.insns.size()).clear();
    block.insns.add(jump);
    if (block.successors.isEmpty()) {
      block.addSuccessor(tail);
    } else {
      block.redirect(0, tail);
    }
    tail.frequency += block.frequency;
  }

  private boolean isWorthwhile(BasicBlock one, BasicBlock other, int length) {
    Code end = one.terminator().code();
    int saved =
        length
            - 1
            + (end == Code.RETURN || end == Code.SIBLING_CALL
                ? epilogueLength
                : end == Code.JUMP ? 1 : 0);
    float frequency = Math.min(one.frequency, other.frequency);
    if (forSize || frequency < RARE) {
      return saved > 1;
    }
    return saved >= LEAST_SHARED && one.loop == null;
  }

  private static int commonLength(BasicBlock one, BasicBlock other) {
    int length = 0;
    while (length < Math.min(one.insns.size(), other.insns.size())
        && one.insns
            .get(one.insns.size() - 1 - length)
            .isLike(other.insns.get(other.insns.size() - 1 - length))) {
      length++;
    }
    return length;
  }

  private BasicBlock splitOff(BasicBlock block, int length) {
    List<Insn> ending = block.insns.subList(block.insns.size() - length, block.insns.size());
    // What held on one path need not hold on the other.
    ending.forEach(insn -> insn.whereabouts = null);
    changed = true;
    if (length == block.insns.size()
        && !block.predecessors.isEmpty()
        && block.predecessors.getFirst().hasFrame) {
      return block;
    }
    BasicBlock tail = function.newBlock();
    tail.insns.addAll(ending);
    tail.frequency = block.frequency;
    tail.loop = block.loop;
    tail.isCold = block.isCold;
    tail.takeSuccessors(block);
    ending.clear();
    block.insns.add(moves.jump(tail.insns.getFirst()));
    block.addSuccessor(tail);
    return tail;
  }
}
