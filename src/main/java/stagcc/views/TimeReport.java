package stagcc.views;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import stagcc.back.RtlObserver;
import stagcc.back.RtlPass;
import stagcc.ir.generic.TranslationUnit;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.rtl.RtlFunction;
import stagcc.middle.Pass;
import stagcc.middle.PassObserver;

/** {@code -ftime-report}. Watched passes run on one thread, so the times add up. */
public final class TimeReport implements View, PassObserver, RtlObserver {
  private static final double NANOS_PER_MILLISECOND = 1e6;

  private final Map<String, Long> times = new LinkedHashMap<>();
  private final long start = System.nanoTime();
  private long mark = start;

  @Override
  public void generic(TranslationUnit unit) {
    lap("preprocess, parse, analyze");
  }

  @Override
  public void gimple(GimpleUnit unit) {
    lap("gimplify");
  }

  @Override
  public PassObserver optimizing() {
    return this;
  }

  @Override
  public void afterFunction(Pass pass, GimpleFunction function, long nanoseconds) {
    times.merge(pass.family() + "-" + pass.name(), nanoseconds, Long::sum);
  }

  @Override
  public void afterUnit(Pass pass, GimpleUnit unit, long nanoseconds) {
    times.merge(pass.family() + "-" + pass.name(), nanoseconds, Long::sum);
  }

  @Override
  public RtlObserver generating() {
    return this;
  }

  @Override
  public void before(RtlPass pass, RtlFunction function) {
    mark = System.nanoTime();
  }

  @Override
  public void after(RtlPass pass, RtlFunction function, Dump dump) {
    lap("rtl-" + pass.passName());
  }

  @Override
  public void write(Sink sink) {
    long total = System.nanoTime() - start;
    times.put(
        "assemble, and the rest", total - times.values().stream().mapToLong(Long::longValue).sum());
    times.put("TOTAL", total);
    StringBuilder report = new StringBuilder("%-30s %10s%n".formatted("Time variable", "wall, ms"));
    times.forEach(
        (name, time) ->
            report.append(
                String.format(
                    Locale.ROOT,
                    " %-28s: %10.1f (%3d%%)%n",
                    name,
                    time / NANOS_PER_MILLISECOND,
                    100 * time / total)));
    sink.add(STANDARD_ERROR, report.toString());
  }

  private void lap(String stage) {
    long now = System.nanoTime();
    times.merge(stage, now - mark, Long::sum);
    mark = now;
  }
}
