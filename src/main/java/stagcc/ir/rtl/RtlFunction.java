package stagcc.ir.rtl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Listing;
import stagcc.ir.gimple.Scope;
import stagcc.ir.gimple.Slot;
import stagcc.target.Mode;

/** A function on its way through the back end. The first block is the entry; none jumps to it. */
public final class RtlFunction {
  private static final int INITIAL_PSEUDOS = 128;

  public final String name;

  /** Where its code will go; until then, the source of its labels. */
  public final Listing listing;

  public final List<BasicBlock> blocks = new ArrayList<>();
  public final List<FrameSlot> slots = new ArrayList<>();
  public final List<JumpTable> tables = new ArrayList<>();
  public final Map<Const, SymbolRef> constants = new LinkedHashMap<>();

  /**
   * For debug information: by pseudo-register and by scope, the variables that it is the value of.
   */
  public final Map<Integer, Map<Scope, List<Slot>>> bindings = new LinkedHashMap<>();

  /** Labels whose addresses are taken, but to which nothing can jump. */
  public final List<Label> strayLabels = new ArrayList<>(0);

  /** The bytes at the stack pointer that calls use for their arguments. */
  public int outgoingBytes;

  public boolean makesCalls;
  public boolean callsSetjmp;
  public boolean movesStackPointer;
  public boolean needsFramePointer;

  /** The hard registers that are written, once they have been allocated. */
  public long writtenRegisters;

  private Mode[] modes = new Mode[INITIAL_PSEUDOS];
  private @Nullable String[] names = new String[0];
  private int registerLimit = Reg.FIRST_PSEUDO;

  public RtlFunction(String name, Listing listing) {
    this.name = name;
    this.listing = listing;
  }

  public BasicBlock entry() {
    return blocks.getFirst();
  }

  /** Appends an empty block. */
  public BasicBlock newBlock() {
    BasicBlock block = new BasicBlock(blocks.size());
    blocks.add(block);
    return block;
  }

  /** Gives each block its index. */
  public void renumber() {
    for (int i = 0; i < blocks.size(); i++) {
      blocks.get(i).index = i;
    }
  }

  /** Puts a new block, which holds just {@code jump}, on an edge. It comes last in the list. */
  public BasicBlock splitEdge(BasicBlock source, int successor, Insn jump) {
    BasicBlock target = source.successors.get(successor);
    BasicBlock middle = newBlock();
    middle.frequency = source.frequency * source.probability(successor);
    middle.loop = Loop.around(source, target);
    middle.insns.add(jump);
    source.successors.set(successor, middle);
    middle.predecessors.add(source);
    middle.successors.add(target);
    target.predecessors.set(target.predecessors.indexOf(source), middle);
    return middle;
  }

  /** Cuts the edges from a block that nothing reaches. The caller takes it off the list. */
  @SuppressWarnings("ReferenceEquality")
  public void disconnect(BasicBlock block) {
    for (BasicBlock successor : block.successors) {
      successor.predecessors.remove(block);
    }
    if (block.terminator().code() == Code.INDIRECT_JUMP) {
      tables.removeIf(table -> table.successors() == block.successors);
    }
    if (block.label != null) {
      strayLabels.add(block.label);
    }
  }

  public Reg newPseudo(Mode mode) {
    if (registerLimit == modes.length) {
      modes = Arrays.copyOf(modes, 2 * registerLimit);
    }
    modes[registerLimit] = mode.promoted();
    return new Reg(mode, registerLimit++);
  }

  /** A new pseudo-register with the mode and the variable of another. */
  public Reg newPseudoLike(int pseudo) {
    Reg register = newPseudo(modes[pseudo]);
    Map<Scope, List<Slot>> bound = bindings.get(pseudo);
    if (bound != null) {
      bindings.put(register.number, bound);
    }
    String variable = variable(pseudo);
    if (variable != null) {
      setVariable(register.number, variable);
    }
    return register;
  }

  /** All register numbers are less than this. */
  public int registerLimit() {
    return registerLimit;
  }

  /** The mode that covers all that a pseudo-register holds. */
  public Mode mode(int pseudo) {
    return modes[pseudo];
  }

  public void widen(int pseudo, Mode mode) {
    if (mode.size() > modes[pseudo].size()) {
      modes[pseudo] = mode;
    }
  }

  /** The variable that a pseudo-register stands for, if it is known. */
  public @Nullable String variable(int register) {
    return register < names.length ? names[register] : null;
  }

  public void setVariable(int pseudo, String variable) {
    if (pseudo >= names.length) {
      names = Arrays.copyOf(names, modes.length);
    }
    names[pseudo] = variable;
  }

  public FrameSlot newSlot(FrameSlot.Kind kind, String slotName, long size, int alignment) {
    FrameSlot slot = new FrameSlot(kind, slotName, size, alignment);
    slots.add(slot);
    return slot;
  }

  /** The address of a copy of {@code constant} in read-only memory. */
  public SymbolRef pool(Const constant) {
    SymbolRef address = constants.get(constant);
    if (address == null) {
      address = new SymbolRef(listing.newLabel(), SymbolRef.Kind.CONSTANT, constant.mode.size());
      constants.put(constant, address);
    }
    return address;
  }

  public Label label(BasicBlock block) {
    if (block.label == null) {
      block.label = listing.newLabel();
    }
    return block.label;
  }
}
