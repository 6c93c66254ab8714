package stagcc.front.preprocess;

import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.PreprocessorLexer;
import stagcc.host.Workers;

/**
 * Runs a preprocessor on a thread of its own, a little ahead of the parser. Nothing shows it:
 * before the preprocessor reports anything, and after each pragma, it waits until the parser has
 * asked for a token that it has not sent. So messages come in the same order, under the same
 * pragmas.
 */
public final class ReadAhead implements Tokens, AutoCloseable {
  private static final int BATCH = 2048;
  private static final int BATCHES_AHEAD = 8;

  /** Some tokens. After them the preprocessor may be waiting, or may have failed. */
  private record Batch(PpToken[] tokens, int count, boolean waits, @Nullable Throwable failure) {}

  private final Preprocessor preprocessor;
  private final BlockingQueue<Batch> queue = new ArrayBlockingQueue<>(BATCHES_AHEAD);
  private final Semaphore caughtUp = new Semaphore(0);
  private volatile boolean closed;
  private volatile boolean ended;
  private boolean started;

  private Batch reading = new Batch(new PpToken[0], 0, false, null);
  private int taken;

  public ReadAhead(Preprocessor preprocessor) {
    this.preprocessor = preprocessor;
  }

  @Override
  public PpToken next() {
    while (taken == reading.count) {
      if (taken > 0 && reading.tokens[taken - 1].getType() == Token.EOF) {
        return reading.tokens[taken - 1].copy();
      }
      receive();
    }
    return reading.tokens[taken++];
  }

  private void receive() {
    if (!started) {
      started = true;
      Workers.pool().execute(new Sender());
    } else if (reading.failure instanceof Error error) {
      throw error;
    } else if (reading.failure instanceof RuntimeException exception) {
      throw exception;
    } else if (reading.waits) {
      caughtUp.release();
    }
    try {
      Batch next = null;
      while (next == null) {
        boolean last = ended;
        next = queue.poll(1, TimeUnit.SECONDS);
        if (next == null && last) {
          throw new OutOfMemoryError("the preprocessor could not send its failure");
        }
      }
      reading = next;
      taken = 0;
      fetch(next);
    } catch (InterruptedException e) {
      throw new CancellationException();
    }
  }

  /**
   * The tokens are in the other core's cache. Here they all travel at once, where the parser would
   * wait for each in turn.
   */
  private static void fetch(Batch batch) {
    for (int i = 0; i < batch.count; i++) {
      batch.tokens[i].recognizeKeyword();
    }
  }

  /** Stops the preprocessor, if the parser has given up before the end. */
  @Override
  public void close() {
    closed = true;
    queue.clear();
    caughtUp.release();
  }

  @Override
  public Names names() {
    return preprocessor.names();
  }

  @Override
  public List<PpToken> pragmaWords(PpToken pragma) {
    return preprocessor.pragmaWords(pragma);
  }

  /** The preprocessor's thread. */
  private final class Sender implements Runnable {
    private PpToken[] tokens = new PpToken[BATCH];
    private int count;

    @Override
    public void run() {
      preprocessor.reporter().beforeEachReport(this::waitForParser);
      try {
        for (int type = 0; type != Token.EOF && !closed; ) {
          PpToken token = preprocessor.next();
          type = token.getType();
          tokens[count++] = token;
          if (type == PreprocessorLexer.Pragma) {
            waitForParser();
          } else if (count == BATCH || type == Token.EOF) {
            send(false, null);
          }
        }
      } catch (RuntimeException | Error failure) {
        send(false, failure);
      } finally {
        ended = true;
      }
    }

    private void waitForParser() {
      send(true, null);
      caughtUp.acquireUninterruptibly();
      if (closed) {
        throw new CancellationException();
      }
    }

    private void send(boolean waits, @Nullable Throwable failure) {
      try {
        if (!closed) {
          queue.put(new Batch(tokens, count, waits, failure));
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      tokens = new PpToken[BATCH];
      count = 0;
    }
  }
}
