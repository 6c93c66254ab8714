package stagcc.back.debug;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.back.emit.Annotator;
import stagcc.back.machine.Machine;
import stagcc.back.md.Pattern;
import stagcc.back.regalloc.RegisterFile;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Listing;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Scope;
import stagcc.ir.gimple.Slot;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.ir.rtl.Whereabout;
import stagcc.source.Position;
import stagcc.source.SourceMap;

/**
 * Watches a function being emitted: adds the rows of the line table, and notes which code each
 * scope covers and where each variable is.
 *
 * <p>The allocator has said where variables are while they are alive. One stays there until its
 * place is overwritten, or until control can come from elsewhere.
 */
public final class FunctionRecorder implements Annotator {
  /** A variable is in a register or a slot during some code. */
  record Stay(Span span, Rtx place) {}

  private record Arrival(Label since, Rtx place) {}

  final GimpleFunction source;
  final Span extent;

  /** The scopes that have code, each after its parent. */
  final Map<Scope, List<Span>> scopes = new LinkedHashMap<>();

  final Map<Slot, List<Stay>> stays = new IdentityHashMap<>();
  final List<FrameSlot> slots;

  /** Indexed at the end, while the function is still in this thread's cache. */
  @Nullable Variables variables;

  private final Listing listing;
  private final SourceFiles files;
  private final Machine machine;
  private final boolean optimized;
  private final Map<Scope, Label> entered = new IdentityHashMap<>();
  private final Map<Slot, Arrival> present = new IdentityHashMap<>();
  private Scope scope;
  private int location;
  private int line;
  private String file = "";
  private boolean inPrologue = true;

  /** The instruction just emitted. */
  private @Nullable Insn last;

  /** A label for the current address, if one has been made. */
  private @Nullable Label here;

  FunctionRecorder(
      GimpleFunction source, RtlFunction function, SourceFiles files, Machine machine) {
    this.source = source;
    this.files = files;
    this.machine = machine;
    optimized = machine.settings.level().optimizes();
    listing = function.listing;
    slots = function.slots;
    scope = source.scope();
    extent = new Span(listing.newLabel(), listing.newLabel());
  }

  @Override
  public void begin() {
    listing.define(extent.start());
    row(source.symbol().location(), false);
  }

  @Override
  public void beforeBlock(BasicBlock block) {
    here = null;
    settleLast();
    if (block.label != null && !optimized) {
      // A debugger that steps stops only at the start of a row.
      location = SourceMap.NOWHERE;
      line = 0;
    }
    BasicBlock only = block.predecessors.size() == 1 ? block.predecessors.getFirst() : null;
    if (only == null
        || only.index != block.index - 1
        || block.label != null
        || only.hasFrame != block.hasFrame) {
      leaveAll();
    }
    if (only != null && only.hasFrame != block.hasFrame) {
      row(block.insns.getFirst().location, false);
    }
  }

  @Override
  public void before(Insn insn) {
    settleLast();
    // Without optimization, the prologue includes the stores of the parameters.
    boolean endsPrologue = inPrologue && (optimized || insn.location != source.symbol().location());
    inPrologue &= !endsPrologue;
    if (insn.location != location || endsPrologue) {
      row(insn.location, endsPrologue);
    }
    if (insn.scope != scope) {
      moveTo(insn.scope);
    }
    for (Whereabout note = insn.whereabouts; note != null; note = note.next()) {
      Arrival arrival = present.get(note.variable());
      if (arrival == null || !arrival.place.equals(note.place())) {
        leave(note.variable());
        present.put(note.variable(), new Arrival(here(), note.place()));
      }
    }
    // What has several steps may overwrite a place in any of them; a call does so in its callee.
    if (!present.isEmpty() && !isOneStep(insn)) {
      leaveOverwritten(insn);
    }
    last = insn;
    here = null;
  }

  @Override
  public void end() {
    listing.define(extent.end());
    here = extent.end();
    leaveAll();
    moveTo(source.scope());
    variables = new Variables(this, machine);
  }

  private static boolean isOneStep(Insn insn) {
    return insn.form.isPure
        && ((Pattern.Selected) insn.form).pattern.lines(insn.operator).size() == 1;
  }

  private void row(int next, boolean endsPrologue) {
    location = next;
    if (next == SourceMap.NOWHERE) {
      return;
    }
    Position position = files.position(next);
    if (endsPrologue || position.line() != line || !position.file().equals(file)) {
      line = position.line();
      file = position.file();
      listing.line(files.number(file), line, position.column(), true, endsPrologue);
    }
  }

  private void moveTo(Scope next) {
    Scope common = scope.commonAncestor(next);
    for (Scope left = scope; left != common; left = requireNonNull(left.parent())) {
      requireNonNull(scopes.get(left)).add(new Span(requireNonNull(entered.remove(left)), here()));
    }
    enter(next, common);
    scope = next;
  }

  private void enter(Scope inner, Scope outer) {
    if (inner != outer) {
      enter(requireNonNull(inner.parent()), outer);
      scopes.computeIfAbsent(inner, _ -> new ArrayList<>(1));
      entered.put(inner, here());
    }
  }

  private void settleLast() {
    if (last != null && !present.isEmpty()) {
      leaveOverwritten(last);
    }
    last = null;
  }

  private void leaveOverwritten(Insn insn) {
    boolean leavesFrame = insn.code() == Code.RETURN || insn.code() == Code.SIBLING_CALL;
    long written = insn.writes();
    for (Slot variable : List.copyOf(present.keySet())) {
      Rtx place = requireNonNull(present.get(variable)).place;
      if (leavesFrame
          || (place instanceof Reg register
              ? RegisterFile.contains(written, register.number)
              : stores(insn, place))) {
        leave(variable);
      }
    }
  }

  private static boolean stores(Insn insn, Rtx slot) {
    for (int i = 0; i < insn.operands.length; i++) {
      Address address = insn.operands[i].address();
      // A store's destination has the role of a use, for the sake of its address.
      if (address != null
          && address.base == slot
          && (i == 0 || insn.form.roles[i].writes() || insn.code() == Code.PARALLEL)) {
        return true;
      }
    }
    return false;
  }

  private void leaveAll() {
    if (!present.isEmpty()) {
      List.copyOf(present.keySet()).forEach(this::leave);
    }
  }

  private void leave(Slot variable) {
    Arrival arrival = present.remove(variable);
    if (arrival == null || arrival.since.equals(here)) {
      return;
    }
    List<Stay> earlier = stays.computeIfAbsent(variable, _ -> new ArrayList<>());
    boolean continues =
        !earlier.isEmpty()
            && earlier.getLast().span.end().equals(arrival.since)
            && earlier.getLast().place.equals(arrival.place);
    earlier.add(
        new Stay(
            new Span(continues ? earlier.removeLast().span.start() : arrival.since, here()),
            arrival.place));
  }

  private Label here() {
    if (here == null) {
      here = listing.newLabel();
      listing.define(here);
    }
    return here;
  }
}
