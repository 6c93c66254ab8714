package stagcc.driver;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import stagcc.host.Caller;
import stagcc.host.Invocation;

/**
 * Compiles the C that stagcc carries among its resources, untouched by the caller's environment.
 */
public final class OwnSources {
  private OwnSources() {}

  /** Returns what the command wrote to standard output. */
  public static byte[] compile(String resource, Invocation caller, String... options) {
    List<String> arguments = new ArrayList<>(List.of("-w", "-"));
    Collections.addAll(arguments, options);
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Invocation invocation =
        new Invocation(
            arguments,
            caller.directory(),
            Map.of(),
            new ByteArrayInputStream(Installation.resource(resource)),
            new PrintStream(output),
            caller.err(),
            false,
            Caller.SELF,
            caller.cache());
    if (Driver.run(invocation) != 0) {
      throw new IllegalStateException("cannot compile " + resource);
    }
    return output.toByteArray();
  }
}
