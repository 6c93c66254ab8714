package stagcc.back.regalloc;

/** A web, or a part of one, that wants a single register throughout. */
final class Interval {
  static final int NO_REGISTER = -1;

  /** Keeps the weight of short intervals in bounds, so that their order is not decided by noise. */
  private static final int SIZE_BIAS = 50;

  /** What a mention costs in memory, when a reload costs 1. */
  private static final float FOLDED_COST = 0.7f;

  private static final float CONSTANT_COST = 0.5f;

  final Web web;
  final Ranges ranges;
  final int[] mentions;
  final int size;

  /** How many splits have led to it. */
  final int generation;

  /** What it would cost to keep it in memory; infinite for one that cannot be made smaller. */
  float cost;

  int register = NO_REGISTER;

  /** Whether it has been cut down to one loop or block. */
  boolean isCompact;

  /** Whether it is a copy, loaded for one instruction, of a value that stays in memory. */
  boolean isReload;

  /** Whether its register may hold a value that the web's home lacks. */
  boolean isDirty;

  Interval(Web web, Ranges ranges, int[] mentions, int generation, Positions positions) {
    this.web = web;
    this.ranges = ranges;
    this.mentions = mentions;
    this.generation = generation;
    this.size = ranges.size();
    for (int mention : mentions) {
      cost += cost(web, mention) * positions.frequencyAt(Mention.position(mention));
    }
  }

  /** What one run of a mention costs if the value is not in a register. */
  static float cost(Web web, int mention) {
    boolean reads = Mention.has(mention, Mention.READS);
    if (web.constant != null) {
      return reads ? CONSTANT_COST : 0;
    }
    float accesses = reads && Mention.has(mention, Mention.WRITES) ? 2 : 1;
    return Mention.has(mention, Mention.NEEDS_REGISTER) ? accesses : accesses * FOLDED_COST;
  }

  /** The claim to a register: the cost of going without, for each position that it takes. */
  float weight() {
    return cost / (size + SIZE_BIAS);
  }

  boolean isMinimal() {
    return cost == Float.POSITIVE_INFINITY;
  }
}
