package stagcc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import stagcc.driver.Tool;
import stagcc.host.Caller;
import stagcc.host.FileCache;
import stagcc.host.Invocation;
import stagcc.server.Server;
import stagcc.server.SetUp;
import stagcc.server.WarmUp;

/**
 * The entry point of every process: {@code Main TOOL ARGUMENT...}, as {@code bin/stagcc} runs it.
 */
public final class Main {
  private Main() {}

  public static void main(String[] words) throws IOException {
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    if (words[0].equals("server") || words[0].endsWith("cc")) {
      WarmUp.preload();
    }
    Map<String, String> environment = new HashMap<>(System.getenv());
    String locale = System.getProperty("stagcc.locale");
    if (locale != null) {
      environment.compute("LC_ALL", (_, _) -> locale.isEmpty() ? null : locale);
    }
    PrintStream out =
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8);
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    List<String> arguments = List.of(words).subList(1, words.length);
    Invocation invocation =
        new Invocation(
            arguments,
            Path.of("").toAbsolutePath(),
            environment,
            System.in,
            out,
            err,
            Boolean.getBoolean("stagcc.terminal"),
            Caller.SELF,
            new FileCache());
    switch (words[0]) {
      case "server" -> new Server(Path.of(words[1]), Path.of(words[2]), invocation).serve();
      case "set-up" -> SetUp.run(Path.of(words[1]), invocation);
      case "train" -> WarmUp.train(invocation);
      default -> System.exit(Tool.named(words[0]).runOnDeepStack(invocation));
    }
  }
}
