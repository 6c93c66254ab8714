package stagcc.lab;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.antlr.v4.runtime.atn.DecisionInfo;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;

/**
 * {@code --grammar-profile}: what each decision costs the interpreter, beside the stock grammar's.
 */
public final class Profile implements Survey {
  private static final String COLUMNS = "%9s %9s %5s %6s %8s";
  private static final double NANOS_PER_MILLISECOND = 1e6;

  /** What one decision has cost. */
  private static final class Cost {
    long calls;
    long lookahead;
    long longest;
    long fallbacks;
    long nanos;

    void add(DecisionInfo info) {
      calls += info.invocations;
      lookahead += info.SLL_TotalLook + info.LL_TotalLook;
      longest = Math.max(longest, Math.max(info.SLL_MaxLook, info.LL_MaxLook));
      fallbacks += info.LL_Fallback;
      nanos += info.timeInPrediction;
    }

    String columns() {
      return COLUMNS.formatted(
          calls,
          decimal((double) lookahead / Math.max(1, calls)),
          longest,
          fallbacks,
          decimal(nanos / NANOS_PER_MILLISECOND));
    }

    private static String decimal(double value) {
      return String.format(Locale.ROOT, "%.2f", value);
    }
  }

  private final Dialect dialect;
  private final Dialect stock;
  private final Map<Integer, Cost> costs = new HashMap<>();
  private final Map<Integer, Cost> stockCosts = new HashMap<>();

  public Profile(Dialect dialect, Dialect stock) {
    this.dialect = dialect;
    this.stock = stock;
  }

  @Override
  public void add(Function<Dialect, Session> sessions) {
    measure(sessions.apply(stock), stockCosts);
    measure(sessions.apply(dialect), costs);
  }

  /** Each run starts with no predictions remembered, so that the two are comparable. */
  private static void measure(Session session, Map<Integer, Cost> into) {
    Interpreter interpreter = session.interpreter;
    interpreter.setInterpreter(
        new ParserATNSimulator(
            interpreter,
            session.dialect.atn,
            session.dialect.freshPredictions(),
            new PredictionContextCache()));
    interpreter.setProfile(true);
    session.forEachTree(_ -> {});
    for (DecisionInfo info : interpreter.getParseInfo().getDecisionInfo()) {
      into.computeIfAbsent(info.decision, _ -> new Cost()).add(info);
    }
  }

  @Override
  public String report() {
    Decisions ours = new Decisions(dialect);
    Decisions theirs = new Decisions(stock);
    String row = "%-26s %-22s %s |%s%n";
    String heading = COLUMNS.formatted("calls", "lookahead", "most", "to LL", "ms");
    StringBuilder table =
        new StringBuilder(
            row.formatted(
                "", "", "%41s".formatted("this grammar"), "%41s".formatted("stock grammar")));
    table.append(row.formatted("rule", "decision at", heading, heading));
    costs.entrySet().stream()
        .filter(entry -> entry.getValue().calls > 0)
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().nanos))
        .forEach(
            entry -> {
              Cost before = stockCosts.get(ours.counterpart(entry.getKey(), theirs));
              String place = ours.spot(entry.getKey()).toString().replaceFirst(".*/", "");
              table.append(
                  row.formatted(
                      ours.rule(entry.getKey()),
                      place,
                      entry.getValue().columns(),
                      before == null ? "      new" : before.columns()));
            });
    return table.toString();
  }
}
