package stagcc.linker.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static stagcc.source.SourceMap.NOWHERE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import stagcc.host.Caller;
import stagcc.host.Failures;
import stagcc.host.Invocation;
import stagcc.host.Workers;
import stagcc.object.DamagedFileException;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.source.Severity;
import stagcc.source.SourceText;
import stagcc.target.Target;

/** The surroundings of one link: its files, its threads and its diagnostics. */
public final class LinkContext {
  private static final int MOST_ERRORS = 50;

  /** Below this many bytes of input, waking another thread costs more than it saves. */
  private static final long PARALLEL_BYTES = 1 << 19;

  private final Target target;
  private final Invocation invocation;
  private final Diagnostics diagnostics;
  private final Map<String, byte[]> inMemory;
  private final @Nullable LinkTimeOptimizer optimizer;
  private int errors;
  private boolean warned;

  public LinkContext(
      Target target,
      Invocation invocation,
      Diagnostics diagnostics,
      Map<String, byte[]> inMemory,
      @Nullable LinkTimeOptimizer optimizer) {
    this.target = target;
    this.invocation = invocation;
    this.diagnostics = diagnostics;
    this.inMemory = inMemory;
    this.optimizer = optimizer;
  }

  public Target target() {
    return target;
  }

  public Invocation invocation() {
    return invocation;
  }

  public @Nullable LinkTimeOptimizer optimizer() {
    return optimizer;
  }

  /** The threads worth using on so many bytes. */
  public static Workers workers(long bytes) {
    return bytes < PARALLEL_BYTES
        ? Workers.SERIAL
        : new Workers(Runtime.getRuntime().availableProcessors());
  }

  public synchronized void report(LinkerMessage message, Object... arguments) {
    boolean warning = message.severity() == Severity.WARNING;
    warned |= warning;
    if (warning || errors++ < MOST_ERRORS) {
      diagnostics.report(message, NOWHERE, arguments);
    }
  }

  /** Reports an error, and returns the exception with which to give up. */
  public CompilationStopped stop(LinkerMessage message, Object... arguments) {
    report(message, arguments);
    return new CompilationStopped();
  }

  public synchronized void stopOnErrors() {
    if (errors > 0) {
      throw new CompilationStopped();
    }
  }

  public synchronized void stopOnWarnings() {
    if (warned) {
      throw stop(LinkerMessage.FATAL_LINKER_WARNINGS);
    }
  }

  public boolean isInMemory(String name) {
    return inMemory.containsKey(name);
  }

  public boolean exists(String name) {
    return inMemory.containsKey(name)
        || (name.indexOf(0) < 0 && invocation.resolve(name).toFile().isFile());
  }

  /**
   * Reads and parses a file, which may be one in memory. Libraries and start files are kept for
   * later links.
   */
  public <T> T load(String name, Class<T> kind, Function<byte[], T> parser) {
    return guard(
        name,
        () -> {
          byte[] bytes = inMemory.get(name);
          if (bytes != null) {
            return parser.apply(bytes);
          }
          Path path = invocation.resolve(name);
          if ((name.endsWith(".o") && !name.contains("crt"))
              || name.equals("-")
              || Caller.isSpecial(path)) {
            return parser.apply(invocation.read(name));
          }
          return invocation.cache().get(path, kind, file -> parser.apply(Files.readAllBytes(file)));
        });
  }

  public String readText(String name) {
    return guard(name, () -> text(invocation.read(name)));
  }

  /** The text of a script or list, without a byte order mark. */
  public static String text(byte[] bytes) {
    int start = new SourceText(bytes).start();
    return new String(bytes, start, bytes.length - start, UTF_8);
  }

  /** Work on a file, which may find it missing or damaged. */
  public interface FileWork<T> {
    T run() throws IOException;
  }

  /** Does work on a file, and stops with that file's name if it cannot be read or understood. */
  public <T> T guard(String name, FileWork<T> work) {
    try {
      return work.run();
    } catch (IOException failure) {
      throw stop(LinkerMessage.LINKER_CANNOT_READ, name, Failures.reason(failure));
    } catch (InvalidPathException failure) {
      throw stop(LinkerMessage.LINKER_CANNOT_READ, name, failure.getReason());
    } catch (DamagedFileException failure) {
      throw stop(LinkerMessage.DAMAGED_INPUT, name, failure.reason());
    } catch (IndexOutOfBoundsException _) {
      throw stop(LinkerMessage.DAMAGED_INPUT, name, "an index or offset in it is out of range");
    }
  }

  /** As {@link #guard}, for work without a result. */
  public void inspect(String name, Runnable work) {
    guard(
        name,
        () -> {
          work.run();
          return name;
        });
  }

  public void write(String name, byte[] content, boolean executable) {
    try {
      invocation.write(name, content, executable);
    } catch (IOException failure) {
      throw stop(LinkerMessage.LINKER_CANNOT_WRITE, name, Failures.reason(failure));
    }
  }

  /** A zeroed array for an output of this size. */
  public byte[] allocate(long size) {
    try {
      return new byte[Math.toIntExact(size)];
    } catch (ArithmeticException | OutOfMemoryError _) {
      throw stop(LinkerMessage.OUTPUT_TOO_LARGE, size + " bytes");
    }
  }
}
