package stagcc.lab;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATNConfigSet;
import org.antlr.v4.runtime.dfa.DFA;
import org.jspecify.annotations.Nullable;
import stagcc.front.parse.DeclarationParser;
import stagcc.source.Diagnostics;
import stagcc.views.ParseTrees;

/**
 * Hears of input that a grammar can parse in two ways, and builds both trees. Between two
 * extensions that is a conflict. Otherwise the earlier alternative wins, and the ambiguity may be
 * shown.
 */
final class Ambiguities extends BaseErrorListener {
  private final Dialect dialect;
  private final Interpreter interpreter;
  private final DeclarationParser<ParserRuleContext> parser;
  private final Diagnostics diagnostics;
  private final IntPredicate shown;
  private final Map<Integer, Interpreter.Choice> rivals = new LinkedHashMap<>();
  private final Set<Integer> reported = new HashSet<>();

  /** {@code shown} chooses among the decisions. Each is shown once. */
  Ambiguities(
      Dialect dialect,
      Interpreter interpreter,
      DeclarationParser<ParserRuleContext> parser,
      IntPredicate shown,
      Diagnostics diagnostics) {
    this.dialect = dialect;
    this.interpreter = interpreter;
    this.parser = parser;
    this.shown = shown;
    this.diagnostics = diagnostics;
  }

  @Override
  public void reportAmbiguity(
      Parser recognizer,
      DFA dfa,
      int start,
      int stop,
      boolean exact,
      @Nullable BitSet alternatives,
      ATNConfigSet configurations) {
    BitSet viable = alternatives != null ? alternatives : configurations.getAlts();
    int second = viable.nextSetBit(viable.nextSetBit(0) + 1);
    if (second > 0 && !reported.contains(dfa.decision)) {
      rivals.putIfAbsent(dfa.decision, new Interpreter.Choice(dfa.decision, start, second));
    }
  }

  /**
   * Looks into what was heard while {@code tree} was parsed, and returns that tree, perhaps made
   * anew.
   */
  ParserRuleContext settle(ParserRuleContext tree, boolean isSystem) {
    List<Interpreter.Choice> choices =
        rivals.values().stream()
            .filter(
                choice ->
                    !isSystem
                        && (shown.test(choice.decision()) || joinsExtensions(choice.decision())))
            .toList();
    for (Interpreter.Choice choice : choices) {
      interpreter.forced = choice;
      ParserRuleContext rival = parser.tryAgain();
      interpreter.forced = null;
      tree = Objects.requireNonNull(parser.tryAgain());
      if (rival != null) {
        report(choice, tree, rival);
      }
    }
    rivals.clear();
    return tree;
  }

  private boolean joinsExtensions(int decision) {
    return Arrays.stream(dialect.atn.getDecisionState(decision).getTransitions())
            .filter(
                way ->
                    way.target.getNumberOfTransitions() > 0
                        && dialect.addition(way.target.transition(0).target.ruleIndex) != null)
            .count()
        > 1;
  }

  private void report(Interpreter.Choice choice, ParserRuleContext tree, ParserRuleContext rival) {
    int decision = choice.decision();
    String[] names = interpreter.getRuleNames();
    if (ParseTrees.outline(tree, names).equals(ParseTrees.outline(rival, names))) {
      // Two alternatives that look the same.
      Token token = interpreter.getTokenStream().get(choice.token());
      tree = Objects.requireNonNullElse(new Meaning(names).ruleAround(tree, token), tree);
      rival = tree;
    }
    List<ParserRuleContext> pair = smallestDifference(tree, names, rival, names);
    ParserRuleContext first = pair.getFirst();
    Addition ours = leadingAddition(first);
    Addition theirs = leadingAddition(pair.getLast());
    if (ours != null && theirs != null && !ours.spot().file().equals(theirs.spot().file())) {
      diagnostics.report(LabMessage.CONFLICT, first.start.getStartIndex(), "both can parse this");
      diagnostics.report(
          LabMessage.CONFLICT_PLACE, ours.spot().location(diagnostics.sources()), "one is here");
      throw diagnostics.stop(
          LabMessage.CONFLICT_PLACE,
          theirs.spot().location(diagnostics.sources()),
          "the other is here");
    } else if (shown.test(decision) && reported.add(decision)) {
      String trees =
          ParseTrees.text(first)
              + "\nfirst tree, which is taken:\n"
              + ParseTrees.outline(first, names)
              + "second tree:\n"
              + ParseTrees.outline(pair.getLast(), names).stripTrailing();
      diagnostics.report(
          LabMessage.AMBIGUOUS,
          first.start.getStartIndex(),
          names[dialect.atn.getDecisionState(decision).ruleIndex],
          trees);
    }
  }

  private @Nullable Addition leadingAddition(ParserRuleContext node) {
    Stream<ParserRuleContext> candidates =
        Stream.concat(Stream.of(node), node.getRuleContexts(ParserRuleContext.class).stream());
    return candidates
        .map(rule -> dialect.addition(rule.getRuleIndex()))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** The smallest subtrees that hold all that differs between two trees. */
  static List<ParserRuleContext> smallestDifference(
      ParserRuleContext a, String[] namesOfA, ParserRuleContext b, String[] namesOfB) {
    if (a.getChildCount() == b.getChildCount()
        && namesOfA[a.getRuleIndex()].equals(namesOfB[b.getRuleIndex()])) {
      int[] differing =
          IntStream.range(0, a.getChildCount())
              .filter(
                  i ->
                      !ParseTrees.outline(a.getChild(i), namesOfA)
                          .equals(ParseTrees.outline(b.getChild(i), namesOfB)))
              .toArray();
      if (differing.length == 1
          && a.getChild(differing[0]) instanceof ParserRuleContext x
          && b.getChild(differing[0]) instanceof ParserRuleContext y) {
        return smallestDifference(x, namesOfA, y, namesOfB);
      }
    }
    return List.of(a, b);
  }
}
