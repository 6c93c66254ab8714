package stagcc.lab;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.Token;
import org.antlr.v4.parse.ANTLRParser;
import org.antlr.v4.tool.ast.GrammarAST;
import org.antlr.v4.tool.ast.GrammarRootAST;
import org.jspecify.annotations.Nullable;
import stagcc.lab.GrammarFile.Spot;

/**
 * One alternative of an extension. In the merged grammar it becomes a rule of its own.
 *
 * @param name of that rule
 * @param rule the rule that it is an alternative of
 * @param operand if it starts with its own rule, the label there; the rest is then a suffix
 * @param syntax its text, without that start and without the rewrite
 * @param shape the same without labels and layout
 */
record Addition(
    String name,
    String rule,
    Spot spot,
    @Nullable String operand,
    String syntax,
    String shape,
    @Nullable Template rewrite) {
  /** The newest version of the notation, which an extension may state as an option. */
  private static final String NOTATION = "1";

  /**
   * Ends each label in the merged grammar, where ANTLR would refuse one that is also a rule's name.
   */
  static final String LABEL_MARK = "_";

  static List<Addition> readAll(GrammarFile file) {
    GrammarRootAST root = file.parse();
    String notation = Objects.requireNonNullElse(root.getOptionString("stagcc"), NOTATION);
    if (!notation.equals(NOTATION)) {
      throw new GrammarFault(file.spot(root), "notation " + notation + " needs a later stagcc");
    }
    String extension = root.getGrammarName();
    String prefix = Character.toLowerCase(extension.charAt(0)) + extension.substring(1) + "_";
    Set<String> labels = new HashSet<>();
    for (int type : new int[] {ANTLRParser.ASSIGN, ANTLRParser.PLUS_ASSIGN}) {
      root.getNodesWithType(type).forEach(label -> labels.add(label.getChild(0).getText()));
    }
    List<Addition> additions = new ArrayList<>();
    for (GrammarAST rule : GrammarFile.rules(root)) {
      String name = GrammarFile.nameOf(rule);
      if (Character.isUpperCase(name.charAt(0))) {
        throw new GrammarFault(
            file.spot(rule),
            "an extension has no lexer rules; write a new token in quotes where it is used");
      }
      List<GrammarAST> alternatives = GrammarFile.children(GrammarFile.body(rule));
      for (GrammarAST alternative : alternatives) {
        String number =
            alternatives.size() == 1 ? "" : Integer.toString(alternatives.indexOf(alternative) + 1);
        additions.add(read(prefix + name + number, name, alternative, file, root, labels));
      }
    }
    return additions;
  }

  private static Addition read(
      String name,
      String rule,
      GrammarAST alternative,
      GrammarFile file,
      GrammarRootAST root,
      Set<String> labels) {
    List<CommonToken> tokens = new ArrayList<>();
    for (int i = Math.max(0, alternative.getTokenStartIndex());
        i <= alternative.getTokenStopIndex();
        i++) {
      if (GrammarFile.token(root, i).getChannel() == Token.DEFAULT_CHANNEL) {
        tokens.add(GrammarFile.token(root, i));
      }
    }
    Template rewrite = null;
    if (!tokens.isEmpty() && tokens.getLast().getType() == ANTLRParser.ACTION) {
      CommonToken action = tokens.removeLast();
      rewrite = Template.read(action.getText(), file.spot(action), labels);
    }
    String operand = null;
    if (tokens.size() > 3
        && tokens.get(1).getType() == ANTLRParser.ASSIGN
        && tokens.get(2).getText().equals(rule)) {
      operand = tokens.getFirst().getText();
      tokens.subList(0, 3).clear();
    }
    if (tokens.isEmpty()) {
      throw new GrammarFault(
          file.spot((GrammarAST) alternative.getParent()),
          "an alternative of an extension cannot be empty");
    }
    int start = tokens.getFirst().getStartIndex();
    StringBuilder syntax =
        new StringBuilder(file.text().substring(start, tokens.getLast().getStopIndex() + 1));
    for (int i = tokens.size() - 1; i > 0; i--) {
      if (tokens.get(i).getType() == ANTLRParser.ASSIGN
          || tokens.get(i).getType() == ANTLRParser.PLUS_ASSIGN) {
        syntax.insert(tokens.get(i - 1).getStopIndex() + 1 - start, LABEL_MARK);
      }
    }
    String shape =
        tokens.stream()
            .map(Token::getText)
            .collect(Collectors.joining(" "))
            .replaceAll("\\w+ \\+?= ", "");
    return new Addition(
        name, rule, file.spot(tokens.getFirst()), operand, syntax.toString(), shape, rewrite);
  }
}
