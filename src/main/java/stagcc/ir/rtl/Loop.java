package stagcc.ir.rtl;

import org.jspecify.annotations.Nullable;

/** A cycle of blocks. Each block names the innermost one around it. */
public final class Loop {
  public final BasicBlock header;
  public @Nullable Loop parent;

  /** 1 for an outermost loop. */
  public int depth;

  /** Whether it can be entered other than at its header. */
  public boolean hasSideEntry;

  /** How often it is entered. */
  public float entryFrequency;

  public Loop(BasicBlock header) {
    this.header = header;
  }

  public boolean contains(BasicBlock block) {
    Loop loop = block.loop;
    while (loop != null && loop.depth > depth) {
      loop = loop.parent;
    }
    return loop == this;
  }

  /** The innermost loop that contains both blocks. */
  public static @Nullable Loop around(BasicBlock one, BasicBlock other) {
    Loop loop = one.loop;
    while (loop != null && !loop.contains(other)) {
      loop = loop.parent;
    }
    return loop;
  }
}
