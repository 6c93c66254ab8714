package stagcc.middle;

import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.middle.analysis.Remark;

/**
 * Watches the optimizer, for dumps, timing and remarks. With any observer but {@link #NONE}, the
 * optimizer runs on the calling thread alone. An observer must change nothing.
 */
public interface PassObserver {
  PassObserver NONE = new PassObserver() {};

  /** A pass has run on a function. Other passes may run before it reaches the next function. */
  default void afterFunction(Pass pass, GimpleFunction function, long nanoseconds) {}

  /** An interprocedural pass has run. */
  default void afterUnit(Pass pass, GimpleUnit unit, long nanoseconds) {}

  /** Comes before the call that reports the end of the pass. */
  default void remark(Pass pass, Remark remark) {}
}
