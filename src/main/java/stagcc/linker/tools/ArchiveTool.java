package stagcc.linker.tools;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import stagcc.host.Invocation;
import stagcc.linker.common.Arguments;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.common.StaticLibrary;
import stagcc.object.archive.Archive;
import stagcc.object.archive.ArchiveWriter;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;
import stagcc.target.Target;

/**
 * {@code stag-ar} and {@code stag-ranlib}. The first word of ar is a cluster of letters, as in
 * {@code ar rcs}.
 */
public final class ArchiveTool {
  private static final String OPERATIONS = "dmpqrtx";
  private static final String MODIFIERS = "abcDfiloOPsSTuUvV";
  private static final String USAGE =
      """
      Usage: stag-ar [-]{d|m|p|q|r|s|t|x}[abcDisSTuv] [POSITION] ARCHIVE [FILE...]
             stag-ranlib [-D] ARCHIVE...
        d  delete members          m  move members        p  print members
        q  append files            r  replace or add      s  only write the index
        t  list members            x  extract members
        a  after POSITION          b, i  before POSITION  c  create without a message
        S  write no index          T  make a thin archive v  say what is done
        D  store no dates or owners, which is always so   u  has no effect, for the same reason
        @<file>  read more arguments from <file>
      The modifiers [D] and [T] are those of GNU ar.
      """;

  private final LinkContext context;
  private final Invocation invocation;
  private final String letters;
  private final String name;
  private final List<ArchiveWriter.Entry> entries = new ArrayList<>();
  private boolean thin;

  private ArchiveTool(LinkContext context, String letters, String name) {
    this.context = context;
    this.invocation = context.invocation();
    this.letters = letters;
    this.name = name;
  }

  /** Runs {@code stag-ar}, and returns its exit status. */
  public static int run(Invocation invocation) {
    return run("stag-ar", invocation, ArchiveTool::archive);
  }

  /** Runs {@code stag-ranlib}, and returns its exit status. */
  public static int runRanlib(Invocation invocation) {
    return run(
        "stag-ranlib",
        invocation,
        (context, words) -> {
          words.removeAll(
              List.of("-D", "-U", "-t", "-c", "-s", "-q", "-no_warning_for_no_symbols"));
          if (words.isEmpty()) {
            throw context.stop(LinkerMessage.NO_LINKER_INPUTS);
          }
          words.forEach(
              archive -> new ArchiveTool(context, "s", archive).perform('s', List.of(), ""));
        });
  }

  private static int run(
      String tool, Invocation invocation, BiConsumer<LinkContext, List<String>> action) {
    LinkContext context =
        new LinkContext(
            Target.host(),
            invocation,
            new Diagnostics(tool, new SourceMap(), invocation.err()),
            Map.of(),
            null);
    try {
      List<String> words =
          new ArrayList<>(new Arguments(invocation.arguments(), context).remaining());
      if (words.contains("--version")
          || words.equals(List.of("-V"))
          || words.equals(List.of("V"))) {
        invocation.out().println(tool + " (stagcc; compatible with GNU Binutils) 2.40");
      } else if (words.contains("--help") || words.equals(List.of("-h"))) {
        invocation.out().print(USAGE);
      } else {
        action.accept(context, words);
      }
      context.stopOnErrors();
      return 0;
    } catch (CompilationStopped _) {
      return 1;
    }
  }

  private static void archive(LinkContext context, List<String> words) {
    StringBuilder cluster = new StringBuilder(words.remove("--thin") ? "T" : "");
    for (boolean first = true; !words.isEmpty() && (first || words.getFirst().startsWith("-")); ) {
      String word = words.removeFirst();
      if (word.equals("--plugin") && !words.isEmpty()) {
        words.removeFirst();
      } else if (!word.startsWith("--plugin=")) {
        cluster.append(word.substring(word.startsWith("-") ? 1 : 0));
        first = false;
      }
    }
    String letters = cluster.toString();
    String operations = letters.replaceAll("[" + MODIFIERS + "]", "");
    if (!operations.matches("[" + OPERATIONS + "]*")) {
      throw context.stop(LinkerMessage.UNKNOWN_LINKER_OPTION, letters);
    }
    boolean positioned = letters.matches(".*[abi].*");
    if (operations.length() > 1
        || (operations.isEmpty() && !letters.contains("s"))
        || words.size() < (positioned ? 2 : 1)) {
      throw context.stop(
          LinkerMessage.TOOL_FAILURE, "one operation and an archive are needed; see --help");
    }
    String position = positioned ? words.removeFirst() : "";
    new ArchiveTool(context, letters, words.removeFirst())
        .perform(operations.isEmpty() ? 's' : operations.charAt(0), words, position);
  }

  private boolean has(char letter) {
    return letters.indexOf(letter) >= 0;
  }

  private void perform(char operation, List<String> files, String position) {
    read(operation == 'r' || operation == 'q');
    switch (operation) {
      case 't' ->
          selected(files)
              .forEach(
                  entry ->
                      invocation
                          .out()
                          .println(
                              (has('v')
                                      ? "rw-r--r-- 0/0 %6d Jan  1 00:00 1970 "
                                          .formatted(entry.content().length)
                                      : "")
                                  + shown(entry)));
      case 'p' -> selected(files).forEach(entry -> invocation.out().writeBytes(entry.content()));
      case 'x' -> selected(files).forEach(this::extract);
      default -> {
        edit(operation, files, position);
        context.stopOnErrors();
        context.write(
            name, context.guard(name, () -> ArchiveWriter.write(entries, thin, !has('S'))), false);
      }
    }
  }

  private void read(boolean mayCreate) {
    thin = has('T');
    if (mayCreate && !context.exists(name)) {
      if (!has('c')) {
        invocation.err().println("stag-ar: creating " + name);
      }
      return;
    }
    byte[] bytes = context.guard(name, () -> invocation.read(name));
    if (bytes.length > 0 || !mayCreate) {
      Archive archive = context.guard(name, () -> Archive.read(bytes));
      if (thin && !archive.isThin() && !archive.members().isEmpty()) {
        throw context.stop(
            LinkerMessage.TOOL_FAILURE,
            "cannot convert existing library " + name + " to thin format");
      }
      thin |= archive.isThin();
      for (Archive.Member member : archive.members()) {
        entries.add(new ArchiveWriter.Entry(member.name(), content(archive, member, name)));
      }
    }
  }

  private byte[] content(Archive archive, Archive.Member member, String archiveName) {
    return context.guard(
        StaticLibrary.describe(archiveName, member),
        () -> archive.content(member, invocation.resolve(archiveName)));
  }

  private void edit(char operation, List<String> files, String position) {
    if (operation == 'd' || operation == 'm') {
      List<ArchiveWriter.Entry> chosen = new ArrayList<>();
      for (String file : files) {
        int index = indexOf(memberName(file));
        if (index >= 0) {
          chosen.add(entries.remove(index));
        } else if (operation == 'm') {
          missing(file);
        }
      }
      chosen.forEach(entry -> tell(operation, entry.name()));
      if (operation == 'm') {
        entries.addAll(insertionPoint(position), chosen);
      }
      return;
    }
    // Files of one name from two directories must both get in, so an old member is replaced only
    // once.
    Map<String, Deque<Integer>> replaceable = new HashMap<>();
    for (int i = 0; operation == 'r' && i < entries.size(); i++) {
      replaceable.computeIfAbsent(entries.get(i).name(), _ -> new ArrayDeque<>()).add(i);
    }
    List<ArchiveWriter.Entry> added = new ArrayList<>();
    for (String file : files) {
      for (ArchiveWriter.Entry entry : load(file)) {
        Integer index = replaceable.getOrDefault(entry.name(), new ArrayDeque<>()).poll();
        tell(index == null ? 'a' : 'r', file);
        if (index == null) {
          added.add(entry);
        } else {
          entries.set(index, entry);
        }
      }
    }
    entries.addAll(insertionPoint(position), added);
  }

  /** A thin archive that is added to a thin archive gives its members. */
  private List<ArchiveWriter.Entry> load(String file) {
    byte[] bytes = context.guard(file, () -> invocation.read(file));
    Archive inner =
        thin && Archive.isArchive(bytes) ? context.guard(file, () -> Archive.read(bytes)) : null;
    if (inner == null || !inner.isThin()) {
      context.inspect(file, () -> ArchiveWriter.definedSymbols(bytes));
      return List.of(new ArchiveWriter.Entry(memberName(file), bytes));
    }
    return inner.members().stream()
        .map(
            member -> {
              byte[] content = content(inner, member, file);
              return new ArchiveWriter.Entry(
                  memberName(Path.of(file).resolveSibling(member.name()).toString()), content);
            })
        .toList();
  }

  private String memberName(String file) {
    if (!thin || file.startsWith("/")) {
      return thin || has('P') ? file : file.substring(file.lastIndexOf('/') + 1);
    }
    return requireNonNull(invocation.resolve(name).normalize().getParent())
        .relativize(invocation.resolve(file).normalize())
        .toString();
  }

  private String shown(ArchiveWriter.Entry entry) {
    return thin ? Path.of(name).resolveSibling(entry.name()).toString() : entry.name();
  }

  private int indexOf(String member) {
    return IntStream.range(0, entries.size())
        .filter(i -> entries.get(i).name().equals(member))
        .findFirst()
        .orElse(-1);
  }

  private int insertionPoint(String position) {
    int index = position.isEmpty() ? -1 : indexOf(memberName(position));
    return index < 0 ? entries.size() : index + (has('a') ? 1 : 0);
  }

  private List<ArchiveWriter.Entry> selected(List<String> files) {
    List<ArchiveWriter.Entry> selected = new ArrayList<>();
    for (String file : files) {
      int index = indexOf(memberName(file));
      if (index < 0) {
        missing(file);
      } else {
        selected.add(entries.get(index));
      }
    }
    return files.isEmpty() ? entries : selected;
  }

  private void missing(String file) {
    context.report(LinkerMessage.TOOL_FAILURE, "no entry " + file + " in archive " + name);
  }

  /** Only into the current directory, whatever path a member's name holds. */
  private void extract(ArchiveWriter.Entry entry) {
    String file = entry.name().substring(entry.name().lastIndexOf('/') + 1);
    if (thin || file.isEmpty() || file.indexOf(0) >= 0) {
      throw context.stop(
          LinkerMessage.TOOL_FAILURE, "cannot extract '" + entry.name() + "' from " + name);
    }
    tell('x', file);
    context.write("./" + file, entry.content(), false);
  }

  private void tell(char action, String file) {
    if (has('v')) {
      invocation.out().println(action + " - " + file);
    }
  }
}
