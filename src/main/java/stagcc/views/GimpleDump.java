package stagcc.views;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.text.GimplePrinter;
import stagcc.middle.Pass;
import stagcc.middle.PassObserver;
import stagcc.middle.analysis.Remark;
import stagcc.source.SourceMap;
import stagcc.target.Target;

/**
 * {@code -fdump-tree-PASS} and {@code -fdump-ipa-PASS}: GIMPLE after each run of the chosen passes.
 */
public final class GimpleDump implements View, PassObserver {
  /** The number of the dump that comes before any pass. */
  public static final int FIRST_NUMBER = 5;

  /** What one run of a pass has made so far. */
  private final class Stage {
    final String family;
    final String name;
    final GimplePrinter printer = new GimplePrinter(target, options);
    final StringBuilder remarks = new StringBuilder();
    final List<FlowGraph> graphs = new ArrayList<>();
    @Nullable String text;

    Stage(String family, String name) {
      this.family = family;
      this.name = name;
    }

    void add(GimpleFunction function) {
      printer.add(function);
      if (dump.graph()) {
        graphs.add(FlowGraph.of(function, printer));
      }
    }

    void addAll(GimpleUnit whole) {
      whole.functions().forEach(this::add);
      close(whole);
    }

    void close(GimpleUnit whole) {
      text = text != null ? text : remarks + printer.text(whole);
    }
  }

  private final DumpOptions dump;
  private final Predicate<Pass> chosen;
  private final boolean beforePasses;
  private final Target target;
  private final SourceMap sources;
  private final GimplePrinter.Options options;
  private final Map<Integer, Stage> stages = new TreeMap<>();
  private @Nullable GimpleUnit unit;

  public GimpleDump(
      DumpOptions dump,
      Predicate<Pass> chosen,
      boolean beforePasses,
      Target target,
      SourceMap sources) {
    this.dump = dump;
    this.chosen = chosen;
    this.beforePasses = beforePasses;
    this.target = target;
    this.sources = sources;
    options = new GimplePrinter.Options(dump.lineNumbers() ? sources : null, dump.details());
  }

  @Override
  public void gimple(GimpleUnit lowered) {
    unit = lowered;
    if (beforePasses) {
      stages.computeIfAbsent(FIRST_NUMBER, _ -> new Stage("tree", "gimple")).addAll(lowered);
    }
  }

  @Override
  public PassObserver optimizing() {
    return this;
  }

  @Override
  public void afterFunction(Pass pass, GimpleFunction function, long nanoseconds) {
    if (chosen.test(pass)) {
      stage(pass).add(function);
    }
  }

  /** Passes on functions come in runs between those on the unit, whose symbols they leave alone. */
  @Override
  public void afterUnit(Pass pass, GimpleUnit whole, long nanoseconds) {
    if (chosen.test(pass)) {
      stage(pass).addAll(whole);
    }
  }

  @Override
  public void remark(Pass pass, Remark remark) {
    if (dump.details() && chosen.test(pass)) {
      stage(pass).remarks.append(";; ").append(OptimizationInfo.line(remark, sources));
    }
  }

  @Override
  public void write(Sink sink) {
    stages.forEach(
        (number, stage) -> {
          stage.close(Objects.requireNonNull(unit));
          dump.write(
              sink,
              number,
              stage.family,
              stage.name,
              Objects.requireNonNull(stage.text),
              () -> FlowGraph.dot(stage.graphs));
        });
  }

  private Stage stage(Pass pass) {
    return stages.computeIfAbsent(
        pass.number(), _ -> new Stage(pass.family(), pass.instanceName()));
  }
}
