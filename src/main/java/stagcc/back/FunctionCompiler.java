package stagcc.back;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.back.debug.DebugInformation;
import stagcc.back.emit.Annotator;
import stagcc.back.emit.Commentary;
import stagcc.back.emit.DataEmitter;
import stagcc.back.emit.FunctionEmitter;
import stagcc.back.expand.Expander;
import stagcc.back.expand.Symbols;
import stagcc.back.flow.BlockLayout;
import stagcc.back.flow.ConstantHoisting;
import stagcc.back.flow.CrossJumping;
import stagcc.back.flow.JumpCleanup;
import stagcc.back.flow.JumpDuplication;
import stagcc.back.flow.Profile;
import stagcc.back.flow.ShrinkWrapping;
import stagcc.back.flow.Speculation;
import stagcc.back.machine.BackMessage;
import stagcc.back.machine.Frame;
import stagcc.back.machine.Machine;
import stagcc.back.regalloc.AllocationChecker;
import stagcc.back.regalloc.RegisterAllocator;
import stagcc.back.regalloc.RegisterFile;
import stagcc.back.select.CompareElimination;
import stagcc.back.select.CopyElimination;
import stagcc.back.select.Peepholes;
import stagcc.back.select.Recognizer;
import stagcc.back.select.Selector;
import stagcc.ir.asm.Listing;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.RtlPrinter;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.source.Diagnostics;
import stagcc.source.InternalCompilerError;

/** Takes one function through the passes. */
final class FunctionCompiler {
  /** What all functions of a unit share. */
  record Shared(
      Machine machine,
      Symbols symbols,
      DataEmitter data,
      @Nullable DebugInformation debug,
      Diagnostics diagnostics,
      RtlObserver observer) {}

  private static final List<RtlPass> PASSES = List.of(RtlPass.values());

  /** A frame's offsets, and those within its slots, must fit 32 bits together. */
  private static final long MOST_FRAME_BYTES = Integer.MAX_VALUE - (1 << 25);

  private final GimpleFunction source;
  private final Shared shared;
  private final Machine machine;
  private final Settings settings;
  private final RtlFunction function;
  private final Recognizer recognizer;
  private @Nullable Frame frame;

  FunctionCompiler(GimpleFunction source, Shared shared) {
    this.source = source;
    this.shared = shared;
    machine = shared.machine;
    settings = machine.settings;
    function = new RtlFunction(source.name(), new Listing(shared.symbols.scope(source.symbol())));
    recognizer = new Recognizer(machine);
  }

  Listing compile() {
    for (RtlPass pass : PASSES) {
      if (pass.isEnabled(settings)) {
        shared.observer.before(pass, function);
        try {
          run(pass);
        } catch (RuntimeException failure) {
          throw InternalCompilerError.during(pass.passName(), function.name, failure);
        }
        if (shared.observer != RtlObserver.NONE) {
          shared.observer.after(pass, function, lines -> dump(pass, lines));
        }
      }
    }
    return function.listing;
  }

  private void run(RtlPass pass) {
    switch (pass) {
      case EXPAND -> Expander.expand(source, function, machine, shared.symbols, shared.diagnostics);
      case COMBINE -> Selector.select(function, machine, recognizer, !pass.isDisabled(settings));
      case PROFILE -> Profile.estimate(function);
      case LOOP_INVARIANT -> ConstantHoisting.hoist(function, recognizer);
      case SPLIT_FOR_FRAME -> ShrinkWrapping.separate(function, machine, recognizer);
      case ALLOCATE -> allocate();
      case JUMP -> JumpCleanup.clean(function, recognizer);
      case COPIES -> CopyElimination.eliminate(function, machine, recognizer);
      case PEEPHOLE -> Peepholes.apply(function, machine, recognizer);
      case SPECULATE -> Speculation.speculate(function, machine, recognizer);
      case FRAME -> layOutFrame();
      case CROSS_JUMP -> CrossJumping.share(function, machine, requireNonNull(frame), recognizer);
      case DUPLICATE -> JumpDuplication.duplicate(function, requireNonNull(frame));
      case LAYOUT -> BlockLayout.arrange(function, machine);
      case COMPARISONS -> CompareElimination.eliminate(function);
      case FINAL -> emit();
    }
  }

  private void allocate() {
    if (settings.has(Flag.VERBOSE_ASM)) {
      Commentary.nameVariables(function);
    }
    RegisterFile registers = machine.registers(function);
    AllocationChecker checker =
        settings.has(Flag.CHECKING) ? new AllocationChecker(function, registers) : null;
    try {
      RegisterAllocator.allocate(function, registers, recognizer, settings.level());
    } catch (RegisterAllocator.OutOfRegisters failure) {
      throw shared.diagnostics.stop(BackMessage.ASM_OUT_OF_REGISTERS, failure.location);
    }
    if (checker != null) {
      checker.check();
    }
  }

  private void layOutFrame() {
    frame = machine.frame(function);
    if (frame.size() > MOST_FRAME_BYTES) {
      throw shared.diagnostics.stop(
          BackMessage.FRAME_TOO_LARGE, source.symbol().location(), function.name);
    }
    // The prologue of a large frame needs registers and flags that are free only at the entry.
    if (RtlPass.SPLIT_FOR_FRAME.isEnabled(settings)
        && !frame.isEmpty()
        && frame.size() < Frame.PAGE) {
      ShrinkWrapping.placePrologue(function, machine, recognizer);
    }
  }

  private void emit() {
    List<Annotator> annotators = new ArrayList<>();
    if (shared.debug != null) {
      annotators.add(shared.debug.recorder(source, function));
    }
    if (settings.has(Flag.VERBOSE_ASM)) {
      annotators.add(new Commentary(function, shared.diagnostics.sources()));
    }
    new FunctionEmitter(
            function,
            source.symbol(),
            machine,
            requireNonNull(frame),
            recognizer,
            annotators,
            shared.diagnostics)
        .emit(shared.data);
  }

  private void dump(RtlPass pass, RtlPrinter.Lines lines) {
    boolean selected = pass.compareTo(RtlPass.COMBINE) >= 0;
    RtlPrinter.print(
        function,
        machine.registerNames::get,
        selected ? insn -> insn.form.name : Selector.patternNames(function, machine, recognizer),
        lines);
  }
}
