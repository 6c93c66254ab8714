package stagcc.middle.loop;

/** A 64-bit value that is {@code start + k * step} in iteration k of a loop. */
public record Evolution(Linear start, Linear step) {
  static Evolution invariant(Linear value) {
    return new Evolution(value, Linear.of(0));
  }

  public boolean isInvariant() {
    return step.is(0);
  }

  public Evolution plus(Evolution other, long factor) {
    return new Evolution(start.plus(other.start, factor), step.plus(other.step, factor));
  }

  Evolution times(long factor) {
    return new Evolution(start.times(factor), step.times(factor));
  }

  /** The same, {@code amount} further on. */
  public Evolution shifted(long amount) {
    return new Evolution(start.plus(amount), step);
  }
}
