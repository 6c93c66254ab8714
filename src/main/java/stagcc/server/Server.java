package stagcc.server;

import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import stagcc.driver.Tool;
import stagcc.host.FileCache;
import stagcc.host.Invocation;
import stagcc.host.Workers;

/**
 * Serves jobs on the socket that the client made for it, each on a thread of its own. When idle it
 * first warms itself up, then gives memory back, and at last ends. It also ends when stagcc is
 * replaced, or when told to.
 */
public final class Server {
  private static final Duration TICK = Duration.ofSeconds(1);
  private static final Duration LARGE_JOB = Duration.ofMillis(80);
  private static final Duration IDLE_BEFORE_TIDYING = Duration.ofMillis(40);
  private static final Duration IDLE_BEFORE_WARMING = Duration.ofMillis(500);
  private static final Duration WORK_TO_BE_WARM = Duration.ofSeconds(4);
  private static final Duration IDLE_BEFORE_SHRINKING = Duration.ofSeconds(30);
  private static final Duration IDLE_BEFORE_EXIT = Duration.ofMinutes(15);

  private final Path jar;
  private final Path socket;
  private final FileCache cache;
  private final ServerSocketChannel listener;
  private final Object jarIdentity;
  private final Object socketIdentity;
  private final AtomicInteger running = new AtomicInteger();
  private final AtomicLong served = new AtomicLong();
  private final AtomicLong worked = new AtomicLong();
  private final WarmUp warmUp;
  private final Heap heap = new Heap();
  private final Thread keeper = Thread.currentThread();
  private volatile boolean sleeping;
  private volatile long lastActive = System.nanoTime();

  public Server(Path jar, Path socket, Invocation own) throws IOException {
    this.jar = jar;
    this.socket = socket;
    cache = own.cache();
    warmUp = new WarmUp(own);
    listener = (ServerSocketChannel) Objects.requireNonNull(System.inheritedChannel());
    jarIdentity = identity(jar);
    socketIdentity = identity(socket);
  }

  /** Returns once the server has stopped listening and its last job has ended. */
  public void serve() {
    Workers.pool().execute(this::accept);
    while (listener.isOpen() || running.get() > 0) {
      Duration idle =
          running.get() > 0 ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - lastActive);
      boolean resting = idle.compareTo(IDLE_BEFORE_TIDYING) >= 0;
      if (idle.compareTo(IDLE_BEFORE_EXIT) > 0
          || !jarIdentity.equals(identity(jar))
          || !socketIdentity.equals(identity(socket))) {
        stopListening();
      } else if (idle.compareTo(IDLE_BEFORE_SHRINKING) > 0) {
        heap.shrink();
      } else if (idle.compareTo(IDLE_BEFORE_WARMING) > 0
          && worked.get() < WORK_TO_BE_WARM.toNanos()) {
        long start = System.nanoTime();
        warmUp.step();
        worked.addAndGet(System.nanoTime() - start);
        continue;
      } else if (resting) {
        heap.tidy(() -> running.get() == 0);
      }
      sleeping = resting;
      LockSupport.parkNanos((resting ? TICK : IDLE_BEFORE_TIDYING).toNanos());
    }
  }

  /** The thread that accepts a job does it, after starting another to wait for the next. */
  private void accept() {
    SocketChannel channel;
    try {
      channel = listener.accept();
    } catch (IOException e) {
      stopListening();
      return;
    }
    long start = System.nanoTime();
    running.incrementAndGet();
    Workers.pool().execute(this::accept);
    if (sleeping) {
      LockSupport.unpark(keeper);
    }
    try (channel) {
      heap.wake();
      Connection connection = new Connection(channel, running.get() - 1);
      connection.finish(run(connection.receive(cache)));
    } catch (IOException e) {
      // The client has gone.
    } catch (OutOfMemoryError | LinkageError e) {
      // The client sees the connection close, and does the job itself. A class may have been left
      // half initialized, so later jobs get a new server.
      stopListening();
    } finally {
      lastActive = System.nanoTime();
      worked.addAndGet(lastActive - start);
      served.incrementAndGet();
      if (running.decrementAndGet() == 0 && lastActive - start > LARGE_JOB.toNanos()) {
        heap.afterLargeJob();
      }
    }
  }

  private int run(Invocation job) {
    List<String> words = job.arguments();
    Invocation invocation = job.withArguments(words.subList(1, words.size()));
    if (invocation.arguments().equals(List.of("--server=stop"))) {
      stopListening();
      invocation.out().println("the server has stopped");
      return 0;
    } else if (invocation.arguments().equals(List.of("--server=status"))) {

      invocation
          .out()
          .printf(
              "server: process %d, %d jobs served, %d MB of heap%nsocket: %s%n",
              ProcessHandle.current().pid(), served.get(), heap.megabytes(), socket);
      return 0;
    }
    return Tool.named(words.getFirst()).run(invocation);
  }

  private void stopListening() {
    try (listener) {
      if (socketIdentity.equals(identity(socket))) {
        Files.delete(socket);
      }
    } catch (IOException e) {
      // A socket that is left behind is replaced by the next client.
    }
  }

  private static Object identity(Path file) {
    try {
      return Files.readAttributes(file, "unix:dev,ino,ctime");
    } catch (IOException e) {
      return Map.of();
    }
  }
}
