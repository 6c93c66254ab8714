package stagcc.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import stagcc.assembler.Assembler;
import stagcc.back.BackEnd;
import stagcc.ir.asm.Listing;
import stagcc.ir.asm.Printer;
import stagcc.ir.asm.Section;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.middle.Optimizer;
import stagcc.middle.Pass;
import stagcc.middle.lower.UnwantedCalls;
import stagcc.middle.lto.LinkTime;
import stagcc.settings.Settings;
import stagcc.source.Diagnostics;
import stagcc.views.View;

/** Takes GIMPLE through the optimizer, the back end and the assembler. */
final class Lowering {
  private final GimpleUnit unit;
  private final Settings settings;
  private final Job job;
  private final Diagnostics diagnostics;
  private final View view;

  /** What follows the code in the object. It defines no label, so any scope does for it. */
  private final Listing appendix = new Listing(0);

  Lowering(GimpleUnit unit, Settings settings, Job job, Diagnostics diagnostics, View view) {
    this.unit = unit;
    this.settings = settings;
    this.job = job;
    this.diagnostics = diagnostics;
    this.view = view;
  }

  /** Puts the unit, as it is before any pass, into the object beside its machine code. */
  void keepForLinkTime() {
    if (!settings.fixedRegisters().isEmpty()) {
      return; // Its code must not be mixed with code that uses those registers.
    }
    appendix.enter(Section.of(Section.Kind.LTO));
    appendix.bytes(LinkTime.store(unit, settings, diagnostics.sources()));
  }

  void optimize() {
    view.gimple(unit);
    Pass only = job.request().views.onlyPass();
    if (only != null) {
      Optimizer.runAlone(only, unit, settings, diagnostics, view.optimizing());
    } else {
      Optimizer.run(unit, settings, diagnostics, job.workers(), view.optimizing());
    }
    UnwantedCalls.report(unit, diagnostics);
    Compilation.stopOnErrors(diagnostics);
  }

  byte[] text() {
    return new Printer(settings.target()).print(listings());
  }

  byte[] object() {
    Assembler assembler = assembler();
    return assembler.finish(
        view == View.NONE
            ? generate(assembler::encode)
            : job.workers().map(listings(), assembler::encode),
        () -> job.textOptions(false, diagnostics));
  }

  private List<Listing> listings() {
    List<Listing> listings = generate(listing -> listing);
    view.assembled(() -> assembler().trace(listings));
    return listings;
  }

  /**
   * Each function goes to {@code consumer} on the thread that compiled it, and need not be kept.
   */
  private <T> List<T> generate(Function<Listing, T> consumer) {
    List<T> results =
        new ArrayList<>(
            BackEnd.compile(
                unit, settings, diagnostics, job.workers(), view.generating(), consumer));
    if (!appendix.items().isEmpty()) {
      results.add(consumer.apply(appendix));
    }
    Compilation.stopOnErrors(diagnostics);
    return results;
  }

  private Assembler assembler() {
    return new Assembler(settings.target(), diagnostics, job.invocation());
  }
}
