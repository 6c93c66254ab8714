package stagcc.back.regalloc;

/** An instruction's use or definition of a value, packed into an integer that sorts by position. */
final class Mention {
  static final int READS = 1;
  static final int WRITES = 1 << 1;
  static final int EARLY = 1 << 2;

  /** Memory will not do. */
  static final int NEEDS_REGISTER = 1 << 3;

  private static final int FLAG_BITS = 4;

  private Mention() {}

  static int of(int insn, int flags) {
    return insn << FLAG_BITS | flags;
  }

  static int insn(int mention) {
    return mention >>> FLAG_BITS;
  }

  /** The even position of its instruction. */
  static int position(int mention) {
    return 2 * insn(mention);
  }

  static boolean has(int mention, int flag) {
    return (mention & flag) != 0;
  }

  /** The first position at which it needs the value's register. */
  static int start(int mention) {
    return position(mention) + (has(mention, READS | EARLY) ? 0 : 1);
  }

  static int end(int mention) {
    return position(mention) + (has(mention, WRITES) ? 2 : 1);
  }
}
