package stagcc.assembler.unit;

/**
 * A point in a section, noted before the lengths of its gaps are known.
 *
 * @param offset the number of fixed bytes before it
 * @param gaps the number of gaps before it
 */
public record Place(Contents section, long offset, int gaps) {
  /** The distance from the start of the section, in the layout so far. */
  public long address() {
    return offset + section.gapBytesBefore(gaps);
  }
}
