package stagcc.host;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Writes an output beside its place and renames it, so that no reader ever sees half of it. */
final class Outputs {
  private static final int PLAIN_MODE = 0666;
  private static final int EXECUTABLE_MODE = 0777;
  private static final int OWNER_READ = 0400;
  private static final int CHUNK = 1 << 20;

  private Outputs() {}

  static void write(Invocation invocation, String name, ByteBuffer content, boolean executable)
      throws IOException {
    if (name.equals("-")) {
      drain(content, Channels.newChannel(invocation.out()));
      return;
    }
    Path path = invocation.resolve(name);
    boolean exists = path.toFile().exists();
    if (Caller.isSpecial(path) || (exists && !Files.isRegularFile(path))) {
      byte[] bytes = new byte[content.remaining()];
      content.get(bytes);
      invocation.caller().writeSpecial(path, bytes);
    } else {
      Path file = exists && Files.isSymbolicLink(path) ? path.toRealPath() : path;
      replace(file, content, executable ? EXECUTABLE_MODE : PLAIN_MODE, invocation.caller());
    }
  }

  private static void replace(Path path, ByteBuffer content, int mode, Caller caller)
      throws IOException {
    Path partial =
        path.resolveSibling(".stagcc" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    OptionalInt umask = caller.umask();
    Set<PosixFilePermission> permissions = permissions(mode & ~umask.orElse(0));
    FileChannel channel =
        FileChannel.open(
            partial, Set.of(CREATE_NEW, WRITE), PosixFilePermissions.asFileAttribute(permissions));
    try {
      try (channel) {
        drain(content, channel);
      }
      if (umask.isPresent()) {
        Files.setPosixFilePermissions(partial, permissions);
      }
      if (caller.isGone()) {
        throw new IOException("interrupted");
      }
      // Renaming over a file makes ext4 write the new one to disk at once, which takes
      // milliseconds.
      path.toFile().delete();
      Files.move(partial, path, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException failure) {
      Files.deleteIfExists(partial);
      throw failure;
    }
  }

  /** Writes in chunks, because the JDK copies each write into native memory and keeps that. */
  private static void drain(ByteBuffer content, WritableByteChannel channel) throws IOException {
    while (content.hasRemaining()) {
      int size = Math.min(CHUNK, content.remaining());
      int written = channel.write(content.slice(content.position(), size));
      content.position(content.position() + written);
    }
  }

  private static Set<PosixFilePermission> permissions(int mode) {
    Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
    for (PosixFilePermission permission : PosixFilePermission.values()) {
      if ((mode & (OWNER_READ >> permission.ordinal())) != 0) {
        permissions.add(permission);
      }
    }
    return permissions;
  }
}
