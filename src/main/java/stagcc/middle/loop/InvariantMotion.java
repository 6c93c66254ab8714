package stagcc.middle.loop;

import java.util.ArrayList;
import java.util.List;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Access;
import stagcc.middle.analysis.Aliases;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Effects;
import stagcc.middle.analysis.Loop;
import stagcc.middle.memory.Promotion;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/**
 * Moves out of a loop what is the same in each iteration: computations, loads of memory that the
 * loop does not write, and, through a temporary variable, memory that it reads and writes only at
 * one address.
 */
public final class InvariantMotion {
  /** In a larger loop only what always runs is moved: the rest would crowd the registers. */
  private static final int LARGEST_OPEN_LOOP = 200;

  private static final int MOST_WRITERS = 100;
  private static final int MOST_ACCESSES = 200;

  private final Context context;
  private final Dominators dominators;
  private final Aliases aliases;
  private final int firstTemporary;

  /** What a loop contains. */
  private static final class Contents {
    final List<Instruction> writers = new ArrayList<>();
    final List<Instruction> accesses = new ArrayList<>();
    final List<Block> exiting = new ArrayList<>();

    /** The deepest block that runs whenever the loop is entered. */
    Block certain;

    boolean mayStop;
    boolean calls;
    int size;

    Contents(Block latch) {
      certain = latch;
    }
  }

  private InvariantMotion(Context context) {
    this.context = context;
    dominators = context.dominators();
    aliases = new Aliases(context);
    firstTemporary = context.function().slotLimit();
  }

  public static void run(Context context) {
    List<Loop> loops = LoopForm.simpleLoops(context);
    if (loops.isEmpty() || Costs.returnsTwice(context.function())) {
      return;
    }
    InvariantMotion pass = new InvariantMotion(context);
    loops.forEach(pass::hoist);
    List<Block> preheaders = loops.stream().map(Loop::preheader).toList();
    List<Contents> contents = loops.stream().map(pass::survey).toList();
    for (int i = loops.size() - 1; i >= 0; i--) {
      pass.promoteAll(loops.get(i), preheaders.get(i), contents.get(i));
    }
    if (context.function().slotLimit() > pass.firstTemporary) {
      Promotion.run(context);
    }
  }

  private Contents survey(Loop loop) {
    Contents contents = new Contents(loop.latch());
    for (Block block : loop.blocks()) {
      if (loop.exitsFrom(block)) {
        contents.exiting.add(block);
        contents.certain = dominators.commonDominator(contents.certain, block);
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Opcode opcode = at.opcode();
        contents.size++;
        if (opcode.hasEffect() && (!opcode.isTerminator() || opcode == Opcode.ASM_GOTO)) {
          contents.writers.add(at);
          contents.accesses.add(at);
        } else if (opcode == Opcode.LOAD) {
          contents.accesses.add(at);
        }
        contents.calls |= opcode == Opcode.CALL && !at.builtinName().startsWith("sqrt");
        contents.mayStop |= mayStop(at);
      }
    }
    return contents;
  }

  private boolean mayStop(Instruction at) {
    return at.opcode() == Opcode.CALL
        ? !aliases.effects(at).returns()
        : at.opcode() == Opcode.ASM || at.opcode().isAtomic() || at.has(Instruction.VOLATILE);
  }

  private void hoist(Loop loop) {
    Contents contents = survey(loop);
    Instruction end = loop.preheader().terminator();
    boolean open = contents.size <= LARGEST_OPEN_LOOP && !contents.calls && !context.favorsSize();
    boolean stopped = false;
    for (Block block : loop.blocks()) {
      if (context.loops().of(block) != loop
          || !(open || dominators.dominates(block, loop.latch()))) {
        continue;
      }
      stopped |= block != loop.header() && contents.mayStop;
      for (Instruction at = block.first(); at != null; ) {
        Instruction next = at.next();
        boolean certain = !stopped && dominators.dominates(block, contents.certain);
        if (hasInvariantOperands(at, loop) && canHoist(at, certain, contents)) {
          at.moveBefore(end);
        } else {
          stopped |= mayStop(at);
        }
        at = next;
      }
    }
  }

  private static boolean hasInvariantOperands(Instruction at, Loop loop) {
    for (int i = 0; i < at.operandCount(); i++) {
      if (!loop.isInvariant(at.operand(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean canHoist(Instruction at, boolean certain, Contents contents) {
    if (at.opcode().isPure()) {
      return (certain || Costs.canSpeculate(at))
          && !(context.settings().has(Flag.ROUNDING_MATH) && contents.calls);
    }
    if (at.opcode() == Opcode.CALL) {
      Effects effects = aliases.effects(at);
      boolean undisturbed =
          !effects.reads()
              || contents.writers.stream()
                  .allMatch(
                      writer ->
                          writer.opcode() == Opcode.CALL
                              && aliases.effects(writer).writesNothing());
      return certain
          && effects.isRemovable()
          && undisturbed
          && at.signature().results().size() == 1;
    }
    if (at.opcode() != Opcode.LOAD
        || at.has(Instruction.VOLATILE)
        || contents.writers.size() > MOST_WRITERS) {
      return false;
    }
    Access access = aliases.access(at);
    if (!certain && !Aliases.isAlwaysValid(access)) {
      return false;
    }
    for (Instruction writer : contents.writers) {
      if (aliases.mayWrite(writer, access)) {
        return false;
      }
    }
    return true;
  }

  private void promoteAll(Loop loop, Block preheader, Contents contents) {
    if (contents.accesses.size() > MOST_ACCESSES
        || contents.exiting.isEmpty()
        || !contents.exiting.stream()
            .allMatch(block -> block.terminator().opcode() == Opcode.BRANCH)) {
      return;
    }
    int room = context.capabilities().registers() / 2;
    for (Instruction store : contents.writers) {
      boolean temporary =
          store.opcode() == Opcode.STORE
              && store.operand(0) instanceof Slot slot
              && slot.id() >= firstTemporary;
      if (room > 0
          && store.opcode() == Opcode.STORE
          && !temporary
          && loop.isInvariant(store.operand(0))
          && promote(loop, preheader, contents, store)) {
        room--;
      }
    }
  }

  private boolean promote(Loop loop, Block preheader, Contents contents, Instruction model) {
    Access access = aliases.access(model);
    List<Instruction> members = new ArrayList<>();
    AliasTag tag = model.tag();
    for (Instruction at : contents.accesses) {
      boolean plain =
          (at.opcode() == Opcode.LOAD || at.opcode() == Opcode.STORE)
              && !at.has(Instruction.VOLATILE);
      if (plain
          && at.operand(0) == model.operand(0)
          && at.immediate() == model.immediate()
          && at.width() == model.width()) {
        members.add(at);
        tag = tag.merge(at.tag());
      } else if (aliases.mayWrite(at, access)
          || aliases.mayRead(at, access)
          || (at.has(Instruction.VOLATILE) && aliases.isShared(access))) {
        return false;
      }
    }
    boolean certain =
        !contents.mayStop
            && members.stream().anyMatch(at -> dominators.dominates(at.block(), contents.certain));
    if (!tag.equals(model.tag()) || !(certain || Aliases.isAlwaysValid(access))) {
      return false;
    }
    // A store must not appear on a path that had none: another thread may own the memory then.
    List<Block> unsure =
        contents.exiting.stream()
            .filter(
                exit ->
                    aliases.isShared(access)
                        && members.stream()
                            .noneMatch(
                                at ->
                                    at.opcode() == Opcode.STORE
                                        && dominators.dominates(at.block(), exit)))
            .toList();
    if (!unsure.isEmpty() && (contents.exiting.size() > 2 || context.favorsSize())) {
      return false;
    }
    context.optimized(model, "memory is kept in a register throughout the loop");
    rewrite(loop, preheader, contents, members, unsure);
    access.hideFromDebugger();
    return true;
  }

  private void rewrite(
      Loop loop,
      Block preheader,
      Contents contents,
      List<Instruction> members,
      List<Block> unsure) {
    Instruction model = members.getFirst();
    Value address = model.operand(0);
    long offset = model.immediate();
    Mode width = model.width();
    AliasTag tag = model.tag();
    Slot value = temporary(width);
    Slot written = temporary(Mode.I32);
    Builder builder = context.before(preheader.terminator());
    builder.store(width, value, 0, builder.load(width, address, offset, tag, 0));
    builder.store(Mode.I32, written, 0, Constant.FALSE);
    for (Instruction at : members) {
      at.setOperand(0, value);
      at.setImmediate(0);
      if (at.opcode() == Opcode.STORE) {
        context.before(at).store(Mode.I32, written, 0, Constant.TRUE);
      }
    }
    for (Block block : contents.exiting) {
      int index = loop.contains(block.successor(0)) ? 1 : 0;
      Block exit = context.function().splitEdge(block, index);
      if (unsure.contains(block)) {
        Block onward = context.function().splitEdge(exit, 0);
        Block test = exit;
        exit = context.function().newBlock();
        Instruction branch = test.terminator();
        branch.become(
            Opcode.BRANCH, context.before(branch).load(Mode.I32, written, 0), Constant.FALSE);
        test.addSuccessor(exit);
        builder.moveTo(exit);
        builder.jump(onward);
      }
      context
          .before(exit.terminator())
          .store(width, address, offset, builder.load(width, value, 0), tag, 0);
    }
  }

  private Slot temporary(Mode width) {
    return context.function().newSlot("", width.size(), width.size(), context.function().scope());
  }
}
