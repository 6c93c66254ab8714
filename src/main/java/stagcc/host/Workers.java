package stagcc.host;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs independent pieces of work in parallel. Results never depend on the number of threads. */
public final class Workers {
  /** Trees as deep as the nesting limits allow are walked by recursion. */
  private static final long STACK_BYTES = 1L << 30;

  private static final Executor POOL = Executors.newCachedThreadPool(Workers::newThread);

  /** Does everything on the calling thread, in order. */
  public static final Workers SERIAL = new Workers(1);

  private final int threads;

  private final Caller caller;

  public Workers(int threads) {
    this(threads, Caller.SELF);
  }

  /** Workers that throw {@link CancellationException} once the caller has gone. */
  public Workers(int threads, Caller caller) {
    this.threads = threads;
    this.caller = caller;
  }

  /** Threads whose stacks are deep enough for any stage. */
  public static Executor pool() {
    return POOL;
  }

  public int threads() {
    return threads;
  }

  /** Applies {@code task} to each item. If some fail, the earliest item's failure is thrown. */
  public <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> task) {
    int count = items.size();
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(count);
    Throwable[] failures = new Throwable[count];
    AtomicInteger next = new AtomicInteger();
    Semaphore finished = new Semaphore(0);
    Runnable work =
        () -> {
          for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
            try {
              if (caller.mayBeGone()) {
                throw new CancellationException();
              }
              results.setRelease(i, task.apply(items.get(i)));
            } catch (RuntimeException | Error failure) {
              failures[i] = failure;
            }
            finished.release();
          }
        };
    for (int helper = 1; helper < Math.min(threads, count); helper++) {
      POOL.execute(work);
    }
    work.run();
    finished.acquireUninterruptibly(count);

    List<R> inOrder = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      switch (failures[i]) {
        case RuntimeException exception -> throw exception;
        case Error error -> throw error;
        case null, default -> inOrder.add(results.get(i));
      }
    }
    return inOrder;
  }

  public <T> void forEach(List<T> items, Consumer<? super T> task) {
    map(
        items,
        item -> {
          task.accept(item);
          return item;
        });
  }

  private static Thread newThread(Runnable task) {
    return Thread.ofPlatform().name("stagcc").daemon().stackSize(STACK_BYTES).unstarted(task);
  }
}
