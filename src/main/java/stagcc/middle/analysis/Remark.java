package stagcc.middle.analysis;

/** What a pass did, or could not do and why: a line of {@code -fopt-info}. */
public record Remark(boolean missed, int location, String text) {}
