package stagcc.server;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import stagcc.back.BackEnd;
import stagcc.driver.OwnSources;
import stagcc.grammar.CParser;
import stagcc.host.Invocation;
import stagcc.host.Workers;
import stagcc.settings.Level;
import stagcc.settings.Settings;
import stagcc.target.Target;

/**
 * Exercises the compiler on its own C sources, so that the JVM has learnt it before it is needed.
 */
public final class WarmUp {
  private static final List<String> SOURCES =
      List.of("warm-up.c", "client.c", "runtime/softfloat.c", "warm-up.c");
  private static final List<List<String>> COMMANDS =
      List.of(
          List.of("-O0", "-c"),
          List.of("-O2", "-c"),
          List.of("-O2", "-g", "-c", "-MD", "-MF", "-", "-DNDEBUG", "-I", "."),
          List.of("-O0", "-g", "-c"));

  /** How many steps make one round, in which each source goes through each command. */
  private static final int ROUND = SOURCES.size() * COMMANDS.size();

  private static final int TRAINING_ROUNDS = 6;

  private final Invocation invocation;
  private int steps;

  WarmUp(Invocation invocation) {
    this.invocation = invocation;
  }

  /** The run from which the JVM makes its ahead-of-time cache. */
  public static void train(Invocation invocation) {
    WarmUp warmUp = new WarmUp(invocation);
    while (warmUp.steps < TRAINING_ROUNDS * ROUND) {
      warmUp.step();
    }
  }

  /** Loads the large tables on another core, while the first job reads its options and headers. */
  public static void preload() {
    Workers.pool()
        .execute(
            () -> {
              Objects.requireNonNull(CParser._ATN);
              BackEnd.machine(Settings.of(Target.host(), Level.O0));
            });
  }

  /** Does a few milliseconds of work. */
  void step() {
    List<String> options = new ArrayList<>(COMMANDS.get(steps / SOURCES.size() % COMMANDS.size()));
    Collections.addAll(options, "-Wall", "-Wextra", "-pedantic", "-o", "-");
    OwnSources.compile(
        SOURCES.get(steps % SOURCES.size()), invocation, options.toArray(String[]::new));
    if (steps++ % SOURCES.size() == 0) {
      OwnSources.compile("client.c", invocation, "-o", "-");
    }
  }
}
