package stagcc.back.emit;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import stagcc.back.machine.Frame;
import stagcc.back.machine.Machine;
import stagcc.back.machine.Syntax;
import stagcc.back.md.Pattern;
import stagcc.back.regalloc.Moves;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Listing;
import stagcc.ir.asm.Section;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.JumpTable;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.SymbolRef;
import stagcc.settings.Flag;
import stagcc.settings.Level;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;

/** Writes a function whose blocks are in their final order. */
public final class FunctionEmitter {
  /** What unwinders have last been told. */
  private enum Told {
    NO_FRAME,
    FRAME,
    FRAME_JUST_LEFT
  }

  private final RtlFunction function;
  private final Symbol symbol;
  private final Machine machine;
  private final Frame frame;
  private final Listing listing;
  private final List<Annotator> annotators;
  private final TemplateEmitter templates;
  private final AsmEmitter assembly;
  private final Moves moves;
  private final SourceMap sources;
  private Told told = Told.NO_FRAME;

  /** The last place in a file that has had code so far. */
  private int furthest;

  public FunctionEmitter(
      RtlFunction function,
      Symbol symbol,
      Machine machine,
      Frame frame,
      Moves moves,
      List<Annotator> annotators,
      Diagnostics diagnostics) {
    this.function = function;
    this.symbol = symbol;
    this.machine = machine;
    this.frame = frame;
    this.moves = moves;
    this.annotators = annotators;
    listing = function.listing;
    sources = diagnostics.sources();
    furthest = symbol.location();
    Syntax syntax = machine.syntax(frame);
    templates = new TemplateEmitter(function, syntax);
    assembly = new AsmEmitter(function, machine, syntax, diagnostics);
  }

  public void emit(DataEmitter data) {
    Section section = data.sectionOf(symbol);
    listing.enter(section);
    boolean fast = machine.settings.level().atLeast(Level.O2) && !symbol.has(Symbol.Attribute.COLD);
    int alignment =
        Math.max(symbol.alignment(), fast ? machine.functionAlignment() : machine.codeAlignment());
    if (alignment > 1) {
      listing.align(alignment);
    }
    stagcc.ir.asm.Symbol name = data.declare(symbol, listing);
    listing.define(name);
    function.strayLabels.forEach(listing::define);
    listing.at(symbol.location());
    annotators.forEach(Annotator::begin);
    note(Item.FrameOperation.STARTPROC);
    labelTargets();
    for (BasicBlock block : function.blocks) {
      emit(block);
    }
    annotators.forEach(Annotator::end);
    note(Item.FrameOperation.ENDPROC);
    listing.end(name);
    function.tables.forEach(table -> emit(table, section));
    function.constants.forEach(this::emit);
  }

  /** A forward jump labels its target in time; any other target needs its label beforehand. */
  private void labelTargets() {
    // The copies of an indirect jump share one list.
    Set<List<BasicBlock>> seen = Collections.newSetFromMap(new IdentityHashMap<>(2));
    for (BasicBlock block : function.blocks) {
      boolean indirect = block.terminator().code() == Code.INDIRECT_JUMP;
      if (indirect && !seen.add(block.successors)) {
        continue;
      }
      for (int i = 0; i < block.successors.size(); i++) {
        if (indirect || block.successors.get(i).index <= block.index) {
          function.label(block.successors.get(i));
        }
      }
    }
  }

  private void emit(BasicBlock block) {
    if (block.alignment > 0) {
      listing.align(block.alignment, block.mostPadding);
    }
    if (block.label != null) {
      listing.define(block.label);
    }
    for (int i = 0; i < annotators.size(); i++) {
      annotators.get(i).beforeBlock(block);
    }
    boolean hadFrame = !block.predecessors.isEmpty() && block.predecessors.getFirst().hasFrame;
    tell(block.predecessors.isEmpty() && block.index > 0 ? block.hasFrame : hadFrame);
    if (block.hasFrame && !hadFrame && told == Told.NO_FRAME) {
      frame.prologue();
      told = Told.FRAME;
    }
    for (int i = 0; i < block.insns.size(); i++) {
      Insn insn = block.insns.get(i);
      if (insn.form.code == Code.UNDEFINED
          || (insn.form.code == Code.JUMP
              && isNext(block, block.successors.getFirst())
              && !isOwnLine(insn, block))) {
        continue;
      }
      furthest = Math.max(furthest, insn.location);
      listing.at(insn.location);
      for (int a = 0; a < annotators.size(); a++) {
        annotators.get(a).before(insn);
      }
      emit(insn, block);
    }
  }

  /**
   * Without optimization, a debugger can stop at a {@code break} or a {@code goto} that goes
   * nowhere.
   */
  private boolean isOwnLine(Insn jump, BasicBlock block) {
    // A jump that the program did not write has the location of some statement before it.
    int before =
        block.insns.size() > 1 ? block.insns.get(block.insns.size() - 2).location : furthest;
    return !machine.settings.level().optimizes()
        && before > SourceMap.NOWHERE
        && jump.location > before
        && sources.position(jump.location).line() > sources.position(before).line();
  }

  private void emit(Insn insn, BasicBlock block) {
    switch (insn.form.code) {
      case ASM -> {
        assembly.emit(insn, block);
        if (insn == block.terminator()) {
          jumpUnlessNext(block, block.successors.getFirst(), insn);
        }
      }
      case BRANCH -> branch(insn, block);
      case JUMP -> templates.emit(insn, insn.operator, block.successors.getFirst(), null);
      case RETURN, SIBLING_CALL -> leave(insn, block);
      case UNREACHABLE -> {
        // An address that was taken, or that a call pushed, must lie within the function.
        boolean empty = block.insns.size() == 1;
        if (block == function.blocks.getLast() && (empty || machine.settings.target().isApple())) {
          templates.emit(insn);
        }
      }
      default -> templates.emit(insn);
    }
  }

  private void branch(Insn insn, BasicBlock block) {
    BasicBlock taken = block.successors.get(0);
    BasicBlock untaken = block.successors.get(1);
    Code reversed = Code.of(insn.operator.condition().negated(insn.operands[0].mode));
    boolean reverse =
        (isNext(block, taken)
                || (!isNext(block, untaken) && block.probability(1) > block.probability(0)))
            && ((Pattern.Selected) insn.form).pattern.operators.contains(reversed);
    templates.emit(
        insn,
        reverse ? reversed : insn.operator,
        reverse ? untaken : taken,
        reverse ? taken : untaken);
    jumpUnlessNext(block, reverse ? taken : untaken, insn);
  }

  private void jumpUnlessNext(BasicBlock block, BasicBlock target, Insn place) {
    if (!isNext(block, target)) {
      templates.emit(moves.jump(place), Code.JUMP, target, null);
    }
  }

  private static boolean isNext(BasicBlock block, BasicBlock target) {
    return target.index == block.index + 1;
  }

  private void leave(Insn insn, BasicBlock block) {
    if (block.hasFrame && !frame.isEmpty()) {
      if (block != function.blocks.getLast()) {
        note(Item.FrameOperation.REMEMBER_STATE);
      }
      frame.epilogue(insn.code() == Code.RETURN);
      told = Told.FRAME_JUST_LEFT;
    }
    templates.emit(insn);
  }

  /** Brings the unwind information up to date, at the start of a block. */
  private void tell(boolean hasFrame) {
    if (told == Told.FRAME_JUST_LEFT) {
      note(Item.FrameOperation.RESTORE_STATE);
      told = Told.FRAME;
    }
    if (hasFrame != (told == Told.FRAME) && !frame.isEmpty()) {
      frame.describe(hasFrame);
    }
    told = hasFrame ? Told.FRAME : Told.NO_FRAME;
  }

  private void note(Item.FrameOperation operation) {
    if (frame.isDescribed) {
      listing.frame(operation);
    }
  }

  private void emit(JumpTable table, Section code) {
    // Mach-O's tables stay within their function, where the assembler can work out the distances.
    Section distances =
        machine.settings.target().isApple() ? code : section(Section.Kind.READ_ONLY);
    listing.enter(table.relative() ? distances : section(Section.Kind.RELOCATED_READ_ONLY));
    int size = table.relative() ? Integer.BYTES : Long.BYTES;
    listing.align(size);
    listing.define(table.label());
    for (int entry : table.entries()) {
      Label target = function.label(table.successors().get(entry));
      listing.value(
          size,
          table.relative() ? Expression.difference(target, table.label()) : target.reference());
    }
  }

  /** A table refers to its function, so the two must be able to go together. */
  private Section section(Section.Kind kind) {
    return machine.settings.has(Flag.FUNCTION_SECTIONS)
        ? Section.suffixed(kind, function.name)
        : Section.of(kind);
  }

  private void emit(Const constant, SymbolRef address) {
    int size = constant.mode.size();
    listing.enter(
        Section.of(
            size == Integer.BYTES
                ? Section.Kind.LITERALS_4
                : size == Long.BYTES ? Section.Kind.LITERALS_8 : Section.Kind.LITERALS_16));
    listing.align(size);
    listing.define(address.symbol);
    listing.value(Math.min(size, Long.BYTES), constant.value);
    if (size > Long.BYTES) {
      listing.value(Long.BYTES, constant.high);
    }
  }
}
