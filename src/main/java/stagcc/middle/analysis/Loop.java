package stagcc.middle.analysis;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;

/** A natural loop: a header, and the blocks that reach one of its back edges without passing it. */
public final class Loop {
  private final Loops forest;
  private final Block header;
  final List<Block> blocks = new ArrayList<>();
  @Nullable Loop parent;
  int depth;
  boolean innermost = true;

  Loop(Loops forest, Block header) {
    this.forest = forest;
    this.header = header;
  }

  public Block header() {
    return header;
  }

  /** Its blocks with those of inner loops, each after its dominators. */
  public List<Block> blocks() {
    return blocks;
  }

  public @Nullable Loop parent() {
    return parent;
  }

  /** 1 for a loop that is in no other. */
  public int depth() {
    return depth;
  }

  public boolean isInnermost() {
    return innermost;
  }

  public boolean contains(Block block) {
    Loop loop = forest.of(block);
    while (loop != null && loop.depth > depth) {
      loop = loop.parent;
    }
    return loop == this;
  }

  /** Whether a value is defined outside the loop. */
  public boolean isInvariant(Value value) {
    return !(value instanceof Instruction definition
        && definition.isPlaced()
        && contains(definition.block()));
  }

  /** Whether the header has one edge from inside, and one from a block that leads nowhere else. */
  public boolean isSimple() {
    return header.predecessorCount() == 2
        && contains(header.predecessor(0)) != contains(header.predecessor(1))
        && preheader().terminator().opcode() == Opcode.JUMP;
  }

  /** Which predecessor of a simple loop's header is the preheader. */
  public int entryIndex() {
    return contains(header.predecessor(0)) ? 1 : 0;
  }

  public Block preheader() {
    return header.predecessor(entryIndex());
  }

  /** The block of a simple loop that jumps back. */
  public Block latch() {
    return header.predecessor(1 - entryIndex());
  }

  /** What a phi of a simple loop's header starts as. */
  public Value initial(Instruction phi) {
    return phi.operand(entryIndex());
  }

  /** What a phi of a simple loop's header is in the next iteration. */
  public Value next(Instruction phi) {
    return phi.operand(1 - entryIndex());
  }

  /** Whether an edge leaves the loop from {@code block}. */
  public boolean exitsFrom(Block block) {
    for (int i = 0; i < block.successorCount(); i++) {
      if (!contains(block.successor(i))) {
        return true;
      }
    }
    return false;
  }
}
