package stagcc.driver.options;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import stagcc.source.Suggestions;

/**
 * Reads gcc's command line with picocli. Joined forms such as {@code -O2} are split first, and the
 * parser is told only of the options that occur, which keeps it quick to build.
 */
final class CommandLineReader {
  private final CommandSpec spec = CommandSpec.create();
  private final List<String> words = new ArrayList<>();
  private final Map<ArgSpec, Spelling> spellings = new IdentityHashMap<>();

  /** The files in a row that each positional word stands for, since there may be thousands. */
  private final Queue<List<String>> files = new ArrayDeque<>();

  private CommandLineReader() {
    spec.interpolateVariables(false);
    spec.parser()
        .posixClusteredShortOptionsAllowed(false)
        .overwrittenOptionsAllowed(true)
        .allowOptionsAsOptionParameters(true)
        .expandAtFiles(false)
        .separator("\0")
        .endOfOptionsDelimiter("\0\0");
    spec.addPositional(
        PositionalParamSpec.builder().index("*").arity("0..1").type(List.class).build());
  }

  /** Gives the options and the files to {@code request}, in their order. */
  static void read(List<String> arguments, Request request) {
    CommandLineReader reader = new CommandLineReader();
    request.programArguments.addAll(reader.split(arguments));
    String[] words = reader.words.toArray(String[]::new);
    Map<ArgSpec, Iterator<String>> values = new IdentityHashMap<>();
    for (ArgSpec matched : new CommandLine(reader.spec).parseArgs(words).matchedArgs()) {
      Spelling spelling = reader.spellings.get(matched);
      String value =
          spelling != null && spelling.form() == Spelling.Form.NONE
              ? ""
              : values
                  .computeIfAbsent(matched, _ -> matched.originalStringValues().iterator())
                  .next();
      if (spelling == null) {
        reader.files.remove().forEach(request::addFile);
      } else {
        request.add(new Argument(spelling.option(), spelling.name(), value, spelling.positive()));
      }
    }
  }

  /** Splits the words for the compiler, and returns those for the program that -run runs. */
  private List<String> split(List<String> arguments) {
    boolean runs = false;
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      if (!word.startsWith("-") || word.equals("-")) {
        int first = i;
        while (!runs && i + 1 < arguments.size() && !arguments.get(i + 1).startsWith("-")) {
          i++;
        }
        words.add("files");
        files.add(arguments.subList(first, i + 1));
        if (runs) {
          return arguments.subList(i + 1, arguments.size());
        }
        continue;
      }
      Spelling spelling = declare(word);
      runs |= spelling.option() == Option.RUN;
      words.add(spelling.name());
      String joined = word.substring(word.indexOf(spelling.name()) + spelling.name().length());
      if (spelling.form() == Spelling.Form.JOINED_OR_SEPARATE && joined.isEmpty()) {
        if (++i == arguments.size()) {
          throw new UsageError(UsageMessage.MISSING_VALUE, word);
        }
        words.add(arguments.get(i));
      } else if (spelling.form() != Spelling.Form.NONE) {
        words.add(joined);
      }
    }
    return List.of();
  }

  private Spelling declare(String word) {
    Spelling spelling = Spelling.of(word);
    if (spelling == null) {
      List<String> names = Spelling.all().stream().map(Spelling::name).toList();
      throw new UsageError(
          UsageMessage.UNKNOWN_OPTION,
          word,
          Suggestions.didYouMean(word.replaceFirst("=.*", "="), names));
    } else if (spelling.option().section == Option.Section.REFUSED) {
      throw new UsageError(UsageMessage.REFUSED_OPTION, word, spelling.option().description);
    } else if (!spec.optionsMap().containsKey(spelling.name())) {
      boolean bare = spelling.form() == Spelling.Form.NONE;
      OptionSpec option =
          OptionSpec.builder(spelling.name())
              .arity(bare ? "0" : "1")
              .type(bare ? boolean.class : String.class)
              .build();
      spec.addOption(option);
      spellings.put(option, spelling);
    }
    return spelling;
  }
}
