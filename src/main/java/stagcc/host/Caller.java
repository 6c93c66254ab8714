package stagcc.host;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** What only the calling process can do. The defaults suit a caller that is this JVM itself. */
public interface Caller {
  Caller SELF = new Caller() {};

  /** An input that goes on for this many bytes is taken to have no end. */
  int LONGEST_STREAM = 1 << 30;

  /** Whether a path means something else in another process, as {@code /dev/fd/3} does. */
  static boolean isSpecial(Path path) {
    String name = path.toString();
    return (name.startsWith("/dev/") && !name.startsWith("/dev/shm/")) || name.startsWith("/proc/");
  }

  default byte[] readSpecial(Path path, int most) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return in.readNBytes(most);
    }
  }

  default void writeSpecial(Path path, byte[] content) throws IOException {
    Files.write(path, content);
  }

  /** How many cores other callers' jobs are using just now. */
  default int busyCores() {
    return 0;
  }

  /** The caller's umask, where it may differ from this process's. */
  default OptionalInt umask() {
    return OptionalInt.empty();
  }

  /** Whether the caller has gone, so that no output may appear any more. */
  default boolean isGone() {
    return false;
  }

  /** As {@link #isGone}, but cheap enough to ask often, and perhaps a moment late. */
  default boolean mayBeGone() {
    return false;
  }

  /** Runs a temporary program on the caller's streams, deletes it, and returns its exit status. */
  default int runAndDelete(List<String> command, Path directory, Map<String, String> environment)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile()).inheritIO();
    builder.environment().clear();
    builder.environment().putAll(environment);
    try {
      return builder.start().onExit().join().exitValue();
    } finally {
      Files.delete(Path.of(command.getFirst()));
    }
  }
}
