package stagcc.server;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import stagcc.driver.Installation;
import stagcc.driver.OwnSources;
import stagcc.host.Invocation;

/** Fills the cache directory for one build of stagcc: the runtime library, and the client. */
public final class SetUp {
  private SetUp() {}

  /**
   * If the client cannot be made, as without the C library's headers, jobs run without a server.
   */
  public static void run(Path jar, Invocation invocation) throws IOException {
    Path cache = Installation.cache().orElseThrow();
    Path stamp = cache.resolve("stamp");
    try (FileChannel lock =
        FileChannel.open(
            cache.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock();
      FileTime built = Files.getLastModifiedTime(jar);
      if (Files.exists(stamp) && Files.getLastModifiedTime(stamp).equals(built)) {
        return;
      }
      try (DirectoryStream<Path> stale =
          Files.newDirectoryStream(cache, "{stamp,client,aot,training,*.a}")) {
        for (Path file : stale) {
          file.toFile().delete();
        }
      }
      try {
        OwnSources.compile("client.c", invocation, "-O1", "-o", cache.resolve("client").toString());
      } catch (RuntimeException e) {
        invocation.err().println(e.getMessage());
      }
      Files.setLastModifiedTime(Files.createFile(stamp), built);
    }
  }
}
