package stagcc.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import stagcc.driver.Tool;
import stagcc.host.Caller;
import stagcc.host.FileCache;
import stagcc.host.Invocation;

/** Runs the toolchain in this JVM, as the server would. */
public final class Stagcc {
  /** The script that users run. */
  public static final String LAUNCHER = Path.of("bin/stagcc").toAbsolutePath().toString();

  private static final FileCache CACHE = new FileCache();

  private Stagcc() {}

  public static Tools.Result run(Path directory, String... arguments) {
    return run(Tool.STAGCC, directory, Map.of(), "", List.of(arguments));
  }

  public static Tools.Result run(Path directory, List<String> arguments) {
    return run(Tool.STAGCC, directory, Map.of(), "", arguments);
  }

  public static Tools.Result run(
      Tool tool,
      Path directory,
      Map<String, String> environment,
      String input,
      List<String> arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Map<String, String> variables = new HashMap<>(environment);
    variables.put("STAGCC_TRACE", "1");
    int status =
        tool.runOnDeepStack(
            new Invocation(
                arguments,
                directory.toAbsolutePath(),
                variables,
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                false,
                Caller.SELF,
                CACHE));
    return new Tools.Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Writes a file, and returns its name. */
  public static String save(Path directory, String name, String text) {
    try {
      Files.createDirectories(directory.resolve(name).getParent());
      Files.writeString(directory.resolve(name), text);
      return name;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
