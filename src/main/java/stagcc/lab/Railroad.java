package stagcc.lab;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.tool.Rule;

/** {@code --grammar-html}: a railroad diagram for each rule, in one page that needs no script. */
public final class Railroad {
  private static final int CHARACTER = 8;
  private static final int HALF_BOX = 12;
  private static final int GAP = 10;
  private static final int TURN = 10;

  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
      <title>The C grammar</title>
      <style>
      :root { color-scheme: light dark; --link: light-dark(#1b62ba, #7fb7f7); --faint: light-dark(#6c6f78, #8d95a6); }
      body { margin: 0; display: flex; font: 14px/1.5 system-ui, sans-serif; background: light-dark(#fffefb, #1a1d24); }
      nav { position: sticky; top: 0; flex: none; height: 100vh; overflow: auto; padding: 0 20px; background: light-dark(#f1efe9, #111318); }
      nav a { display: block; } a { color: var(--link); text-decoration: none; } a:hover { text-decoration: underline; }
      main { min-width: 0; padding: 0 24px; } section { overflow-x: auto; padding-bottom: 12px; }
      h2 { margin: 24px 0 0; font: 600 16px ui-monospace, monospace; } section:target h2 { color: var(--link); }
      p { margin: 0 0 6px; color: var(--faint); }
      path { fill: none; stroke: var(--faint); stroke-width: 1.5; }
      rect { fill: light-dark(#e3f3e4, #1f3526); stroke: var(--faint); } a rect { fill: light-dark(#e4eefb, #1d2c42); }
      text { font: 13px ui-monospace, "DejaVu Sans Mono", monospace; fill: currentColor; text-anchor: middle; dominant-baseline: central; }
      @media (max-width: 700px) { nav { display: none; } }
      </style>
      """;

  /** How far a diagram reaches along its track, above it and below it. */
  private record Size(int width, int above, int below) {}

  private final StringBuilder svg = new StringBuilder();

  private Railroad() {}

  public static String page(Dialect dialect) {
    Map<String, Diagram> diagrams = new LinkedHashMap<>();
    for (Rule rule : dialect.grammar.rules.values()) {
      diagrams.put(rule.name, Diagram.of(GrammarFile.body(rule.ast)));
    }
    StringBuilder page =
        new StringBuilder(HEAD)
            .append("<nav><h3>Rules</h3>")
            .append(links(diagrams.keySet().stream().sorted(), ""))
            .append("</nav><main>\n");
    diagrams.forEach(
        (name, diagram) -> {
          Pattern reference = Pattern.compile("(?<!')\\b" + name + "\\b");
          String users =
              links(
                  diagrams.keySet().stream()
                      .filter(
                          user ->
                              reference
                                  .matcher(Objects.requireNonNull(diagrams.get(user)).text())
                                  .find()),
                  ", ");
          String place = escape(dialect.spot(dialect.grammar.getRule(name).ast).toString());
          page.append(
              "<section id=\"%s\"><h2>%1$s</h2><p>%s%s</p>%s</section>\n"
                  .formatted(
                      name,
                      place,
                      users.isEmpty() ? "" : " · used by " + users,
                      new Railroad().picture(diagram)));
        });
    return page.append("</main></html>\n").toString();
  }

  private static String links(Stream<String> rules, String separator) {
    return rules
        .map(name -> "<a href=\"#%s\">%1$s</a>".formatted(name))
        .collect(Collectors.joining(separator));
  }

  private String picture(Diagram diagram) {
    Size size = size(diagram);
    int y = size.above + GAP;
    track("M1 %d v12 m0 -6 h%d m%d 0 h%2$d m0 -6 v12", y - 6, GAP, size.width);
    draw(diagram, GAP + 1, y);
    return "<svg width=\"%d\" height=\"%d\" role=\"img\" aria-label=\"%s\">%s</svg>"
        .formatted(size.width + 2 * GAP + 2, y + size.below + GAP, escape(diagram.text()), svg);
  }

  private static Size size(Diagram diagram) {
    return switch (diagram) {
      case Diagram.Box box ->
          new Size(label(box).length() * CHARACTER + 4 * GAP, HALF_BOX, HALF_BOX);
      case Diagram.Sequence sequence ->
          sequence.parts().stream()
              .map(Railroad::size)
              .reduce(
                  new Size(0, 0, 0),
                  (a, b) ->
                      new Size(
                          a.width + b.width,
                          Math.max(a.above, b.above),
                          Math.max(a.below, b.below)));
      case Diagram.Choice choice -> {
        Size all =
            choice.ways().stream()
                .map(Railroad::size)
                .reduce(
                    (a, b) ->
                        new Size(Math.max(a.width, b.width), a.above, drop(a.below, b) + b.below))
                .orElseThrow();
        yield new Size(all.width + 4 * TURN, all.above, all.below);
      }
      case Diagram.Loop loop -> {
        Size body = size(loop.body());
        yield new Size(body.width + 2 * TURN, body.above, body.below + GAP);
      }
    };
  }

  /** How far beneath the first track the next lies, when the ways so far reach {@code below} it. */
  private static int drop(int below, Size next) {
    return Math.max(2 * TURN, below + GAP + next.above);
  }

  private void draw(Diagram diagram, int x, int y) {
    int width = size(diagram).width;
    switch (diagram) {
      case Diagram.Box box -> {
        track("M%d %d h%d m%d 0 h%3$d", x, y, GAP, width - 2 * GAP);
        String shape =
            "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\"/><text x=\"%d\" y=\"%d\">%s</text>"
                .formatted(
                    x + GAP,
                    y - HALF_BOX,
                    width - 2 * GAP,
                    2 * HALF_BOX,
                    box.isRule() ? 2 : HALF_BOX,
                    x + width / 2,
                    y,
                    escape(label(box)));
        svg.append(box.isRule() ? "<a href=\"#" + box.text() + "\">" + shape + "</a>" : shape);
      }
      case Diagram.Sequence sequence -> {
        for (Diagram part : sequence.parts()) {
          draw(part, x, y);
          x += size(part).width;
        }
      }
      case Diagram.Choice choice -> drawWays(choice.ways(), x, y, width);
      case Diagram.Loop loop -> {
        int depth = size(diagram).below;
        track("M%d %d h%d m%d 0 h%3$d", x, y, TURN, width - 2 * TURN);
        track(
            "M%d %d q%d 0 %3$d %3$d v%d q0 %3$d -%3$d %3$d H%d q-%3$d 0 -%3$d -%3$d v-%4$d q0 -%3$d"
                + " %3$d -%3$d",
            x + width - TURN, y, TURN, Math.max(0, depth - 2 * TURN), x + TURN);
        draw(loop.body(), x + TURN, y);
      }
    }
  }

  private void drawWays(List<Diagram> ways, int x, int y, int width) {
    int below = -1;
    for (Diagram way : ways) {
      Size size = size(way);
      int depth = below < 0 ? 0 : drop(below, size);
      int end = x + 2 * TURN + size.width;
      if (depth == 0) {
        track("M%d %d h%d M%d %2$d H%d", x, y, 2 * TURN, end, x + width);
      } else {
        track("M%d %d q%d 0 %3$d %3$d v%d q0 %3$d %3$d %3$d", x, y, TURN, depth - 2 * TURN);
        track(
            "M%d %d H%d q%d 0 %4$d -%4$d v-%d q0 -%4$d %4$d -%4$d",
            end, y + depth, x + width - 2 * TURN, TURN, depth - 2 * TURN);
      }
      draw(way, x + 2 * TURN, y + depth);
      below = depth + size.below;
    }
  }

  private void track(String path, int... numbers) {
    svg.append("<path d=\"")
        .append(path.formatted(IntStream.of(numbers).boxed().toArray()))
        .append("\"/>");
  }

  private static String label(Diagram.Box box) {
    return box.text().replaceFirst("^'(.*)'$", "$1");
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
  }
}
