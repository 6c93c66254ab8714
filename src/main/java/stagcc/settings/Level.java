package stagcc.settings;

/** An optimization level. */
public enum Level {
  O0,
  OG,
  O1,
  OS,
  O2,
  O3;

  public boolean optimizes() {
    return this != O0;
  }

  public boolean atLeast(Level other) {
    return compareTo(other) >= 0;
  }
}
