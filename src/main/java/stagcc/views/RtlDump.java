package stagcc.views;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import stagcc.back.RtlObserver;
import stagcc.back.RtlPass;
import stagcc.ir.rtl.RtlFunction;
import stagcc.source.SourceMap;

/** {@code -fdump-rtl-PASS}: RTL after each of the chosen passes. */
public final class RtlDump implements View, RtlObserver {
  private static final int FIRST_NUMBER = 200;

  private final DumpOptions dump;
  private final Predicate<RtlPass> chosen;
  private final SourceMap sources;
  private final Map<RtlPass, StringBuilder> texts = new EnumMap<>(RtlPass.class);
  private final Map<RtlPass, List<FlowGraph>> graphs = new EnumMap<>(RtlPass.class);

  public RtlDump(DumpOptions dump, Predicate<RtlPass> chosen, SourceMap sources) {
    this.dump = dump;
    this.chosen = chosen;
    this.sources = sources;
  }

  @Override
  public RtlObserver generating() {
    return this;
  }

  @Override
  public void after(RtlPass pass, RtlFunction function, Dump printer) {
    if (!chosen.test(pass)) {
      return;
    }
    StringBuilder text = texts.computeIfAbsent(pass, _ -> new StringBuilder());
    printer.print(
        (line, location) -> {
          boolean numbered = dump.lineNumbers() && location != SourceMap.NOWHERE;
          text.append(numbered ? "[" + sources.position(location) + "] " : "")
              .append(line)
              .append('\n');
        });
    if (dump.graph()) {
      graphs.computeIfAbsent(pass, _ -> new ArrayList<>()).add(FlowGraph.of(function, printer));
    }
  }

  @Override
  public void write(Sink sink) {
    texts.forEach(
        (pass, text) ->
            dump.write(
                sink,
                FIRST_NUMBER + pass.ordinal(),
                "rtl",
                pass.passName(),
                text.toString(),
                () -> FlowGraph.dot(graphs.getOrDefault(pass, List.of()))));
  }
}
