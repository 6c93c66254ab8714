package stagcc.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Writes diagnostics as a SARIF 2.1.0 log. Notes become the related locations of their result. */
final class Sarif {
  private Sarif() {}

  static String log(String tool, SourceMap sources, List<Diagnostic> diagnostics) {
    StringJoiner results = new StringJoiner(",\n");
    for (int i = 0; i < diagnostics.size(); ) {
      Diagnostic diagnostic = diagnostics.get(i++);
      StringJoiner related = new StringJoiner(", ");
      for (; i < diagnostics.size() && diagnostics.get(i).level() == Severity.NOTE; i++) {
        related.add(
            "{" + physical(sources, diagnostics.get(i)) + message(diagnostics.get(i)) + "}");
      }
      String level = diagnostic.level() == Severity.FATAL ? "error" : diagnostic.level().name();
      String rule =
          diagnostic.option().isEmpty()
              ? diagnostic.message().name().replace('_', '-')
              : diagnostic.option();
      results.add(
          "{\"ruleId\": %s, \"level\": \"%s\", %s, \"locations\": [{%s%s}], \"relatedLocations\": [%s]}"
              .formatted(
                  Json.quote(diagnostic.option().isEmpty() ? rule.toLowerCase(Locale.ROOT) : rule),
                  level.toLowerCase(Locale.ROOT),
                  message(diagnostic),
                  physical(sources, diagnostic),
                  message(diagnostic),
                  related));
    }
    return """
    {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": %s}},
    "columnKind": "utf16CodeUnits", "results": [
    %s
    ]}]}
    """
        .formatted(Json.quote(tool), results);
  }

  private static String message(Diagnostic diagnostic) {
    return "\"message\": {\"text\": " + Json.quote(diagnostic.text()) + "}";
  }

  private static String physical(SourceMap sources, Diagnostic diagnostic) {
    int location = sources.inFile(diagnostic.location());
    if (location == SourceMap.NOWHERE) {
      return "";
    }
    Position position = sources.position(location);
    SourceFile file = sources.file(location);
    int before = Math.max(0, position.column() - 1);
    int column =
        new String(file.text().bytes(), location - file.base() - before, before, UTF_8).length()
            + 1;
    String uri = URLEncoder.encode(position.file(), UTF_8).replace("+", "%20").replace("%2F", "/");
    return "\"physicalLocation\": {\"artifactLocation\": {\"uri\": %s}, \"region\": {\"startLine\": %d, \"startColumn\": %d}}, "
        .formatted(Json.quote(uri), position.line(), column);
  }
}
