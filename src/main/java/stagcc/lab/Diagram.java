package stagcc.lab;

import java.util.List;
import java.util.stream.Collectors;
import org.antlr.v4.parse.ANTLRParser;
import org.antlr.v4.tool.ast.GrammarAST;

/** A rule's body, reduced to what a railroad diagram shows. */
sealed interface Diagram {
  /** A token, or a reference to a rule. */
  record Box(String text, boolean isRule) implements Diagram {}

  record Sequence(List<Diagram> parts) implements Diagram {}

  record Choice(List<Diagram> ways) implements Diagram {}

  /** Once or more. */
  record Loop(Diagram body) implements Diagram {}

  static Diagram of(GrammarAST node) {
    List<Diagram> parts = GrammarFile.children(node).stream().map(Diagram::of).toList();
    return switch (node.getType()) {
      case ANTLRParser.ALT -> parts.size() == 1 ? parts.getFirst() : new Sequence(parts);
      case ANTLRParser.BLOCK, ANTLRParser.SET ->
          parts.size() == 1 ? parts.getFirst() : new Choice(parts);
      case ANTLRParser.OPTIONAL -> new Choice(List.of(empty(), parts.getFirst()));
      case ANTLRParser.CLOSURE -> new Choice(List.of(empty(), new Loop(parts.getFirst())));
      case ANTLRParser.POSITIVE_CLOSURE -> new Loop(parts.getFirst());
      case ANTLRParser.ASSIGN, ANTLRParser.PLUS_ASSIGN -> parts.getLast();
      case ANTLRParser.NOT -> new Box("not " + parts.getFirst().text(), false);
      case ANTLRParser.RULE_REF -> new Box(node.getText(), true);
      case ANTLRParser.TOKEN_REF, ANTLRParser.STRING_LITERAL, ANTLRParser.WILDCARD ->
          new Box(node.getText(), false);
      default -> empty();
    };
  }

  /** The same in ANTLR's notation. */
  default String text() {
    return switch (this) {
      case Box box -> box.text;
      case Sequence sequence ->
          sequence.parts.stream().map(Diagram::text).collect(Collectors.joining(" "));
      case Choice choice when choice.ways.getFirst().equals(empty()) ->
          choice.ways.getLast() instanceof Loop loop
              ? loop.body.atom() + "*"
              : choice.ways.getLast().atom() + "?";
      case Choice choice ->
          choice.ways.stream().map(Diagram::text).collect(Collectors.joining(" | ", "(", ")"));
      case Loop loop -> loop.body.atom() + "+";
    };
  }

  private static Diagram empty() {
    return new Sequence(List.of());
  }

  private String atom() {
    return this instanceof Sequence ? "(" + text() + ")" : text();
  }
}
