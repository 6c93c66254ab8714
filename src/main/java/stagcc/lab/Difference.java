package stagcc.lab;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import stagcc.source.Position;
import stagcc.views.ParseTrees;

/**
 * {@code --grammar-diff}: the declarations that a dialect parses otherwise than the stock grammar.
 */
public final class Difference implements Survey {
  /** A declaration. Its tree is null if it was refused. */
  private record Outcome(Position start, @Nullable ParserRuleContext tree, String[] names) {}

  private final Dialect dialect;
  private final Dialect stock;
  private final StringBuilder report = new StringBuilder();
  private int accepted;
  private int refused;
  private int reshaped;

  public Difference(Dialect dialect, Dialect stock) {
    this.dialect = dialect;
    this.stock = stock;
  }

  @Override
  public void add(Function<Dialect, Session> sessions) {
    Map<String, Outcome> before = outcomes(sessions.apply(stock));
    outcomes(sessions.apply(dialect))
        .forEach(
            (key, now) -> {
              Outcome old = before.get(key);
              if (old == null || (old.tree == null && now.tree == null)) {
                return; // After an error, the two need not agree on where a declaration starts.
              } else if (old.tree == null) {
                accepted++;
                report.append(now.start).append(": newly accepted\n");
              } else if (now.tree == null) {
                refused++;
                report.append(now.start).append(": newly refused\n");
              } else if (!ParseTrees.outline(old.tree, old.names)
                  .equals(ParseTrees.outline(now.tree, now.names))) {
                reshaped++;
                List<ParserRuleContext> pair =
                    Ambiguities.smallestDifference(old.tree, old.names, now.tree, now.names);
                report
                    .append(now.start)
                    .append(": shaped differently\n  stock:\n")
                    .append(ParseTrees.outline(pair.getFirst(), old.names).indent(4));
                report
                    .append("  now:\n")
                    .append(ParseTrees.outline(pair.getLast(), now.names).indent(4));
              }
            });
  }

  private static Map<String, Outcome> outcomes(Session session) {
    Map<String, Outcome> outcomes = new LinkedHashMap<>();
    while (session.hasNext()) {
      Position start = session.diagnostics.sources().position(session.tokens.LT(1).location());
      ParserRuleContext tree = session.next();
      String key = start.toString();
      while (outcomes.containsKey(key)) {
        key += "'";
      }
      outcomes.put(
          key, new Outcome(start, session.wasRepaired() ? null : tree, session.ruleNames()));
    }
    return outcomes;
  }

  @Override
  public String report() {
    return report
        + "declarations: %d newly accepted, %d newly refused, %d shaped differently%n"
            .formatted(accepted, refused, reshaped);
  }
}
