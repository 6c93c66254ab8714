package stagcc.ir.gimple;

import java.util.ArrayList;
import java.util.List;
import stagcc.target.Mode;

/**
 * A function's body. The first block is the entry, and has no predecessors. The back end gets only
 * reachable blocks, each after its dominators, with ids that are their indices.
 */
public final class GimpleFunction {
  private final Symbol symbol;
  private final Scope scope = new Scope();
  private final List<Block> blocks = new ArrayList<>();
  private final List<Slot> slots = new ArrayList<>();
  private final List<Label> labels = new ArrayList<>();
  private final List<Binding> bindings = new ArrayList<>();
  private Signature signature;
  private int valueLimit;
  private int blockLimit;
  private int slotLimit;
  private int endLocation;
  private boolean vectorArguments = true;
  int shapeVersion;
  private int reachableVersion;
  private int reachableBlocks;

  /**
   * A variable that lost its slot, and is assigned only where it is declared: wherever the value
   * exists in the variable's scope, it is the variable's. Other such variables are optimized out.
   */
  public record Binding(Slot variable, Value value) {
    @Override
    public Value value() {
      return value.current();
    }
  }

  /** Makes a body with an empty entry block, and gives it to {@code symbol}. */
  public GimpleFunction(Symbol symbol, Signature signature) {
    this.symbol = symbol;
    this.signature = signature;
    blocks.add(new Block(this, blockLimit++));
    symbol.add(Symbol.Attribute.FUNCTION);
    symbol.setBody(this);
  }

  public Symbol symbol() {
    return symbol;
  }

  public String name() {
    return symbol.name();
  }

  public Signature signature() {
    return signature;
  }

  public void setSignature(Signature signature) {
    this.signature = signature;
  }

  /** The outermost scope. */
  public Scope scope() {
    return scope;
  }

  /** Where the closing brace is. */
  public int endLocation() {
    return endLocation;
  }

  public void setEndLocation(int endLocation) {
    this.endLocation = endLocation;
  }

  /**
   * Whether variable arguments may be read from vector registers, so that the prologue must save
   * them.
   */
  public boolean readsVectorArguments() {
    return vectorArguments;
  }

  public void setReadsVectorArguments(boolean reads) {
    vectorArguments = reads;
  }

  public Block entry() {
    return blocks.getFirst();
  }

  /** The list itself, which passes edit. */
  public List<Block> blocks() {
    return blocks;
  }

  /** The slots that take space in the frame: the list itself. */
  public List<Slot> slots() {
    return slots;
  }

  public List<Label> labels() {
    return labels;
  }

  /** The list itself. */
  public List<Binding> bindings() {
    return bindings;
  }

  /** Changes whenever an edge or a block's id does, so that analyses know when they are stale. */
  public int shapeVersion() {
    return shapeVersion;
  }

  /**
   * Whether neither an edge nor a block has come or gone since all blocks were last known
   * reachable.
   */
  public boolean isAllReachable() {
    return reachableVersion == shapeVersion && reachableBlocks == blockLimit;
  }

  public void noteAllReachable() {
    reachableVersion = shapeVersion;
    reachableBlocks = blockLimit;
  }

  public int valueLimit() {
    return valueLimit;
  }

  public int blockLimit() {
    return blockLimit;
  }

  public int slotLimit() {
    return slotLimit;
  }

  /** Appends an empty block. */
  public Block newBlock() {
    Block block = new Block(this, blockLimit++);
    blocks.add(block);
    return block;
  }

  public Slot newSlot(String name, long size, int alignment, Scope where) {
    Slot slot = new Slot(slotLimit++, name, size, alignment, where);
    slots.add(slot);
    return slot;
  }

  /** A new slot for the variable of {@code model}, which is in another function. */
  public Slot newSlotLike(Slot model, Scope where) {
    Slot slot = model.copy(slotLimit++, where);
    slots.add(slot);
    return slot;
  }

  /** A label that has no block yet. */
  public Label newLabel() {
    Label label = new Label(symbol, labels.size());
    labels.add(label);
    return label;
  }

  /** An instruction that is in no block yet. It keeps the array. */
  public Instruction newInstruction(
      Opcode opcode, Mode mode, Value[] operands, int location, Scope where) {
    return new Instruction(valueLimit++, opcode, mode, operands, location, where);
  }

  /** Puts a new block, which only jumps, on the edge to successor {@code index}. */
  public Block splitEdge(Block source, int index) {
    Block middle = newBlock();
    Instruction end = source.terminator();
    middle.insert(
        newInstruction(
            Opcode.JUMP, Mode.VOID, Instruction.NO_OPERANDS, end.location(), end.scope()),
        null);
    middle.setFrequency(Math.min(source.frequency(), source.successor(index).frequency()));
    middle.setLoopDepth(Math.min(source.loopDepth(), source.successor(index).loopDepth()));
    source.interpose(index, middle);
    return middle;
  }

  /** Moves {@code start} and what follows it to a new block. The old one is left unterminated. */
  public Block splitBefore(Instruction start) {
    Block head = start.block();
    Block tail = newBlock();
    tail.setFrequency(head.frequency());
    tail.setLoopDepth(head.loopDepth());
    for (Instruction at = start; at != null; ) {
      Instruction next = at.next;
      head.unlink(at);
      tail.insert(at, null);
      at = next;
    }
    head.moveSuccessorsTo(tail);
    return tail;
  }

  /** Gives blocks their indices as ids, and renumbers the instructions. */
  public void renumber() {
    shapeVersion++;
    blockLimit = 0;
    for (Block block : blocks) {
      block.id = blockLimit++;
    }
    renumberValues();
  }

  /** Gives instructions ascending ids without gaps, and forgets bindings to those that are gone. */
  public void renumberValues() {
    valueLimit = 0;
    for (Block block : blocks) {
      for (Instruction at = block.first(); at != null; at = at.next) {
        at.id = valueLimit++;
      }
    }
    bindings.removeIf(binding -> binding.value() instanceof Instruction value && !value.isPlaced());
  }
}
