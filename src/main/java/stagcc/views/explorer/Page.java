package stagcc.views.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import stagcc.source.Json;
import stagcc.source.SourceMap;
import stagcc.source.SourceText;
import stagcc.views.FlowGraph;
import stagcc.views.FlowGraph.Line;

/**
 * Writes the page. Its data is JSON: {@code texts} holds each distinct line once, and a list of
 * lines is pairs of an index there and a line of the function's source, or 0. A step of GIMPLE or
 * RTL has an index into {@code passes}, and has {@code blocks} unless it changed nothing.
 */
final class Page {
  /** What the page says of a pass. */
  record PassInfo(String name, String about) {}

  private static final List<String> SCRIPTS =
      List.of("colour.js", "diff.js", "graph.js", "explorer.js");

  private final SourceMap sources;
  private final Map<String, Integer> texts = new LinkedHashMap<>();
  private final List<SourceText> files = new ArrayList<>();

  Page(SourceMap sources) {
    this.sources = sources;
  }

  String write(
      String file, String options, Collection<Story> stories, Collection<PassInfo> passes) {
    String functions = array(stories, this::function);
    String data =
        "{\"file\":"
            + Json.quote(file)
            + ",\"options\":"
            + Json.quote(options)
            + ",\"functions\":"
            + functions
            + ",\"passes\":"
            + array(
                passes,
                pass ->
                    "{\"name\":"
                        + Json.quote(pass.name)
                        + ",\"about\":"
                        + Json.quote(pass.about)
                        + "}")
            + ",\"sources\":"
            + array(files, Page::source)
            + ",\"texts\":"
            + array(texts.keySet(), Json::quote)
            + "}";
    return resource("page.html")
        .replace("/*STYLE*/", resource("style.css"))
        .replace(
            "/*SCRIPT*/", SCRIPTS.stream().map(Page::resource).collect(Collectors.joining("\n")))
        .replace("/*DATA*/", data.replace("<", "\\u003c"));
  }

  private String function(Story story) {
    SourceText file = sources.file(story.end).text();
    if (!files.contains(file)) {
      files.add(file);
    }
    return "{\"name\":"
        + Json.quote(story.name)
        + ",\"source\":"
        + files.indexOf(file)
        + ",\"first\":"
        + Math.max(1, place(story.start, file))
        + ",\"last\":"
        + place(story.end, file)
        + ",\"tokens\":"
        + lines(story.tokens, file)
        + ",\"parse\":"
        + lines(story.parse, file)
        + ",\"generic\":"
        + lines(story.generic, file)
        + ",\"assembly\":"
        + lines(story.assembly, file)
        + ",\"gimple\":"
        + array(story.gimple, step -> step(step, file))
        + ",\"rtl\":"
        + array(story.rtl, step -> step(step, file))
        + "}";
  }

  private String step(Story.Step step, SourceText file) {
    FlowGraph graph = step.graph();
    String blocks =
        graph == null
            ? ""
            : ",\"blocks\":"
                + array(
                    graph.nodes(),
                    node ->
                        "{\"lines\":"
                            + lines(node.lines(), file)
                            + ",\"successors\":"
                            + node.successors()
                            + "}");
    return "{\"pass\":" + step.pass() + blocks + "}";
  }

  private String lines(List<Line> lines, SourceText file) {
    return array(
        lines,
        line ->
            texts.computeIfAbsent(line.text(), _ -> texts.size())
                + ","
                + place(line.location(), file));
  }

  private int place(int location, SourceText file) {
    if (sources.inFile(location) == SourceMap.NOWHERE || sources.file(location).text() != file) {
      return 0;
    }
    return file.line(sources.inFile(location) - sources.file(location).base());
  }

  private static String source(SourceText file) {
    return array(
        new String(file.bytes(), file.start(), file.bytes().length - file.start(), UTF_8)
            .lines()
            .toList(),
        Json::quote);
  }

  private static <T> String array(Collection<T> items, Function<T, String> writer) {
    StringJoiner array = new StringJoiner(",", "[", "]");
    items.forEach(item -> array.add(writer.apply(item)));
    return array.toString();
  }

  private static String resource(String name) {
    try {
      return IOUtils.resourceToString("/stagcc/explorer/" + name, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
