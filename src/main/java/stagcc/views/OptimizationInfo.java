package stagcc.views;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BiPredicate;
import stagcc.middle.Pass;
import stagcc.middle.PassObserver;
import stagcc.middle.analysis.Remark;
import stagcc.source.SourceMap;

/** {@code -fopt-info}: what the passes say that they did, or could not do. */
public final class OptimizationInfo implements View, PassObserver {
  private final SourceMap sources;
  private final String file;
  private final BiPredicate<Pass, Remark> wanted;
  private final Set<String> lines = new LinkedHashSet<>();

  public OptimizationInfo(SourceMap sources, String file, BiPredicate<Pass, Remark> wanted) {
    this.sources = sources;
    this.file = file;
    this.wanted = wanted;
  }

  static String line(Remark remark, SourceMap sources) {
    return sources.position(remark.location())
        + (remark.missed() ? ": missed: " : ": optimized: ")
        + remark.text()
        + "\n";
  }

  @Override
  public PassObserver optimizing() {
    return this;
  }

  @Override
  public void remark(Pass pass, Remark remark) {
    if (wanted.test(pass, remark)) {
      lines.add(line(remark, sources));
    }
  }

  @Override
  public void write(Sink sink) {
    sink.add(file, String.join("", lines));
  }
}
