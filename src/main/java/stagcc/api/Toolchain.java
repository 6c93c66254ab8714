package stagcc.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import stagcc.driver.Tool;
import stagcc.host.Caller;
import stagcc.host.FileCache;
import stagcc.host.Invocation;

/**
 * Runs the {@code stagcc} command in this JVM, in its directory and with its environment. Threads
 * may share an instance, which keeps headers and libraries in memory between runs. {@code
 * ToolProvider.findFirst("stagcc")} gives one too.
 */
public final class Toolchain implements ToolProvider {
  /** The exit status, and what the command wrote to standard output and to standard error. */
  public record Result(int status, byte[] output, String messages) {}

  private final FileCache cache = new FileCache();

  /** Compiles C source text, which comes before the files among {@code arguments}. */
  public Result compile(String source, String... arguments) {
    return execute(Stream.concat(Stream.of("-"), Stream.of(arguments)).toList(), source);
  }

  /** Runs a command line. */
  public Result execute(String... arguments) {
    return execute(List.of(arguments), "");
  }

  @Override
  public String name() {
    return Tool.STAGCC.command();
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... arguments) {
    Result result = execute(arguments);
    out.append(new String(result.output, UTF_8)).flush();
    err.append(result.messages).flush();
    return result.status;
  }

  private Result execute(List<String> arguments, String input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Invocation invocation =
        new Invocation(
            arguments,
            Path.of("").toAbsolutePath(),
            System.getenv(),
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            false,
            Caller.SELF,
            cache);
    int status = Tool.STAGCC.runOnDeepStack(invocation);
    return new Result(status, out.toByteArray(), err.toString(UTF_8));
  }
}
