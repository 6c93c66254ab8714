package stagcc.back;

import stagcc.settings.Level;
import stagcc.settings.Settings;

/** The back end's passes, in their order. Names are GCC's for the passes that do the same. */
public enum RtlPass {
  EXPAND(
      "expand",
      Level.O0,
      "Turns GIMPLE into register transfers, phis into copies, and switches into tables and"
          + " branches."),
  PROFILE(
      "profile_estimate", Level.OG, "Finds the loops, and estimates how often each block runs."),
  COMBINE(
      "combine",
      Level.O0,
      "Gives each instruction the cheapest pattern of the machine description, which may absorb the"
          + " instructions that feed it."),
  LOOP_INVARIANT(
      "loop2_invariant", Level.O1, "Moves the loading of constants and addresses out of loops."),
  SPLIT_FOR_FRAME(
      "split_ranges",
      Level.O1,
      "Copies values where the frame is first needed, so that a path that returns early saves no"
          + " registers."),
  ALLOCATE(
      "ira",
      Level.O0,
      "Gives each value a register, splitting and spilling those that do not fit."),
  JUMP(
      "jump2",
      Level.OG,
      "Removes the blocks that only jump, and merges those that always follow one another."),
  COPIES(
      "cprop_hardreg",
      Level.O1,
      "Drops the moves and reloads of values that are in their register already."),
  PEEPHOLE(
      "peephole2",
      Level.O1,
      "Replaces adjacent instructions with better ones, by the machine description."),
  SPECULATE(
      "ce3",
      Level.O1,
      "Sets a register before a branch, where that saves one way out of it a jump."),
  FRAME(
      "pro_and_epilogue",
      Level.O0,
      "Lays out the frame, and places the prologue on just the paths that need it."),
  CROSS_JUMP("crossjump", Level.OS, "Shares the instructions with which several blocks end."),
  DUPLICATE(
      "compgotos",
      Level.O2,
      "Copies an indirect jump into the blocks that lead to it, so that each is predicted by"
          + " itself."),
  LAYOUT(
      "bbro",
      Level.O1,
      "Orders the blocks so that likely paths fall through, and aligns hot loops."),
  COMPARISONS("cmpelim", Level.O1, "Drops the comparisons whose outcome is in the flags already."),
  FINAL("final", Level.O0, "Writes each instruction's assembly.");

  private final String passName;
  private final Level least;
  private final String description;

  RtlPass(String passName, Level least, String description) {
    this.passName = passName;
    this.least = least;
    this.description = description;
  }

  /** As in {@code -fdump-rtl-NAME}. */
  public String passName() {
    return passName;
  }

  /** One sentence on what it does. */
  public String description() {
    return description;
  }

  /** Whether {@code -fdisable-rtl-NAME} can do anything. A disabled combine still selects. */
  public boolean canBeDisabled() {
    return least != Level.O0 || this == COMBINE;
  }

  public boolean isEnabled(Settings settings) {
    return least == Level.O0 || (settings.level().atLeast(least) && !isDisabled(settings));
  }

  boolean isDisabled(Settings settings) {
    return !settings.disabledPasses().isEmpty()
        && settings.disabledPasses().contains("rtl-" + passName);
  }
}
