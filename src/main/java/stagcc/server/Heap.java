package stagcc.server;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Moves garbage collection out of jobs and into the time between them.
 *
 * <p>A collection during a job copies that job's whole IR; one between jobs copies next to nothing.
 * So the young generation is large, and is emptied while the server waits. The serial collector
 * sizes it after each full collection, in proportion to the old generation's capacity, which
 * follows from the share of free space that it is told to keep. {@code launch.sh} sets the bounds,
 * and has new objects prefetched into every level of the cache, since later stages read them again.
 */
final class Heap {
  private static final int MEBIBYTE = 1 << 20;
  private static final long YOUNG_GARBAGE_WORTH_SWEEPING = 64L * MEBIBYTE;
  private static final long OLD_GARBAGE_WORTH_COLLECTING = 32L * MEBIBYTE;
  private static final long WORKING_CAPACITY = 420L * MEBIBYTE;
  private static final int IDLE_FREE_PERCENT = 20;

  private final Runtime runtime = Runtime.getRuntime();
  private long live;
  private volatile long afterSweep;
  private boolean shrunk;

  /** Where the filler goes, so that its allocation is not optimized away. */
  @SuppressWarnings("unused")
  private byte @Nullable [] filler;

  /** Takes the working size, as the JVM is started keeping 99 parts free for each one in use. */
  Heap() {
    filler = new byte[(int) (WORKING_CAPACITY / 100)];
    collect();
    filler = null;
  }

  /** To be called before a job. */
  synchronized void wake() {
    if (shrunk) {
      shrunk = false;
      keepFree(workingFreePercent());
      collect();
    }
  }

  /** Empties the young generation, by filling it, unless a job arrives first. */
  void tidy(BooleanSupplier isIdle) {
    if (used() - afterSweep > YOUNG_GARBAGE_WORTH_SWEEPING) {
      sweep(isIdle);
    }
    if (isIdle.getAsBoolean() && afterSweep - live > OLD_GARBAGE_WORTH_COLLECTING) {
      shrink(); // Only this frees the pages that the old generation has touched.
      wake();
      sweep(isIdle); // Now the next job need not wait for fresh pages.
    }
  }

  /** Makes room for another large job, which may follow too soon for {@link #tidy}. */
  void afterLargeJob() {
    if (used() - afterSweep > WORKING_CAPACITY / 2) {
      sweep(() -> true);
    }
  }

  /**
   * A collection shows as a fall in what is used. A weak reference would not show it: a job that
   * runs meanwhile can have its referent promoted, and then no young collection clears it.
   */
  private void sweep(BooleanSupplier isIdle) {
    for (long before = used(); isIdle.getAsBoolean(); ) {
      filler = new byte[MEBIBYTE];
      long now = used();
      if (now < before) {
        afterSweep = now;
        break;
      }
      before = now;
    }
    filler = null;
  }

  /** Returns to the system all the memory that is not in use. */
  synchronized void shrink() {
    if (!shrunk) {
      shrunk = true;
      keepFree(IDLE_FREE_PERCENT);
      collect();
    }
  }

  long megabytes() {
    return runtime.totalMemory() / MEBIBYTE;
  }

  private int workingFreePercent() {
    return Math.clamp(100 - 100 * live / WORKING_CAPACITY, IDLE_FREE_PERCENT, 99);
  }

  private void collect() {
    System.gc();
    live = used();
    afterSweep = live;
  }

  private long used() {
    return runtime.totalMemory() - runtime.freeMemory();
  }

  private static void keepFree(int percent) {
    HotSpotDiagnosticMXBean options =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    options.setVMOption("MinHeapFreeRatio", "0");
    options.setVMOption("MaxHeapFreeRatio", Integer.toString(percent));
    options.setVMOption("MinHeapFreeRatio", Integer.toString(percent));
  }
}
