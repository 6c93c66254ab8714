package stagcc.host;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * One run of a tool, as its caller sees the world. The resident server runs many at once, so no
 * code below {@code main} asks the JVM for a directory, a variable or a stream.
 *
 * @param colorTerminal whether {@code err} is a terminal that shows colour
 */
public record Invocation(
    List<String> arguments,
    Path directory,
    Map<String, String> environment,
    InputStream in,
    PrintStream out,
    PrintStream err,
    boolean colorTerminal,
    Caller caller,
    FileCache cache) {

  /** The file that the caller means by {@code name}. */
  public Path resolve(String name) {
    return directory.resolve(name);
  }

  /** Reads a file whole; {@code -} is standard input. */
  public byte[] read(String name) throws IOException {
    if (name.equals("-")) {
      return in.readAllBytes();
    }
    Path path = resolve(name);
    if (!Caller.isSpecial(path)) {
      return Files.readAllBytes(path);
    }
    byte[] bytes = caller.readSpecial(path, Caller.LONGEST_STREAM);
    if (bytes.length == Caller.LONGEST_STREAM) {
      throw new IOException("File too large");
    }
    return bytes;
  }

  /** Reads the start of a file, which may be a device that never ends. */
  public byte[] read(String name, int most) throws IOException {
    Path path = resolve(name);
    return (Caller.isSpecial(path) ? caller : Caller.SELF).readSpecial(path, most);
  }

  /** Writes a file so that it appears whole or not at all; {@code -} is standard output. */
  public void write(String name, byte[] content, boolean executable) throws IOException {
    write(name, ByteBuffer.wrap(content), executable);
  }

  /** As {@link #write(String, byte[], boolean)}, for the remaining bytes of a buffer. */
  public void write(String name, ByteBuffer content, boolean executable) throws IOException {
    Outputs.write(this, name, content, executable);
  }

  public Invocation withArguments(List<String> others) {
    return new Invocation(
        others, directory, environment, in, out, err, colorTerminal, caller, cache);
  }
}
