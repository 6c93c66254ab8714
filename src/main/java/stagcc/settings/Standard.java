package stagcc.settings;

/** An edition of ISO C. */
public enum Standard {
  C89(0),
  C94(199409),
  C99(199901),
  C11(201112),
  C17(201710),
  C23(202311);

  private final int version;

  Standard(int version) {
    this.version = version;
  }

  /** The value of {@code __STDC_VERSION__}, or 0 where there is none. */
  public int version() {
    return version;
  }

  public boolean atLeast(Standard other) {
    return version >= other.version;
  }
}
