package stagcc.middle;

import java.util.ArrayList;
import java.util.List;
import stagcc.host.Workers;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Verifier;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Program;
import stagcc.middle.analysis.Remark;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.source.Diagnostics;
import stagcc.source.InternalCompilerError;

/**
 * Runs the table of {@link Passes} over a unit. Each stretch of passes over functions is run on
 * many functions in parallel; whatever they would tell one another is published between such
 * stretches, in a fixed order, so that the result never depends on timing.
 */
public final class Optimizer {
  private final Program program;
  private final Workers workers;
  private final PassObserver observer;
  private final boolean observed;
  private final boolean checking;

  private Optimizer(Program program, Workers workers, PassObserver observer) {
    this.program = program;
    this.observer = observer;
    observed = observer != PassObserver.NONE;
    this.workers = observed ? Workers.SERIAL : workers;
    checking = program.settings().has(Flag.CHECKING);
  }

  /** Optimizes a unit in place, and leaves it as the back end needs it. */
  public static void run(
      GimpleUnit unit,
      Settings settings,
      Diagnostics diagnostics,
      Workers workers,
      PassObserver observer) {
    List<Pass> enabled = new ArrayList<>();
    for (Pass pass : Passes.ALL) {
      if (pass.isEnabled(settings)) {
        enabled.add(pass);
      }
    }
    new Optimizer(new Program(unit, settings, diagnostics), workers, observer).run(enabled);
  }

  /**
   * As {@link #run}, but of the passes that are not required, only {@code chosen} runs, at any
   * level.
   */
  public static void runAlone(
      Pass chosen,
      GimpleUnit unit,
      Settings settings,
      Diagnostics diagnostics,
      PassObserver observer) {
    List<Pass> enabled =
        Passes.ALL.stream()
            .filter(pass -> pass.equals(chosen) || (pass.required() && pass.isEnabled(settings)))
            .toList();
    new Optimizer(new Program(unit, settings, diagnostics), Workers.SERIAL, observer).run(enabled);
  }

  private void run(List<Pass> passes) {
    verifyAll("gimple");
    int start = 0;
    while (start < passes.size()) {
      Pass first = passes.get(start);
      int end = start + 1;
      if (first.work() instanceof Pass.OnUnit work) {
        runOnUnit(first, work);
      } else {
        while (end < passes.size() && !(passes.get(end).work() instanceof Pass.OnUnit)) {
          end++;
        }
        runStretch(passes.subList(start, end));
      }
      start = end;
    }
  }

  private void runStretch(List<Pass> passes) {
    boolean bottomUp = false;
    for (Pass pass : passes) {
      bottomUp |= pass.work() instanceof Pass.BottomUp;
    }
    if (bottomUp) {
      program.measure();
    }
    for (List<GimpleFunction> wave :
        bottomUp ? program.callGraph().waves() : List.of(program.unit().functions())) {
      runInParallel(passes, wave);
    }
    program.forgetCallGraph();
  }

  private void runOnUnit(Pass pass, Pass.OnUnit work) {
    long start = System.nanoTime();
    try {
      work.run(program);
    } catch (RuntimeException failure) {
      throw InternalCompilerError.during(pass.instanceName(), program.unit().name(), failure);
    }
    long time = System.nanoTime() - start;
    verifyAll(pass.instanceName());
    report(pass, program.remarks());
    observer.afterUnit(pass, program.unit(), time);
  }

  private void runInParallel(List<Pass> passes, List<GimpleFunction> functions) {
    workers.map(functions, function -> runOnFunction(passes, function)).forEach(Context::publish);
  }

  private Context runOnFunction(List<Pass> passes, GimpleFunction function) {
    Context context = new Context(program, function, observed);
    for (Pass pass : passes) {
      long start = observed ? System.nanoTime() : 0;
      try {
        (pass.work() instanceof Pass.BottomUp bottomUp
                ? bottomUp.work()
                : (Pass.OnFunction) pass.work())
            .run(context);
      } catch (RuntimeException failure) {
        throw InternalCompilerError.during(pass.instanceName(), function.name(), failure);
      }
      long time = observed ? System.nanoTime() - start : 0;
      if (checking) {
        verify(pass.instanceName(), function);
      }
      if (observed) {
        report(pass, context.remarks());
        observer.afterFunction(pass, function, time);
      }
    }
    return context;
  }

  private void report(Pass pass, List<Remark> remarks) {
    remarks.forEach(remark -> observer.remark(pass, remark));
    remarks.clear();
  }

  private void verifyAll(String pass) {
    if (checking) {
      program.unit().functions().forEach(function -> verify(pass, function));
    }
  }

  private static void verify(String pass, GimpleFunction function) {
    try {
      Verifier.verify(function);
    } catch (RuntimeException failure) {
      throw InternalCompilerError.during(pass, function.name(), failure);
    }
  }
}
