package stagcc.source;

import java.util.List;

/**
 * A message that is to be shown.
 *
 * @param level {@code NOTE}, {@code WARNING}, {@code ERROR} or {@code FATAL}, after the options
 * @param option the one that controls it, such as {@code -Werror=format}; or empty
 */
public record Diagnostic(
    Message message,
    Severity level,
    String text,
    String option,
    int location,
    List<Range> ranges) {}
