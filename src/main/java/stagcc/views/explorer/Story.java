package stagcc.views.explorer;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.views.FlowGraph;
import stagcc.views.FlowGraph.Line;

/** All that happened to one function. */
final class Story {
  /** The function after a pass; null if the pass changed nothing. */
  record Step(int pass, @Nullable FlowGraph graph) {}

  final String name;
  final int start;
  final int end;
  final List<Line> tokens = new ArrayList<>();
  final List<Line> parse = new ArrayList<>();
  final List<Line> generic = new ArrayList<>();
  final List<Step> gimple = new ArrayList<>();
  final List<Step> rtl = new ArrayList<>();
  final List<Line> assembly = new ArrayList<>();

  Story(String name, int start, int end) {
    this.name = name;
    this.start = start;
    this.end = end;
  }

  static void addStep(List<Step> steps, int pass, FlowGraph graph) {
    FlowGraph previous =
        steps.reversed().stream()
            .map(Step::graph)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    steps.add(new Step(pass, graph.equals(previous) ? null : graph));
  }
}
