package stagcc.views;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import stagcc.back.RtlObserver;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.text.GimplePrinter;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.RtlFunction;

/** A function's blocks and edges, as text, for drawing. */
public record FlowGraph(String function, List<Node> nodes) {
  /** A line of an IR, with the location of the source that it came from. */
  public record Line(String text, int location) {}

  /** A block; its successors are indices of nodes. */
  public record Node(List<Line> lines, List<Integer> successors) {}

  public static FlowGraph of(GimpleFunction function, GimplePrinter printer) {
    int[] index = new int[function.blockLimit()];
    List<Block> blocks = function.blocks();
    for (int i = 0; i < blocks.size(); i++) {
      index[blocks.get(i).id()] = i;
    }
    List<Node> nodes = new ArrayList<>();
    for (Block block : blocks) {
      nodes.add(
          new Node(
              printer.lines(function, block).stream()
                  .map(line -> new Line(line.text(), line.location()))
                  .toList(),
              IntStream.range(0, block.successorCount())
                  .mapToObj(i -> index[block.successor(i).id()])
                  .toList()));
    }
    return new FlowGraph(function.name(), nodes);
  }

  public static FlowGraph of(RtlFunction function, RtlObserver.Dump printer) {
    List<Node> nodes = new ArrayList<>();
    Map<BasicBlock, Integer> index = new IdentityHashMap<>();
    function.blocks.forEach(block -> index.put(block, index.size()));
    printer.print(
        (text, location) -> {
          if (text.startsWith(";; basic block")) {
            List<BasicBlock> successors = function.blocks.get(nodes.size()).successors;
            nodes.add(new Node(new ArrayList<>(), successors.stream().map(index::get).toList()));
          }
          if (!nodes.isEmpty() && !text.isEmpty()) {
            nodes.getLast().lines.add(new Line(text, location));
          }
        });
    return new FlowGraph(function.name, nodes);
  }

  /** The graphs in Graphviz's language, a cluster for each. */
  static String dot(List<FlowGraph> graphs) {
    StringBuilder dot = new StringBuilder("digraph {\n  node [shape=box, fontname=monospace];\n");
    for (int g = 0; g < graphs.size(); g++) {
      FlowGraph graph = graphs.get(g);
      dot.append("  subgraph cluster_")
          .append(g)
          .append(" {\n    label=\"")
          .append(escape(graph.function))
          .append("\";\n");
      for (int n = 0; n < graph.nodes.size(); n++) {
        Node node = graph.nodes.get(n);
        dot.append("    f%d_%d [label=\"".formatted(g, n));
        node.lines.forEach(line -> dot.append(escape(line.text)).append("\\l"));
        dot.append("\"];\n");
        for (int successor : node.successors) {
          dot.append("    f%d_%d -> f%d_%d;\n".formatted(g, n, g, successor));
        }
      }
      dot.append("  }\n");
    }
    return dot.append("}\n").toString();
  }

  static String escape(String text) {
    return text.replace("\\", "\\\\")
        .replace("\"", "\\\"")
        .replace("&", "&amp;")
        .replace("\n", "\\l");
  }
}
