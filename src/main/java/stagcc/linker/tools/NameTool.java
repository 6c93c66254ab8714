package stagcc.linker.tools;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import stagcc.host.Invocation;
import stagcc.linker.common.Arguments;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.common.StaticLibrary;
import stagcc.object.archive.Archive;
import stagcc.object.elf.ElfFile;
import stagcc.object.macho.MachOFile;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;
import stagcc.target.Target;

/** {@code stag-nm}: lists the symbols of objects, archives and linked files. */
@CommandLine.Command(
    name = "stag-nm",
    description = "Lists the symbols in files.",
    sortOptions = false)
public final class NameTool {
  private static final int ADDRESS_DIGITS = 16;

  @CommandLine.Option(
      names = {"-g", "--extern-only"},
      description = "Only global symbols.")
  boolean externalOnly;

  @CommandLine.Option(
      names = {"-u", "--undefined-only"},
      description = "Only undefined symbols.")
  boolean undefinedOnly;

  @CommandLine.Option(
      names = {"-U", "--defined-only"},
      description = "Only defined symbols.")
  boolean definedOnly;

  @CommandLine.Option(
      names = {"-D", "--dynamic"},
      description = "The symbols that the loader sees.")
  boolean dynamic;

  @CommandLine.Option(
      names = {"-A", "-o", "--print-file-name"},
      description = "Start each line with the file.")
  boolean withFile;

  @CommandLine.Option(
      names = {"-S", "--print-size"},
      description = "Show sizes too.")
  boolean withSize;

  @CommandLine.Option(
      names = {"-n", "-v", "--numeric-sort"},
      description = "Sort by address.")
  boolean byAddress;

  @CommandLine.Option(names = "--size-sort", description = "Sort by size.")
  boolean bySize;

  @CommandLine.Option(
      names = {"-p", "--no-sort"},
      description = "Keep the order of the file.")
  boolean unsorted;

  @CommandLine.Option(
      names = {"-r", "--reverse-sort"},
      description = "Reverse the order.")
  boolean reversed;

  @CommandLine.Option(
      names = {"-t", "--radix"},
      paramLabel = "d|o|x",
      description = "The base of numbers.")
  char radix = 'x';

  @CommandLine.Option(
      names = {"-f", "--format"},
      paramLabel = "bsd|posix|just-symbols",
      description = "The layout of a line.")
  String format = "bsd";

  @CommandLine.Option(
      names = {"-P", "--portability"},
      description = "As --format=posix.")
  boolean posix;

  @CommandLine.Option(
      names = {"-j", "--just-symbols"},
      description = "As --format=just-symbols.")
  boolean namesOnly;

  @CommandLine.Option(
      names = {"-B", "--no-demangle", "--quiet", "--with-symbol-versions"},
      description = "Accepted; this is the default.")
  boolean ignored;

  @CommandLine.Option(
      names = {"-V", "--version"},
      description = "Print the version.")
  boolean version;

  @CommandLine.Option(
      names = {"-h", "--help"},
      description = "Print this text.")
  boolean help;

  @CommandLine.Parameters(
      paramLabel = "FILE",
      description = "The files (default a.out). @FILE reads more arguments.")
  List<String> files = new ArrayList<>();

  private final LinkContext context;

  private NameTool(LinkContext context) {
    this.context = context;
  }

  /** Runs the tool and returns its exit status. */
  public static int run(Invocation invocation) {
    LinkContext context =
        new LinkContext(
            Target.host(),
            invocation,
            new Diagnostics("stag-nm", new SourceMap(), invocation.err()),
            Map.of(),
            null);
    NameTool tool = new NameTool(context);
    try {
      CommandLine commandLine =
          tool.parse(new Arguments(invocation.arguments(), context).remaining());
      if (tool.help) {
        commandLine.usage(invocation.out(), CommandLine.Help.Ansi.OFF);
      } else if (tool.version) {
        invocation.out().println("stag-nm (stagcc; compatible with GNU nm) 2.40");
      } else {
        (tool.files.isEmpty() ? List.of("a.out") : tool.files).forEach(tool::listFile);
      }
      context.stopOnErrors();
      return 0;
    } catch (CompilationStopped _) {
      return 1;
    }
  }

  private CommandLine parse(List<String> arguments) {
    CommandLine commandLine =
        new CommandLine(this).setOverwrittenOptionsAllowed(true).setExpandAtFiles(false);
    try {
      commandLine.parseArgs(arguments.toArray(new String[0]));
    } catch (CommandLine.ParameterException failure) {
      throw context.stop(
          LinkerMessage.TOOL_FAILURE,
          String.valueOf(failure.getMessage())
              .replaceFirst("^Unknown option", "unrecognized option"));
    }
    if (!format.matches("(?i)[bpj].*") || "dox".indexOf(radix) < 0) {
      throw context.stop(
          LinkerMessage.BAD_LINKER_OPTION_VALUE,
          "dox".indexOf(radix) < 0 ? radix : format,
          "--format or --radix");
    }
    posix |= format.matches("(?i)p.*");
    namesOnly |= format.matches("(?i)j.*");
    return commandLine;
  }

  /** A file that cannot be listed is reported, and the others are still listed. */
  private void listFile(String file) {
    try {
      byte[] bytes = context.guard(file, () -> context.invocation().read(file));
      if (bytes.length == 0) {
        // libtool tries the tool on /dev/null, and looks for this name in the first line.
        context.invocation().err().println("stag-nm: '" + file + "' is empty");
      } else if (!Archive.isArchive(bytes)) {
        list(bytes, file, file, files.size() > 1);
      } else {
        Archive archive = context.guard(file, () -> Archive.read(bytes));
        if (files.size() > 1 && !withFile && !posix && !namesOnly) {
          context.invocation().out().println("\n" + file + ":");
        }
        archive.members().forEach(member -> listMember(archive, member, file));
      }
    } catch (CompilationStopped _) {
      // It has been counted, for the exit status.
    }
  }

  private void listMember(Archive archive, Archive.Member member, String file) {
    byte[] content =
        context.guard(
            StaticLibrary.describe(file, member),
            () -> archive.content(member, context.invocation().resolve(file)));
    String label = posix ? file + "[" + member.name() + "]" : file + ":" + member.name();
    if (ElfFile.isElf(content, 0) || MachOFile.isMachO(content)) {
      list(content, label, posix ? label : member.name(), true);
    }
  }

  private void list(byte[] bytes, String label, String heading, boolean headed) {
    List<ListedSymbol> symbols =
        new ArrayList<>(context.guard(label, () -> ListedSymbol.of(bytes, dynamic)));
    StringBuilder out =
        new StringBuilder(
            headed && !withFile && !namesOnly ? (posix ? "" : "\n") + heading + ":\n" : "");
    if (symbols.isEmpty()) {
      context.invocation().err().println("stag-nm: " + heading + ": no symbols");
    }
    symbols.removeIf(
        symbol ->
            (externalOnly && !symbol.external())
                || (symbol.defined() ? undefinedOnly : definedOnly)
                || (bySize && (symbol.size() == 0 || !symbol.defined())));
    Comparator<ListedSymbol> byName =
        Comparator.comparing(symbol -> dynamic ? symbol.name().split("@", -1)[0] : symbol.name());
    Comparator<ListedSymbol> order =
        bySize
            ? Comparator.comparingLong(ListedSymbol::size).thenComparing(byName)
            : byAddress
                ? Comparator.comparing(ListedSymbol::defined)
                    .thenComparingLong(symbol -> symbol.defined() ? symbol.value() : 0)
                    .thenComparing(byName)
                : byName;
    if (!unsorted) {
      symbols.sort(reversed ? order.reversed() : order);
    }
    for (ListedSymbol symbol : symbols) {
      out.append(withFile ? label + (posix ? ": " : ":") : "").append(line(symbol)).append('\n');
    }
    context.invocation().out().print(out);
  }

  private String line(ListedSymbol symbol) {
    if (namesOnly) {
      return symbol.name();
    }
    if (posix) {
      return symbol.name()
          + " "
          + symbol.letter()
          + " "
          + (symbol.defined()
              ? number(symbol.value()) + " " + (symbol.size() != 0 ? number(symbol.size()) : "")
              : " ".repeat(Long.BYTES));
    }
    String value =
        !symbol.defined()
            ? " ".repeat(ADDRESS_DIGITS)
            : padded(bySize && !withSize ? symbol.size() : symbol.value());
    return value
        + (withSize && symbol.defined() && symbol.size() != 0 ? " " + padded(symbol.size()) : "")
        + " "
        + symbol.letter()
        + " "
        + symbol.name();
  }

  private String number(long value) {
    return radix == 'x'
        ? Long.toHexString(value)
        : radix == 'o' ? Long.toOctalString(value) : Long.toString(value);
  }

  private String padded(long value) {
    return "0".repeat(Math.max(0, ADDRESS_DIGITS - number(value).length())) + number(value);
  }
}
