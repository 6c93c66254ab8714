package stagcc.assembler;

import static stagcc.source.SourceMap.NOWHERE;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import stagcc.assembler.text.TextOptions;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.host.Failures;
import stagcc.host.Invocation;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;
import stagcc.target.Target;

/** The command line of {@code stag-as}, which is that of GNU as. */
public final class AssemblerTool {
  /** Build systems read the number to learn which instructions exist; a later one means AVX-512. */
  private static final String VERSION =
      "stag-as (stagcc), standing in for GNU assembler version 2.24";

  private static final String HELP =
      """
      Usage: stag-as [options] [FILE...]
      Assembles texts, read as one, into an object file. Without a FILE it reads standard input.
        -o FILE              Write this object (default a.out).
        -I DIRECTORY         Search here for .include and .incbin.
        --defsym NAME=VALUE  Define a symbol.
        --target TRIPLE      Assemble for this target (default: the host).
        -arch CPU            Assemble for macOS on arm64 or x86_64.
        --noexecstack        Mark the object as needing no executable stack.
        --execstack          Mark the object as needing an executable stack.
        -g, --gdwarf-N       Let debuggers step through the text.
        --fatal-warnings     Make .warning an error.
        -v                   Print the version and go on.
        --version, --help    Print the version, or this text.
      Options that only tune GNU as, such as -march=, -O and -W, are accepted and ignored.
      """;

  /** Without their dashes. Every instruction is always allowed, and sections are not compressed. */
  private static final Pattern IGNORED =
      Pattern.compile(
          "64|EL|W|Qy|c|q|O[0-2s]?|(no-)?warn|divide|no-pad-sections|(no)?compress-debug-sections|march"
              + "|mcpu|mtune|mrelax-relocations|mx86-used-note|generate-missing-build-notes"
              + "|mbranches-within-32B-boundaries");

  private final Diagnostics diagnostics;
  private final List<String> includeDirectories = new ArrayList<>();
  private final List<String> definitions = new ArrayList<>();
  private final List<String> inputs = new ArrayList<>();
  private String output = "a.out";
  private @Nullable String triple;

  /** The flags of {@code .note.GNU-stack}, if the command line asks for that section. */
  private @Nullable String stackFlags;

  private boolean debug;
  private boolean fatalWarnings;
  private boolean verbose;

  /** What to print, instead of assembling. */
  private @Nullable String answer;

  private AssemblerTool(List<String> arguments, Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
      String word = words.next();
      if (word.length() < 2 || word.charAt(0) != '-') {
        inputs.add(word);
      } else {
        readOption(word, words);
      }
    }
  }

  /** Runs the tool and returns its exit status. */
  public static int run(Invocation invocation) {
    try {
      AssemblerTool tool =
          new AssemblerTool(
              invocation.arguments(),
              new Diagnostics("stag-as", new SourceMap(), invocation.err()));
      tool.introduce(invocation);
      if (tool.answer == null) {
        tool.assemble(invocation);
      }
      return 0;
    } catch (CompilationStopped _) {
      return 1;
    }
  }

  /** Answers {@code -Wa,-v} and its like, by which build systems learn what assembler it is. */
  public static void introduce(
      List<String> arguments, Invocation invocation, Diagnostics diagnostics) {
    new AssemblerTool(arguments, diagnostics).introduce(invocation);
  }

  private void introduce(Invocation invocation) {
    if (verbose) {
      invocation.err().println(VERSION);
    }
    if (answer != null) {
      invocation.out().println(answer);
    }
  }

  /** What the options that a compiler passes on with {@code -Wa,} add to a text. */
  public static TextOptions textOptions(
      List<String> arguments, Target target, Diagnostics diagnostics) {
    return new AssemblerTool(arguments, diagnostics).textOptions(target, List.of());
  }

  private void readOption(String word, Iterator<String> words) {
    boolean letter = word.charAt(1) == 'I' || word.charAt(1) == 'o';
    int equals = word.indexOf('=');
    int end = letter ? 2 : equals < 0 ? word.length() : equals;
    String name = word.substring(word.charAt(1) == '-' ? 2 : 1, Math.max(2, end));
    String joined = word.substring(Math.min(word.length(), letter ? end : end + 1));
    switch (name) {
      case "o" -> output = value(word, joined, words);
      case "I" -> includeDirectories.add(value(word, joined, words));
      case "defsym" -> definitions.add(value(word, joined, words));
      case "target" -> triple = value(word, joined, words);
      case "arch" -> triple = value(word, joined, words) + "-apple-macos";
      case "noexecstack" -> stackFlags = "";
      case "execstack" -> stackFlags = "x";
      case "g", "gen-debug", "gdwarf2", "gdwarf-2", "gdwarf-3", "gdwarf-4", "gdwarf-5" ->
          debug = true;
      case "fatal-warnings" -> fatalWarnings = true;
      case "v" -> verbose = true;
      case "version" -> answer = VERSION;
      case "help" -> answer = HELP.stripTrailing();
      default -> {
        if (!IGNORED.matcher(name).matches() && !word.equals("-mabi=lp64")) {
          throw diagnostics.stop(
              AssemblerMessage.ASSEMBLER_OPTION, NOWHERE, "unrecognized option: '" + word + "'");
        }
      }
    }
  }

  private String value(String option, String joined, Iterator<String> words) {
    if (joined.isEmpty() && !words.hasNext()) {
      throw diagnostics.stop(
          AssemblerMessage.ASSEMBLER_OPTION, NOWHERE, "missing argument to '" + option + "'");
    }
    return joined.isEmpty() ? words.next() : joined;
  }

  private TextOptions textOptions(Target target, List<String> earlierInputs) {
    List<String> preamble = new ArrayList<>(definitions);
    if (stackFlags != null && !target.isApple()) {
      preamble.add(".pushsection .note.GNU-stack,\"" + stackFlags + "\"\n.popsection");
    }
    earlierInputs.forEach(
        name ->
            preamble.add(".include \"" + name.replace("\\", "\\\\").replace("\"", "\\\"") + '"'));
    return new TextOptions(includeDirectories, preamble, debug, fatalWarnings);
  }

  private void assemble(Invocation invocation) {
    String wanted = triple;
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
