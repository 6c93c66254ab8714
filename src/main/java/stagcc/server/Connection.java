package stagcc.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.commons.io.input.ProxyInputStream;
import stagcc.host.Caller;
import stagcc.host.FileCache;
import stagcc.host.Invocation;

/**
 * One job, as the client asks for it. A number is four bytes, big-endian; bytes are a length and
 * then themselves; a list is a count and then bytes for each text.
 *
 * <p>The client sends its umask, whether standard error is a terminal, its directory, the tool with
 * its arguments, and its environment. The server then sends requests, each led by a letter:
 *
 * <ul>
 *   <li>{@code r} name, size: read so much of this file. The answer is an error's text, or none,
 *       and the content.
 *   <li>{@code w} name, content: write this file. The answer has the same form.
 *   <li>{@code x} command, standard error: become this program.
 *   <li>{@code q} status, standard output, standard error: finish.
 * </ul>
 *
 * <p>Output is held back until the end. So if the connection closes sooner, because the server died
 * or ran out of memory, the client can do the job again in a JVM of its own.
 */
final class Connection implements Caller {
  private static final long NANOS_BETWEEN_LOOKS = 20_000_000;

  private final SocketChannel channel;
  private final DataInputStream input;
  private final DataOutputStream output;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final int otherJobs;
  private int umask;
  private boolean gone;
  private volatile long lastLook = System.nanoTime();

  Connection(SocketChannel channel, int otherJobs) {
    this.otherJobs = otherJobs;
    this.channel = channel;
    input = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    output = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
  }

  /** Reads the job. Its first argument is the tool's name. */
  Invocation receive(FileCache cache) throws IOException {
    umask = input.readInt();
    boolean terminal = input.readInt() != 0;
    Path directory = Path.of(readText());
    List<String> arguments = readList();
    Map<String, String> environment = new HashMap<>();
    for (String entry : readList()) {
      int equals = entry.indexOf('=');
      if (equals > 0) {
        environment.putIfAbsent(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
    return new Invocation(
        arguments,
        directory,
        environment,
        new StandardInput(),
        new PrintStream(out, false, UTF_8),
        new PrintStream(err, false, UTF_8),
        terminal,
        this,
        cache);
  }

  synchronized void finish(int status) throws IOException {
    output.write('q');
    output.writeInt(status);
    write(out);
    write(err);
    output.flush();
  }

  @Override
  public synchronized byte[] readSpecial(Path path, int most) throws IOException {
    output.write('r');
    write(path.toString());
    output.writeInt(most);
    return answer();
  }

  @Override
  public synchronized void writeSpecial(Path path, byte[] content) throws IOException {
    switch (path.toString()) {
      case "/dev/null" -> {}
      case "/dev/stdout" -> out.writeBytes(content);
      case "/dev/stderr" -> err.writeBytes(content);
      default -> {
        output.write('w');
        write(path.toString());
        output.writeInt(content.length);
        output.write(content);
        answer();
      }
    }
  }

  @Override
  public int busyCores() {
    return otherJobs;
  }

  @Override
  public OptionalInt umask() {
    return OptionalInt.of(umask);
  }

  @Override
  public boolean mayBeGone() {
    return System.nanoTime() - lastLook > NANOS_BETWEEN_LOOKS && isGone();
  }

  @Override
  public synchronized boolean isGone() {
    try {
      channel.configureBlocking(false);
      gone |= channel.read(ByteBuffer.allocate(1)) < 0;
      channel.configureBlocking(true);
    } catch (IOException e) {
      gone = true;
    }
    lastLook = gone ? lastLook : System.nanoTime();
    return gone;
  }

  @Override
  public synchronized int runAndDelete(
      List<String> command, Path directory, Map<String, String> environment) throws IOException {
    if (out.size() > 0) {
      writeSpecial(Path.of("/dev/fd/1"), out.toByteArray());
    }
    output.write('x');
    output.writeInt(command.size());
    for (String word : command) {
      write(word);
    }
    write(err);
    output.flush();
    return 0;
  }

  private byte[] answer() throws IOException {
    output.flush();
    String error = readText();
    byte[] content = readBytes();
    if (!error.isEmpty()) {
      throw new IOException(error);
    }
    return content;
  }

  private void write(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    output.writeInt(bytes.length);
    output.write(bytes);
  }

  private void write(ByteArrayOutputStream bytes) throws IOException {
    output.writeInt(bytes.size());
    bytes.writeTo(output);
  }

  private byte[] readBytes() throws IOException {
    byte[] bytes = new byte[input.readInt()];
    input.readFully(bytes);
    return bytes;
  }

  private String readText() throws IOException {
    return new String(readBytes(), UTF_8);
  }

  private List<String> readList() throws IOException {
    List<String> texts = new ArrayList<>();
    for (int count = input.readInt(); count > 0; count--) {
      texts.add(readText());
    }
    return texts;
  }

  /** The client's standard input, fetched whole when it is first read. */
  private final class StandardInput extends ProxyInputStream {
    private boolean fetched;

    StandardInput() {
      super(InputStream.nullInputStream());
    }

    @Override
    protected void beforeRead(int count) throws IOException {
      if (!fetched) {
        fetched = true;
        in = new ByteArrayInputStream(readSpecial(Path.of("-"), Integer.MAX_VALUE));
      }
    }
  }
}
