package stagcc.back;

import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.RtlPrinter;

/** Watches functions go through the back end. With any observer they go one at a time, in order. */
public interface RtlObserver {
  RtlObserver NONE = (pass, function, dump) -> {};

  /** Prints a function as it is at the moment. */
  interface Dump {
    void print(RtlPrinter.Lines lines);
  }

  /** Called just before a pass, so that it can be timed. */
  default void before(RtlPass pass, RtlFunction function) {}

  /** Called after each pass that ran. The dump can be printed only during the call. */
  void after(RtlPass pass, RtlFunction function, Dump dump);
}
