package stagcc.lab;

import java.util.function.Function;

/** Something that is found out by parsing files, with no thought of their meaning. */
public interface Survey {
  /** Looks at one file, which {@code sessions} starts afresh under any dialect. */
  void add(Function<Dialect, Session> sessions);

  String report();
}
