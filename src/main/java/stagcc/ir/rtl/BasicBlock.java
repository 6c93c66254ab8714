package stagcc.ir.rtl;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Label;

/**
 * A run of instructions whose last one leaves it. That one names no target: it goes by the order of
 * the successors, so an edge can be redirected without touching it. Until registers are allocated,
 * no successor appears twice.
 */
public final class BasicBlock {
  public final List<BasicBlock> predecessors = new ArrayList<>(2);
  public List<BasicBlock> successors = new ArrayList<>(2);
  public List<Insn> insns = new ArrayList<>();

  /** The index in the function's list of blocks, as of {@link RtlFunction#renumber}. */
  public int index;

  /** Expected runs for each run of the function. */
  public float frequency = 1;

  /** For each successor, how likely it is to come next; null if all are equally likely. */
  public float @Nullable [] probabilities;

  /** Whether the program says how likely the successors are, so that no guess may overrule it. */
  public boolean isHinted;

  /** Whether reaching it is exceptional. */
  public boolean isCold;

  /** The innermost loop around it. */
  public @Nullable Loop loop;

  /** Set if a computed {@code goto} can come here, or once some jump names the block. */
  public @Nullable Label label;

  /** Whether the prologue has run by the end of the block. */
  public boolean hasFrame = true;

  /** In bytes; 0 if none is wanted. */
  public int alignment;

  /** The most bytes that the alignment is worth. */
  public int mostPadding;

  BasicBlock(int index) {
    this.index = index;
  }

  public Insn terminator() {
    return insns.getLast();
  }

  public void addSuccessor(BasicBlock target) {
    successors.add(target);
    target.predecessors.add(this);
  }

  public void redirect(int successor, BasicBlock target) {
    successors.set(successor, target).predecessors.remove(this);
    target.predecessors.add(this);
  }

  /** Takes over another block's way out. That block is left with none. */
  public void takeSuccessors(BasicBlock other) {
    for (BasicBlock successor : successors) {
      successor.predecessors.remove(this);
    }
    successors = other.successors;
    probabilities = other.probabilities;
    other.successors = new ArrayList<>(2);
    other.probabilities = null;
    for (BasicBlock successor : successors) {
      successor.predecessors.set(successor.predecessors.indexOf(other), this);
    }
  }

  public float probability(int successor) {
    return probabilities == null ? 1f / successors.size() : probabilities[successor];
  }

  /** How often the edge to {@code target} is taken. */
  public float frequencyTo(BasicBlock target) {
    if (target.predecessors.size() == 1) {
      return target.frequency;
    }
    return successors.size() == 1 ? frequency : frequency * probability(successors.indexOf(target));
  }

  public int loopDepth() {
    return loop == null ? 0 : loop.depth;
  }
}
