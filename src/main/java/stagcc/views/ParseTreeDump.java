package stagcc.views;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import stagcc.source.Json;
import stagcc.source.Position;
import stagcc.source.SourceMap;

/** {@code -fdump-parse-tree}: the tree of each external declaration. */
public final class ParseTreeDump implements View {
  /** How the trees are written. */
  public enum Format {
    TEXT,
    JSON,
    DOT
  }

  private final SourceMap sources;
  private final Format format;
  private final boolean withSystemHeaders;
  private final StringBuilder text = new StringBuilder();
  private int nodes;

  public ParseTreeDump(SourceMap sources, Format format, boolean withSystemHeaders) {
    this.sources = sources;
    this.format = format;
    this.withSystemHeaders = withSystemHeaders;
  }

  @Override
  public void parsed(ParserRuleContext tree, String[] ruleNames) {
    if (withSystemHeaders || !sources.isSystem(sources.inFile(ParseTrees.location(tree)))) {
      switch (format) {
        case TEXT -> text.append(ParseTrees.outline(tree, ruleNames));
        case JSON -> json(tree, ruleNames, text.isEmpty() ? "" : ",\n");
        case DOT -> dot(tree, ruleNames);
      }
    }
  }

  private void json(ParseTree tree, String[] ruleNames, String separator) {
    if (tree instanceof ParserRuleContext) {
      text.append(separator)
          .append("{\"rule\":")
          .append(Json.quote(ParseTrees.label(tree, ruleNames)))
          .append(",\"children\":[");
      for (int i = 0; i < tree.getChildCount(); i++) {
        json(tree.getChild(i), ruleNames, i == 0 ? "" : ",");
      }
      text.append("]}");
    } else {
      Position position = sources.position(ParseTrees.location(tree));
      text.append(separator).append("{\"token\":").append(Json.quote(ParseTrees.text(tree)));
      text.append(",\"line\":")
          .append(position.line())
          .append(",\"column\":")
          .append(position.column())
          .append('}');
    }
  }

  private int dot(ParseTree tree, String[] ruleNames) {
    int node = nodes++;
    boolean rule = tree instanceof ParserRuleContext;
    String label =
        FlowGraph.escape(rule ? ParseTrees.label(tree, ruleNames) : ParseTrees.text(tree));
    text.append("  n")
        .append(node)
        .append(" [label=\"")
        .append(label)
        .append(rule ? "\"];\n" : "\", shape=box];\n");
    for (int i = 0; i < tree.getChildCount(); i++) {
      int child = dot(tree.getChild(i), ruleNames);
      text.append("  n").append(node).append(" -> n").append(child).append(";\n");
    }
    return node;
  }

  @Override
  public void write(Sink sink) {
    sink.add(
        STANDARD_OUTPUT,
        switch (format) {
          case TEXT -> text.toString();
          case JSON -> "[" + text + "]\n";
          case DOT -> "digraph {\n  ordering=out;\n  node [shape=plaintext];\n" + text + "}\n";
        });
  }
}
