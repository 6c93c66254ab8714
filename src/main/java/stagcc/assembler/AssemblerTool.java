package stagcc.assembler;

import static stagcc.source.SourceMap.NOWHERE;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import stagcc.assembler.text.TextOptions;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.host.Failures;
import stagcc.host.Invocation;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;
import stagcc.target.Target;

/** The command line of {@code stag-as}, which is that of GNU as. */
@CommandLine.Command(
    name = "stag-as",
    description = "Assembles text into an object file.",
    sortOptions = false,
    separator = " ")
public final class AssemblerTool {
  @CommandLine.Option(
      names = "-o",
      paramLabel = "FILE",
      description = "Write this object (default a.out).")
  String output = "a.out";

  @CommandLine.Option(
      names = "-I",
      paramLabel = "DIR",
      description = "Search DIR for .include and .incbin.")
  List<String> includeDirectories = new ArrayList<>();

  @CommandLine.Option(
      names = {"--defsym", "-defsym"},
      paramLabel = "NAME=VALUE",
      description = "Define a symbol.")
  List<String> definitions = new ArrayList<>();

  @CommandLine.Option(
      names = {"--target", "-target"},
      paramLabel = "TRIPLE",
      description = "Assemble for this target (default: the host).")
  @Nullable String triple;

  @CommandLine.Option(
      names = "-arch",
      paramLabel = "CPU",
      description = "Assemble for macOS on arm64 or x86_64.")
  @Nullable String architecture;

  @CommandLine.Option(
      names = "--noexecstack",
      description = "Mark the object as needing no executable stack.")
  boolean plainStack;

  @CommandLine.Option(
      names = "--execstack",
      description = "Mark the object as needing an executable stack.")
  boolean executableStack;

  @CommandLine.Option(
      names = {"-g", "--gen-debug", "--gdwarf-2", "--gdwarf-4", "--gdwarf-5", "--gdwarf2"},
      description = "Let debuggers step through the text (DWARF 5).")
  boolean debug;

  @CommandLine.Option(
      names = {"--64", "-EL", "-mabi=lp64", "--no-pad-sections", "-W", "--no-warn", "-Qy", "-c"},
      description = "Accepted and ignored.")
  boolean[] ignored = new boolean[0];

  @CommandLine.Option(names = "-v", description = "Print the version and go on.")
  boolean verbose;

  @CommandLine.Option(names = "--version", description = "Print the version.")
  boolean version;

  @CommandLine.Option(names = "--help", description = "Print this text.")
  boolean help;

  @CommandLine.Parameters(
      paramLabel = "FILE",
      description = "The texts, read as one; standard input if there is none.")
  List<String> inputs = new ArrayList<>();

  private AssemblerTool() {}

  /** Runs the tool and returns its exit status. */
  public static int run(Invocation invocation) {
    Diagnostics diagnostics = new Diagnostics("stag-as", new SourceMap(), invocation.err());
    try {
      AssemblerTool tool = new AssemblerTool();
      CommandLine commandLine = tool.parse(invocation.arguments(), diagnostics);
      if (tool.version || tool.verbose) {
        (tool.version ? invocation.out() : invocation.err())
            .println("stag-as (stagcc; compatible with the GNU assembler) 2.40");
      }
      if (tool.help) {
        commandLine.usage(invocation.out(), CommandLine.Help.Ansi.OFF);
      } else if (!tool.version) {
        tool.assemble(invocation, diagnostics);
      }
      return 0;
    } catch (CompilationStopped _) {
      return 1;
    }
  }

  /** What the options that a compiler passes on with {@code -Wa,} add to a text. */
  public static TextOptions textOptions(
      List<String> arguments, Target target, Diagnostics diagnostics) {
    if (arguments.isEmpty()) {
      return TextOptions.DEFAULT;
    }
    AssemblerTool tool = new AssemblerTool();
    tool.parse(arguments, diagnostics);
    return tool.textOptions(target, List.of());
  }

  private CommandLine parse(List<String> arguments, Diagnostics diagnostics) {
    CommandLine commandLine =
        new CommandLine(this)
            .setOverwrittenOptionsAllowed(true)
            .setExpandAtFiles(false)
            .setSeparator("=");
    try {
      commandLine.parseArgs(
          arguments.stream()
              .filter(
                  word ->
                      !word.startsWith("-march=")
                          && !word.startsWith("-mcpu=")
                          && !word.startsWith("-mtune="))
              .toArray(String[]::new));
      return commandLine;
    } catch (CommandLine.ParameterException failure) {
      throw diagnostics.stop(
          AssemblerMessage.ASSEMBLER_OPTION,
          NOWHERE,
          String.valueOf(failure.getMessage())
              .replaceFirst("^Unknown option", "unrecognized option"));
    }
  }

  private TextOptions textOptions(Target target, List<String> earlierInputs) {
    List<String> preamble = new ArrayList<>(definitions);
    if ((plainStack || executableStack) && !target.isApple()) {
      preamble.add(
          ".pushsection .note.GNU-stack,\"" + (executableStack ? "x" : "") + "\"\n.popsection");
    }
    earlierInputs.forEach(
        name ->
            preamble.add(".include \"" + name.replace("\\", "\\\\").replace("\"", "\\\"") + '"'));
    return new TextOptions(includeDirectories, preamble, debug);
  }

  private void assemble(Invocation invocation, Diagnostics diagnostics) {
    String wanted = architecture != null ? architecture + "-apple-macos" : triple;
    Target target =
        wanted == null
            ? Target.host()
            : Target.parse(wanted)
                .orElseThrow(
                    () ->
                        diagnostics.stop(
                            AssemblerMessage.UNKNOWN_ASSEMBLY_WORD, NOWHERE, "target", wanted));
    String last = inputs.isEmpty() ? "-" : inputs.removeLast();
    byte[] text;
    try {
      text = invocation.read(last);
    } catch (IOException failure) {
      throw diagnostics.stop(
          AssemblerMessage.ASSEMBLY_CANNOT_READ, NOWHERE, last, Failures.reason(failure));
    }
    byte[] object =
        new Assembler(target, diagnostics, invocation)
            .assemble(last.equals("-") ? "<stdin>" : last, text, textOptions(target, inputs));
    try {
      invocation.write(output, object, false);
    } catch (IOException failure) {
      throw diagnostics.stop(
          AssemblerMessage.ASSEMBLY_CANNOT_WRITE, NOWHERE, output, Failures.reason(failure));
    }
  }
}
