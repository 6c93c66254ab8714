package stagcc.source;

/** A location as people read it, after {@code #line}. Lines and byte columns count from 1. */
public record Position(String file, int line, int column) {
  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
