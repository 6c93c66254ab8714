package stagcc.back.regalloc;

import java.util.Arrays;
import stagcc.ir.rtl.IntList;
import stagcc.target.Mode;

/** The registers that the allocator may hand out. Sets of registers are masks of their numbers. */
public final class RegisterFile {
  private static final int[] NONE = {};

  private final int[] general;
  private final int[] vector;
  private final long calleeSaved;
  private final long allocatable;

  /** Each array is in order of preference. */
  public RegisterFile(int[] general, int[] vector, long calleeSaved) {
    this.general = general;
    this.vector = vector;
    this.calleeSaved = calleeSaved;
    this.allocatable = mask(general) | mask(vector);
  }

  public static long mask(int... registers) {
    long mask = 0;
    for (int register : registers) {
      mask |= 1L << register;
    }
    return mask;
  }

  /** The numbers in some spans, each given by its first and its last. */
  public static int[] spans(int... ends) {
    IntList numbers = new IntList();
    for (int span = 0; span < ends.length; span += 2) {
      for (int number = ends[span]; number <= ends[span + 1]; number++) {
        numbers.add(number);
      }
    }
    return numbers.toArray();
  }

  public static boolean contains(long mask, int register) {
    return (mask & 1L << register) != 0;
  }

  /** This file less one general register. */
  public RegisterFile without(int reserved) {
    return new RegisterFile(
        Arrays.stream(general).filter(number -> number != reserved).toArray(), vector, calleeSaved);
  }

  /** The registers that can hold a mode. An x87 value has none: it lives in the frame. */
  public int[] candidates(Mode mode) {
    return mode.isInteger() ? general : mode == Mode.F80 ? NONE : vector;
  }

  public long calleeSaved() {
    return calleeSaved;
  }

  public long allocatable() {
    return allocatable;
  }

  /** What a call overwrites. */
  public long callerSaved() {
    return allocatable & ~calleeSaved;
  }

  /**
   * The registers that do not keep a value of this mode over a call. A callee saves at most eight
   * bytes of each.
   */
  public long lostInCalls(Mode mode) {
    return mode.size() > Long.BYTES ? allocatable : callerSaved();
  }
}
