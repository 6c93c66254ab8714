package stagcc.driver;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/** Where this copy of stagcc keeps its files. */
public final class Installation {
  private static final Path HOME = findHome();

  private Installation() {}

  /** The directory that holds {@code bin/}. */
  public static Path home() {
    return HOME;
  }

  /** The classes are in {@code lib/} when installed, and under {@code target/} in a checkout. */
  private static Path findHome() {
    URL classes = Installation.class.getProtectionDomain().getCodeSource().getLocation();
    Path directory = FileUtils.toFile(classes).toPath();
    while (directory.getParent() != null && !Files.exists(directory.resolve("bin/stagcc"))) {
      directory = directory.getParent();
    }
    return directory;
  }

  /** The compiler's own headers: beside the jars when installed, and else among the sources. */
  static Path headers() {
    Path installed = home().resolve("lib/include");
    return installed.toFile().isDirectory()
        ? installed
        : home().resolve("src/main/resources/stagcc/include");
  }

  /** A directory for what this build makes on the user's machine; bin/stagcc names it. */
  public static Optional<Path> cache() {
    return Optional.ofNullable(System.getProperty("stagcc.cache"))
        .filter(name -> !name.isEmpty())
        .map(Path::of);
  }

  /** A file that is packed with the classes, such as a source of the runtime library. */
  public static byte[] resource(String name) {
    try {
      return IOUtils.resourceToByteArray("stagcc/" + name, Installation.class.getClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
