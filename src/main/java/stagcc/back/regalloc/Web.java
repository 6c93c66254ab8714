package stagcc.back.regalloc;

import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Insn;
import stagcc.target.Mode;

/** Pseudo-registers that have been coalesced into one value, and where that value is kept. */
final class Web {
  /** Where it is alive. */
  final Ranges ranges;

  Mode mode;

  /** Each instruction that names it, in order: see {@link Mention}. */
  int[] mentions = {};

  int mentionCount;

  /** Its only definition, if running that again is as good as a reload. */
  @Nullable Insn constant;

  /** Whether more than one instruction writes it. */
  boolean isRewritten;

  /** Whether its ranges include places where it is not alive. */
  boolean isOverestimated;

  /** The register that was last given to any part of it; if it is not split, the only one. */
  int register = Interval.NO_REGISTER;

  /** Null unless it has been split; then all its parts, of which some may have no register. */
  @Nullable List<Interval> parts;

  /** Its home, where it is whenever no part has it in a register. */
  @Nullable FrameSlot slot;

  Web(Ranges ranges, Mode mode) {
    this.ranges = ranges;
    this.mode = mode;
  }
}
