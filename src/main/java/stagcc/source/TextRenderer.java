package stagcc.source;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lays out a diagnostic for people: how the file was reached, the line, and the macros around it.
 */
final class TextRenderer {
  private static final String BOLD = "\033[1m";
  private static final String RED = "\033[1;31m";
  private static final String GREEN = "\033[1;32m";
  private static final String MAGENTA = "\033[1;35m";
  private static final String CYAN = "\033[1;36m";
  private static final String PLAIN = "\033[0m";
  private static final int MOST_MACRO_NOTES = 6;

  private final String tool;
  private final SourceMap sources;
  private final DiagnosticOptions options;
  private @Nullable SourceFile lastFile;

  TextRenderer(String tool, SourceMap sources, DiagnosticOptions options) {
    this.tool = tool;
    this.sources = sources;
    this.options = options;
  }

  String render(Diagnostic diagnostic) {
    StringBuilder out = new StringBuilder();
    String label =
        switch (diagnostic.level()) {
          case NOTE -> paint(CYAN, "note:");
          case WARNING -> paint(MAGENTA, "warning:");
          case FATAL -> paint(RED, "fatal error:");
          default -> paint(RED, "error:");
        };
    boolean withOption = options.showOption && !diagnostic.option().isEmpty();
    String text = diagnostic.text() + (withOption ? " [" + diagnostic.option() + "]" : "");
    int location = diagnostic.location();
    appendInclusions(out, sources.inFile(location));
    append(
        out,
        sources.inFile(location),
        label,
        diagnostic.level() == Severity.NOTE ? text : paint(BOLD, text),
        diagnostic.ranges());

    Deque<Integer> expansions = new ArrayDeque<>();
    for (int at = location; SourceMap.isFromMacro(at); at = sources.expansionSite(at)) {
      expansions.push(at);
    }
    while (expansions.size() > MOST_MACRO_NOTES) {
      expansions.pop();
    }
    for (int at : diagnostic.level() == Severity.NOTE ? List.<Integer>of() : expansions) {
      append(
          out,
          sources.spelling(at),
          paint(CYAN, "note:"),
          "in expansion of macro '" + sources.macroName(at) + "'",
          List.of());
    }
    return out.toString();
  }

  private void appendInclusions(StringBuilder out, int location) {
    if (location == SourceMap.NOWHERE || sources.file(location) == lastFile) {
      return;
    }
    lastFile = sources.file(location);
    for (int at = lastFile.includedAt();
        at != SourceMap.NOWHERE;
        at = sources.file(at).includedAt()) {
      Position position = sources.position(at);
      out.insert(0, "In file included from " + position.file() + ":" + position.line() + ":\n");
    }
  }

  private void append(
      StringBuilder out, int location, String label, String text, List<Range> ranges) {
    Object place = location == SourceMap.NOWHERE ? tool : sources.position(location);
    out.append(paint(BOLD, place + ":"))
        .append(' ')
        .append(label)
        .append(' ')
        .append(text)
        .append('\n');
    if (location != SourceMap.NOWHERE && options.showSource) {
      Excerpt excerpt = new Excerpt(sources, location, ranges);
      String number = "%5d".formatted(sources.position(location).line());
      out.append(number).append(" | ").append(excerpt.line()).append('\n');
      out.repeat(' ', number.length())
          .append(" | ")
          .append(paint(GREEN, excerpt.marks()))
          .append('\n');
    }
  }

  private String paint(String color, String text) {
    return options.color ? color + text + PLAIN : text;
  }
}
