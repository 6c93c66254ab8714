package stagcc.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Assumptions;

/** Finds and runs the outside programs that judge our output. */
public final class Tools {
  private static final int LIMIT_SECONDS = 120;

  /** How a program ended, and what it wrote. */
  public record Result(int status, String out, String err) {
    /** The standard output of a run that must have succeeded. */
    public String succeeded() {
      assertEquals(0, status, () -> err + out);
      return out;
    }
  }

  private Tools() {}

  /** Returns the tool's name. Without the tool, the test is skipped, or fails when CI=true. */
  public static String require(String tool) {
    boolean found =
        tool.contains("/")
            ? Files.exists(Path.of(tool))
            : Arrays.stream(System.getenv("PATH").split(":", -1))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, tool)));
    if (!found && "true".equals(System.getenv("CI"))) {
      fail(tool + " is not installed");
    }
    Assumptions.assumeTrue(found, tool + " is not installed");
    return tool;
  }

  public static Result run(Path directory, String... command) {
    return run(directory, Map.of(), List.of(command));
  }

  /** Runs a command with no input, and with these variables added to the environment. */
  public static Result run(Path directory, Map<String, String> environment, List<String> command) {
    try {
      Path out = Files.createTempFile("stagcc", ".out");
      Path err = Files.createTempFile("stagcc", ".err");
      try {
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().putAll(environment);
        Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        process.getOutputStream().close();
        if (!process.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS)) {
          process.destroyForcibly();
          fail(command + " did not end");
        }
        return new Result(process.exitValue(), text(out), text(err));
      } finally {
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
