package stagcc.back.flow;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import stagcc.back.machine.Machine;
import stagcc.back.regalloc.Moves;
import stagcc.back.regalloc.RegisterFile;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.target.Mode;

/**
 * Keeps the prologue off the paths that return without needing a frame (Chow, <i>Minimizing
 * Register Usage Penalty at Procedure Calls</i>, 1988).
 *
 * <p>Once made, the frame stays until the return, so the blocks without it are a region around the
 * entry. A small exit block that both parts reach is copied. Before allocation the region is found
 * from the calls alone, and gets pseudo-registers of its own: otherwise a parameter that outlives a
 * call would be in a callee-saved register from the very start.
 */
public final class ShrinkWrapping {
  private static final int MOST_BLOCKS = 24;
  private static final int MOST_COPIED = 6;
  private static final int MOST_PROLOGUES = 2;

  /** How often a function must return early for that to be worth the copies. */
  private static final float LEAST_FREQUENCY = 0.1f;

  private final RtlFunction function;
  private final Moves moves;
  private final long frameRegisters;
  private final int mostPrologues;

  /** The blocks without a frame, each after its predecessors. */
  private final List<BasicBlock> region = new ArrayList<>();

  private ShrinkWrapping(RtlFunction function, Machine machine, Moves moves) {
    this.function = function;
    this.moves = moves;
    frameRegisters =
        machine.registers(function).calleeSaved()
            | RegisterFile.mask(
                machine.convention.stackPointer(), machine.convention.framePointer());
    mostPrologues = machine.optimizesForSize() ? 1 : MOST_PROLOGUES;
  }

  /** Before allocation: separates the registers of the region from those of the rest. */
  public static void separate(RtlFunction function, Machine machine, Moves moves) {
    ShrinkWrapping wrapping = new ShrinkWrapping(function, machine, moves);
    if (function.makesCalls && !machine.optimizesForSize() && wrapping.findRegion()) {
      wrapping.rename(wrapping.isolateRegion());
    }
  }

  /** After allocation: says which blocks have the frame. */
  public static void placePrologue(RtlFunction function, Machine machine, Moves moves) {
    ShrinkWrapping wrapping = new ShrinkWrapping(function, machine, moves);
    if (wrapping.findRegion()) {
      wrapping.isolateRegion();
      wrapping.region.forEach(block -> block.hasFrame = false);
      JumpCleanup.clean(function, moves);
    }
  }

  private boolean needsFrame(BasicBlock block) {
    for (Insn insn : block.insns) {
      if (insn.clobbers != 0
          || insn.code() == Code.ASM
          || ((insn.reads() | insn.writes()) & frameRegisters) != 0) {
        return true;
      }
      for (Rtx operand : insn.operands) {
        Address address = operand.address();
        if (operand.mode == Mode.F80 || (address != null && address.base instanceof FrameSlot)) {
          return true;
        }
      }
    }
    return block.terminator().code() == Code.INDIRECT_JUMP;
  }

  private boolean findRegion() {
    if (function.callsSetjmp || function.needsFramePointer || needsFrame(function.entry())) {
      return false;
    }
    region.add(function.entry());
    for (int i = 0; i < region.size() && region.size() < MOST_BLOCKS; i++) {
      for (BasicBlock next : region.get(i).successors) {
        if (!region.contains(next)
            && next.predecessors.size() <= region.size()
            && region.containsAll(next.predecessors)
            && !needsFrame(next)) {
          region.add(next);
        }
      }
    }
    for (trim(); entrances().size() > mostPrologues; trim()) {
      region.removeLast();
    }
    float early = 0;
    for (BasicBlock block : region) {
      early += block.successors.isEmpty() ? block.frequency : 0;
      for (int i = 0; i < block.successors.size(); i++) {
        early += isSharedExit(block.successors.get(i)) ? block.frequency * block.probability(i) : 0;
      }
    }
    return early >= LEAST_FREQUENCY;
  }

  /** Drops the blocks that cannot return without a frame, and then those that follow them. */
  private void trim() {
    for (int i = region.size() - 1; i >= 0; i--) {
      BasicBlock block = region.get(i);
      boolean returns = block.successors.isEmpty();
      for (BasicBlock next : block.successors) {
        returns |= region.contains(next) || isSharedExit(next);
      }
      if (!returns) {
        region.remove(i);
      }
    }
    for (int i = 0; i < region.size(); i++) {
      if (!region.containsAll(region.get(i).predecessors)) {
        region.remove(i);
        trim();
        return;
      }
    }
  }

  private boolean isSharedExit(BasicBlock block) {
    return block.successors.isEmpty()
        && block.insns.size() <= MOST_COPIED
        && block.label == null
        && !region.contains(block)
        && block.terminator().code() != Code.UNREACHABLE
        && !needsFrame(block);
  }

  /** The blocks with a frame that the region leads to. */
  private Set<BasicBlock> entrances() {
    Set<BasicBlock> entrances = new LinkedHashSet<>();
    for (BasicBlock block : region) {
      for (BasicBlock next : block.successors) {
        if (!region.contains(next) && !isSharedExit(next)) {
          entrances.add(next);
        }
      }
    }
    return entrances;
  }

  /**
   * Gives the region its own exits, and one new block in front of each entrance, which it returns.
   */
  private List<BasicBlock> isolateRegion() {
    Set<BasicBlock> entrances = entrances();
    Map<BasicBlock, BasicBlock> substitutes = new LinkedHashMap<>();
    for (BasicBlock block : region) {
      for (int i = 0; i < block.successors.size(); i++) {
        BasicBlock next = block.successors.get(i);
        if (!region.contains(next)) {
          BasicBlock substitute =
              substitutes.computeIfAbsent(next, _ -> substitute(next, entrances.contains(next)));
          float flow = block.frequency * block.probability(i);
          substitute.frequency += flow;
          next.frequency =
              entrances.contains(next)
                  ? next.frequency
                  : Math.max(next.frequency - flow, next.frequency * LEAST_FREQUENCY);
          block.redirect(i, substitute);
        }
      }
    }
    List<BasicBlock> prologues = new ArrayList<>();
    substitutes.forEach(
        (original, substitute) -> {
          (entrances.contains(original) ? prologues : region).add(substitute);
          function.blocks.remove(substitute);
          function.blocks.add(function.blocks.indexOf(original), substitute);
          if (original.predecessors.isEmpty()) {
            function.blocks.remove(original);
          }
        });
    function.renumber();
    return prologues;
  }

  private BasicBlock substitute(BasicBlock original, boolean isEntrance) {
    BasicBlock block = function.newBlock();
    block.frequency = 0;
    if (isEntrance) {
      block.insns.add(moves.jump(original.insns.getFirst()));
      block.addSuccessor(original);
    } else {
      original.insns.forEach(insn -> block.insns.add(insn.copy()));
    }
    return block;
  }

  private void rename(List<BasicBlock> prologues) {
    BitSet readLater = new BitSet();
    for (BasicBlock block : function.blocks) {
      for (int i = region.contains(block) ? block.insns.size() : 0; i < block.insns.size(); i++) {
        block
            .insns
            .get(i)
            .replaceRegisters(
                register -> {
                  readLater.set(register.number);
                  return register;
                });
      }
    }
    Map<Integer, Reg> fresh = new HashMap<>();
    Map<BasicBlock, BitSet> defined = new IdentityHashMap<>();
    for (BasicBlock block : region) {
      BitSet here = definedBefore(block, defined);
      defined.put(block, here);
      for (Insn insn : block.insns) {
        insn.replaceRegisters(
            register -> {
              here.set(register.number, register.isPseudo());
              return register.isPseudo()
                  ? fresh
                      .computeIfAbsent(register.number, function::newPseudoLike)
                      .as(register.mode)
                  : register;
            });
      }
    }
    for (BasicBlock prologue : prologues) {
      BitSet wanted = definedBefore(prologue, defined);
      wanted.and(readLater);
      for (int pseudo = wanted.nextSetBit(0); pseudo >= 0; pseudo = wanted.nextSetBit(pseudo + 1)) {
        Reg from = requireNonNull(fresh.get(pseudo));
        Insn copy = moves.move(Reg.of(from.mode, pseudo), from, prologue.terminator());
        copy.separates = true;
        prologue.insns.add(prologue.insns.size() - 1, copy);
      }
    }
  }

  private static BitSet definedBefore(BasicBlock block, Map<BasicBlock, BitSet> defined) {
    BitSet everywhere = new BitSet();
    for (int i = 0; i < block.predecessors.size(); i++) {
      BitSet there = requireNonNull(defined.get(block.predecessors.get(i)));
      if (i == 0) {
        everywhere.or(there);
      } else {
        everywhere.and(there);
      }
    }
    return everywhere;
  }
}
