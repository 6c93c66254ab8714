package stagcc.driver.options;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import stagcc.host.Caller;
import stagcc.host.Invocation;
import stagcc.host.ResponseFiles;
import stagcc.settings.Settings;
import stagcc.target.Target;

/** What a command line asks for. Each group of options has its own part. */
public final class Request {
  /** How far the inputs go. Of several that are asked for, the earliest counts. */
  public enum Goal {
    PREPROCESS,
    CHECK,
    COMPILE,
    ASSEMBLE,
    LINK
  }

  public final List<Input> inputs = new ArrayList<>();
  public final List<Argument> queries = new ArrayList<>();
  public final List<String> programArguments = new ArrayList<>();
  public final List<String> assemblerOptions = new ArrayList<>();
  public final PreprocessorChoices preprocessor = new PreprocessorChoices();
  public final DependencyChoices dependencies = new DependencyChoices();
  public final MessageChoices messages;
  public final LinkChoices link = new LinkChoices(inputs);
  public final ViewChoices views = new ViewChoices();
  public final LabChoices lab = new LabChoices();
  private final String directory;
  private final CodeChoices code = new CodeChoices();

  private Goal goal = Goal.LINK;
  private @Nullable String output;
  private Input.@Nullable Kind language;
  private Target target = Target.host();
  private @Nullable String sysroot;
  private boolean runs;
  private boolean hasOnlyHeaders;
  private boolean savesTemporaries;
  private boolean verbose;
  private boolean dryRun;
  private int threads;

  private Request(Invocation invocation) {
    messages = new MessageChoices(invocation);
    directory = invocation.directory().toString();
  }

  /** Reads a command line. A wrong one throws {@link UsageError}. */
  public static Request read(Invocation invocation) {
    Request request = new Request(invocation);
    String macos = invocation.environment().get("MACOSX_DEPLOYMENT_TARGET");
    if (macos != null && !macos.isEmpty()) {
      request.add(new Argument(Option.MACOS_VERSION, "MACOSX_DEPLOYMENT_TARGET", macos, true));
    }
    CommandLineReader.read(ResponseFiles.expand(invocation), request);
    if (request.lab.get(Option.START_RULE) != null) {
      request.prepareForFragment();
    }
    request.inputs.replaceAll(request::settle);
    request.hasOnlyHeaders =
        !request.inputs.isEmpty()
            && request.inputs.stream().allMatch(input -> input.kind() == Input.Kind.HEADER);
    for (X86Extension extension : request.code.extensions(request.target)) {
      request.preprocessor.predefine("__" + extension + "__");
    }
    return request;
  }

  public Goal goal() {
    boolean onlyLooks = views.showsFrontEnd() && goal == Goal.LINK && output == null && !runs;
    if (dependencies.isOnlyOutput()) {
      return Goal.PREPROCESS;
    }
    if (onlyLooks || lab.get(Option.START_RULE) != null) {
      return earlier(Goal.CHECK);
    }
    return hasOnlyHeaders ? earlier(Goal.ASSEMBLE) : goal;
  }

  public @Nullable String output() {
    return output;
  }

  public Target target() {
    return target;
  }

  public @Nullable String sysroot() {
    return sysroot;
  }

  public Settings settings() {
    return code.settings(target, directory);
  }

  public boolean runs() {
    return runs;
  }

  public boolean savesTemporaries() {
    return savesTemporaries;
  }

  public boolean isVerbose() {
    return verbose || dryRun;
  }

  public boolean isDryRun() {
    return dryRun;
  }

  /**
   * Under {@code make -j} the cores are taken, and handing work to other threads only costs time.
   */
  public int threads(Caller caller) {
    return threads > 0
        ? threads
        : Math.max(1, Runtime.getRuntime().availableProcessors() - caller.busyCores());
  }

  void addFile(String name) {
    inputs.add(
        new Input(
            name,
            language != null
                ? language
                : name.equals("-") ? Input.Kind.C : Input.kindOfFile(name)));
  }

  void add(Argument argument) {
    switch (argument.option()) {
      case PASS_TO_PREPROCESSOR -> passToPreprocessor(argument.value());
      case ONE_TO_PREPROCESSOR -> CommandLineReader.read(List.of(argument.value()), this);
      case FILE_PREFIX_MAP -> {
        preprocessor.add(argument);
        code.add(argument);
      }
      case FRAMEWORK_DIRECTORY -> {
        preprocessor.add(argument);
        link.add(argument);
      }
      default -> {
        switch (argument.option().section) {
          case OVERALL -> addOverall(argument);
          case QUERY -> queries.add(argument);
          case PREPROCESSOR -> preprocessor.add(argument);
          case DEPENDENCY -> dependencies.add(argument);
          case LANGUAGE, CODE -> code.add(argument);
          case DIAGNOSTIC -> messages.add(argument);
          case LINKING -> link.add(argument);
          case VIEW -> views.add(argument);
          case LAB -> lab.add(argument);
          case IGNORED, REFUSED -> {}
        }
      }
    }
  }

  private void addOverall(Argument argument) {
    String value = argument.value();
    switch (argument.option()) {
      case PREPROCESS_ONLY -> goal = earlier(Goal.PREPROCESS);
      case SYNTAX_ONLY -> goal = earlier(Goal.CHECK);
      case COMPILE_ONLY -> goal = earlier(Goal.COMPILE);
      case ASSEMBLE_ONLY -> goal = earlier(Goal.ASSEMBLE);
      case OUTPUT -> output = value;
      case INPUT_LANGUAGE -> language = Input.kindOfLanguage(argument);
      case RUN -> runs = true;
      case TARGET -> {
        target =
            Target.parse(value)
                .orElseThrow(
                    () ->
                        argument.invalid(
                            Arrays.stream(Target.values())
                                .map(Target::triple)
                                .collect(Collectors.joining(", "))));
        String version = value.replaceFirst(".*-macosx?", "");
        if (target.isApple() && version.matches("[0-9.]+")) {
          code.add(new Argument(Option.MACOS_VERSION, argument.name(), version, true));
        }
      }
      case ARCHITECTURE ->
          target =
              Target.parse(value + "-apple-macos")
                  .orElseThrow(() -> argument.invalid("x86_64 or arm64"));
      case SYSROOT -> sysroot = value;
      case SAVE_TEMPS -> savesTemporaries = true;
      case VERBOSE -> verbose = true;
      case DRY_RUN -> dryRun = true;
      case PASS_TO_ASSEMBLER -> Collections.addAll(assemblerOptions, value.split(",", -1));
      case THREADS -> threads = argument.count();
      default -> throw argument.unhandled();
    }
  }

  /** To the preprocessor itself, -MD and -MMD take the name of the file. */
  private void passToPreprocessor(String options) {
    List<String> words = new ArrayList<>(List.of(options.split(",", -1)));
    for (int i = 0; i + 1 < words.size(); i++) {
      if ((words.get(i).equals("-MD") || words.get(i).equals("-MMD"))
          && !words.get(i + 1).startsWith("-")) {
        words.add(i + 1, "-MF");
      }
    }
    CommandLineReader.read(words, this);
  }

  /**
   * A fragment may be in a file of any name, or on standard input; its tree is all there is to
   * show.
   */
  private void prepareForFragment() {
    inputs.replaceAll(input -> new Input(input.name(), Input.Kind.C));
    if (inputs.isEmpty()) {
      addFile("-");
    }
    if (!views.showsFrontEnd()) {
      views.add(new Argument(Option.DUMP, "-fdump-", "parse-tree", true));
    }
  }

  private Input settle(Input input) {
    boolean preprocessed = input.kind() == Input.Kind.C && preprocessor.isAlreadyDone();
    return preprocessed ? new Input(input.name(), Input.Kind.PREPROCESSED_C) : input;
  }

  private Goal earlier(Goal other) {
    return other.compareTo(goal) < 0 ? other : goal;
  }
}
