package stagcc.ir.gimple;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A basic block: phis, other instructions, and a terminator. Each edge knows its index at both
 * ends, so that following and removing one takes constant time.
 */
public final class Block {
  private static final Block[] NO_BLOCKS = {};
  private static final int[] NO_INDICES = {};

  private final GimpleFunction function;
  int id;
  private @Nullable Instruction first;
  private @Nullable Instruction last;
  private Block[] predecessors = NO_BLOCKS;
  private Block[] successors = NO_BLOCKS;
  private int[] indexInPredecessor = NO_INDICES;
  private int[] indexInSuccessor = NO_INDICES;
  private int predecessorCount;
  private int successorCount;
  private float frequency = 1;
  private int loopDepth;
  private @Nullable Label label;

  Block(GimpleFunction function, int id) {
    this.function = function;
    this.id = id;
  }

  /** Less than {@link GimpleFunction#blockLimit}. */
  public int id() {
    return id;
  }

  public @Nullable Instruction first() {
    return first;
  }

  public @Nullable Instruction last() {
    return last;
  }

  public boolean isTerminated() {
    return last != null && last.opcode.isTerminator();
  }

  public Instruction terminator() {
    return Objects.requireNonNull(last);
  }

  /** The first instruction that is no phi, parameter or result. */
  public Instruction firstOrdinary() {
    Instruction at = Objects.requireNonNull(first);
    return at.leadsOrFollows() ? at.nextOrdinary() : at;
  }

  /** The first phi; {@link Instruction#nextPhi} gives the others. */
  public @Nullable Instruction firstPhi() {
    return hasPhis() ? first : null;
  }

  public boolean hasPhis() {
    return first != null && first.opcode == Opcode.PHI;
  }

  /** Runs for each call of the function, as estimated; 1 when not optimizing. */
  public float frequency() {
    return frequency;
  }

  public void setFrequency(float frequency) {
    this.frequency = frequency;
  }

  /** The number of loops around it; 0 when not optimizing. */
  public int loopDepth() {
    return loopDepth;
  }

  public void setLoopDepth(int loopDepth) {
    this.loopDepth = loopDepth;
  }

  /** Its address, if an indirect jump leads here. */
  public @Nullable Label label() {
    return label;
  }

  public void setLabel(@Nullable Label newLabel) {
    if (label != null) {
      label.block = null;
    }
    label = newLabel;
    if (newLabel != null) {
      newLabel.block = this;
    }
  }

  /** Links an unplaced instruction in before {@code anchor}, or at the end if that is null. */
  public void insert(Instruction instruction, @Nullable Instruction anchor) {
    Instruction before = anchor == null ? last : anchor.previous;
    instruction.block = this;
    instruction.previous = before;
    instruction.next = anchor;
    if (before == null) {
      first = instruction;
    } else {
      before.next = instruction;
    }
    if (anchor == null) {
      last = instruction;
    } else {
      anchor.previous = instruction;
    }
  }

  void unlink(Instruction instruction) {
    Instruction before = instruction.previous;
    Instruction after = instruction.next;
    if (before == null) {
      first = after;
    } else {
      before.next = after;
    }
    if (after == null) {
      last = before;
    } else {
      after.previous = before;
    }
    instruction.block = null;
  }

  public int predecessorCount() {
    return predecessorCount;
  }

  public Block predecessor(int index) {
    return predecessors[index];
  }

  public int successorCount() {
    return successorCount;
  }

  public Block successor(int index) {
    return successors[index];
  }

  /**
   * Which predecessor of successor {@code index} this is: the operand that its phis take from here.
   */
  public int indexInSuccessor(int index) {
    return indexInSuccessor[index];
  }

  /** Which successor of predecessor {@code index} this is. */
  public int indexInPredecessor(int index) {
    return indexInPredecessor[index];
  }

  /** The index of {@code target} among the successors, or -1. */
  public int successorIndex(Block target) {
    if (target.predecessorCount < successorCount) {
      for (int i = 0; i < target.predecessorCount; i++) {
        if (target.predecessors[i] == this) {
          return target.indexInPredecessor[i];
        }
      }
      return -1;
    }
    for (int i = 0; i < successorCount; i++) {
      if (successors[i] == target) {
        return i;
      }
    }
    return -1;
  }

  /** Adds an edge. The caller adds an operand to each phi of {@code target}. */
  public void addSuccessor(Block target) {
    if (successorCount == successors.length) {
      successors = Arrays.copyOf(successors, Math.max(2, 2 * successorCount));
      indexInSuccessor = Arrays.copyOf(indexInSuccessor, successors.length);
    }
    connect(successorCount++, target);
  }

  /** Points an edge elsewhere. The caller adds an operand to each phi of {@code target}. */
  public void setSuccessor(int index, Block target) {
    disconnect(index);
    connect(index, target);
  }

  /** Removes an edge with its phi operands; the last successor takes its index. */
  public void removeSuccessor(int index) {
    disconnect(index);
    if (index != --successorCount) {
      link(index, successors[successorCount], indexInSuccessor[successorCount]);
    }
  }

  /** Hands all outgoing edges to {@code heir}, which has none. Phis keep their operands. */
  public void moveSuccessorsTo(Block heir) {
    function.shapeVersion++;
    heir.successors = successors;
    heir.indexInSuccessor = indexInSuccessor;
    heir.successorCount = successorCount;
    for (int i = 0; i < successorCount; i++) {
      successors[i].predecessors[indexInSuccessor[i]] = heir;
    }
    successors = NO_BLOCKS;
    indexInSuccessor = NO_INDICES;
    successorCount = 0;
  }

  /** Routes an edge through {@code middle}, which has no edges. Phis keep their operands. */
  void interpose(int index, Block middle) {
    middle.successors = new Block[1];
    middle.indexInSuccessor = new int[1];
    middle.successorCount = 1;
    middle.link(0, successors[index], indexInSuccessor[index]);
    connect(index, middle);
  }

  private void connect(int index, Block target) {
    if (target.predecessorCount == target.predecessors.length) {
      target.predecessors =
          Arrays.copyOf(target.predecessors, Math.max(2, 2 * target.predecessorCount));
      target.indexInPredecessor =
          Arrays.copyOf(target.indexInPredecessor, target.predecessors.length);
    }
    link(index, target, target.predecessorCount++);
  }

  private void link(int index, Block target, int indexThere) {
    function.shapeVersion++;
    successors[index] = target;
    indexInSuccessor[index] = indexThere;
    target.predecessors[indexThere] = this;
    target.indexInPredecessor[indexThere] = index;
  }

  private void disconnect(int index) {
    Block target = successors[index];
    function.shapeVersion++;
    int gap = indexInSuccessor[index];
    int moved = --target.predecessorCount;
    if (gap != moved) {
      target.predecessors[moved].link(target.indexInPredecessor[moved], target, gap);
    }
    for (Instruction phi = target.first; phi != null && phi.opcode == Opcode.PHI; phi = phi.next) {
      phi.removeOperand(gap);
    }
  }
}
