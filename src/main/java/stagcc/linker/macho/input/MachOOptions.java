package stagcc.linker.macho.input;

import static stagcc.object.macho.MachO.DEFAULT_DEPLOYMENT_VERSION;
import static stagcc.object.macho.MachO.MH_BUNDLE;
import static stagcc.object.macho.MachO.MH_DYLIB;
import static stagcc.object.macho.MachO.MH_EXECUTE;
import static stagcc.object.macho.MachO.OLDEST_DEPLOYMENT_VERSION;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import stagcc.linker.common.Arguments;
import stagcc.linker.common.Glob;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkerMessage;

/** What ld64's command line asks for. */
public final class MachOOptions {
  /** How an input is named and taken. */
  public enum Naming {
    FILE,
    LIBRARY,
    FRAMEWORK
  }

  /** An input. A weak library may be missing when the program runs. */
  public record Source(String name, Naming naming, boolean weak, boolean whole) {}

  private static final Set<String> IGNORED =
      Set.of(
          "-dynamic",
          "-demangle",
          "-pie",
          "-fixup_chains",
          "-adhoc_codesign",
          "-search_paths_first",
          "-no_deduplicate",
          "-twolevel_namespace",
          "-bind_at_load",
          "-single_module",
          "-export_dynamic",
          "-w",
          "-no_warn_duplicate_libraries",
          "-function_starts",
          "-data_in_code_info",
          "-reproducible",
          "-no_compact_unwind");
  private static final Set<String> IGNORED_WITH_VALUE =
      Set.of("-arch", "-lto_library", "-mllvm", "-multiply_defined", "-object_path_lto");
  private static final Pattern VERSION =
      Pattern.compile("([0-9]{1,5})(?:\\.([0-9]{1,5})(?:\\.([0-9]{1,5}))?)?(?:\\.[0-9]+)*");
  private static final int LARGEST_MAJOR = 0xffff;
  private static final int LARGEST_MINOR = 0xff;
  private static final int ROOM_FOR_PATHS = 4096;
  private static final int USUAL_PADDING = 32;
  private static final int HEXADECIMAL = 16;

  public final List<Source> sources = new ArrayList<>();
  public final List<String> libraryDirectories = new ArrayList<>();
  public final List<String> frameworkDirectories = new ArrayList<>();
  public final Set<String> runPaths = new LinkedHashSet<>();
  public final List<String> roots = new ArrayList<>();
  public final Set<String> lookedUpLate = new HashSet<>();
  public final List<Glob> hidden = new ArrayList<>();

  /** Null if every global is exported. */
  public @Nullable List<Glob> exported;

  public int fileType = MH_EXECUTE;
  public String output = "a.out";
  public String sdk = "";
  public String entry = "_main";
  public @Nullable String installName;
  public int deploymentVersion = DEFAULT_DEPLOYMENT_VERSION;
  public int sdkVersion;
  public int currentVersion;
  public int compatibilityVersion;
  public int headerPadding = USUAL_PADDING;
  public long stackSize;
  public boolean deadStrip;
  public boolean dropUnusedLibraries;
  public boolean loadAll;
  public boolean allowUndefined;
  public boolean stripDebugMap;
  public boolean stripLocals;
  public boolean fatalWarnings;
  public boolean trace;
  private boolean answered;

  private final Arguments arguments;
  private final LinkContext context;

  private MachOOptions(Arguments arguments, LinkContext context) {
    this.arguments = arguments;
    this.context = context;
  }

  /** The options; empty if they only asked for the version. */
  public static Optional<MachOOptions> read(Arguments arguments, LinkContext context) {
    MachOOptions options = new MachOOptions(arguments, context);
    while (arguments.hasNext()) {
      String word = arguments.next();
      if (IGNORED_WITH_VALUE.contains(word)) {
        arguments.value(word);
      } else if (!IGNORED.contains(word) && !options.product(word) && !options.symbols(word)) {
        options.input(word);
      }
    }
    if (options.sources.isEmpty() && !options.answered) {
      throw context.stop(LinkerMessage.NO_LINKER_INPUTS);
    }
    return options.sources.isEmpty() ? Optional.empty() : Optional.of(options);
  }

  /**
   * Packs a version such as {@code 12.3.1}. Parts that are too large stick at the largest value.
   */
  static OptionalInt version(String text) {
    Matcher parts = VERSION.matcher(text);
    if (!parts.matches()) {
      return OptionalInt.empty();
    }
    int packed = Math.min(Integer.parseInt(parts.group(1)), LARGEST_MAJOR);
    for (int i = 2; i <= parts.groupCount(); i++) {
      packed =
          packed << Byte.SIZE
              | (parts.group(i) == null
                  ? 0
                  : Math.min(Integer.parseInt(parts.group(i)), LARGEST_MINOR));
    }
    return OptionalInt.of(packed);
  }

  private boolean product(String word) {
    switch (word) {
      case "-o" -> output = arguments.value(word);
      case "-execute" -> fileType = MH_EXECUTE;
      case "-dylib" -> fileType = MH_DYLIB;
      case "-bundle" -> fileType = MH_BUNDLE;
      case "-install_name", "-dylib_install_name" -> installName = arguments.value(word);
      case "-current_version", "-dylib_current_version" ->
          currentVersion = versionOf(word, arguments.value(word));
      case "-compatibility_version", "-dylib_compatibility_version" ->
          compatibilityVersion = versionOf(word, arguments.value(word));
      case "-macos_version_min", "-macosx_version_min" -> deployOn(word);
      case "-sdk_version" -> sdkVersion = versionOf(word, arguments.value(word));
      case "-platform_version" -> {
        String platform = arguments.value(word);
        if (!platform.equals("macos") && !platform.equals("1")) {
          throw context.stop(LinkerMessage.BAD_LINKER_OPTION_VALUE, platform, word);
        }
        deployOn(word);
        sdkVersion = versionOf(word, arguments.value(word));
      }
      case "-rpath" -> runPaths.add(arguments.value(word));
      case "-headerpad" -> headerPadding = (int) hexadecimal(word, Short.MAX_VALUE);
      case "-headerpad_max_install_names" -> headerPadding = ROOM_FOR_PATHS;
      case "-stack_size" -> stackSize = hexadecimal(word, Long.MAX_VALUE);
      case "-dead_strip" -> deadStrip = true;
      case "-dead_strip_dylibs" -> dropUnusedLibraries = true;
      case "-S" -> stripDebugMap = true;
      case "-x", "-s" -> stripLocals = stripDebugMap = true;
      case "-fatal_warnings" -> fatalWarnings = true;
      case "-t" -> trace = true;
      case "-v" -> {
        context
            .invocation()
            .err()
            .println("@(#)PROGRAM:ld PROJECT:ld64-956.6 (stag-ld, of stagcc, compatible)");
        answered = true;
      }
      case "-r",
          "-static",
          "-no_pie",
          "-no_fixup_chains",
          "-flat_namespace",
          "-bundle_loader",
          "-reexport_library" ->
          throw context.stop(
              LinkerMessage.UNSUPPORTED_BY_LINKER, "for Mach-O, option '" + word + "'");
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean symbols(String word) {
    switch (word) {
      case "-e" -> entry = arguments.value(word);
      case "-u" -> roots.add(arguments.value(word));
      case "-U" -> lookedUpLate.add(arguments.value(word));
      case "-undefined" -> {
        String treatment = arguments.value(word);
        allowUndefined = treatment.equals("dynamic_lookup");
        if (!allowUndefined && !treatment.equals("error")) {
          throw context.stop(LinkerMessage.BAD_LINKER_OPTION_VALUE, treatment, word);
        }
      }
      case "-exported_symbol", "-exported_symbols_list" -> {
        exported = exported == null ? new ArrayList<>() : exported;
        exported.addAll(patterns(word));
      }
      case "-unexported_symbol", "-unexported_symbols_list" -> hidden.addAll(patterns(word));
      default -> {
        return false;
      }
    }
    return true;
  }

  private void input(String word) {
    switch (word) {
      case "-syslibroot" -> sdk = arguments.value(word);
      case "-all_load" -> loadAll = true;
      case "-force_load" ->
          sources.add(new Source(arguments.value(word), Naming.FILE, false, true));
      case "-weak_library" ->
          sources.add(new Source(arguments.value(word), Naming.FILE, true, false));
      case "-framework", "-weak_framework" ->
          sources.add(
              new Source(arguments.value(word), Naming.FRAMEWORK, word.startsWith("-weak"), false));
      case "-filelist" ->
          lines(arguments.value(word))
              .forEach(name -> sources.add(new Source(name, Naming.FILE, false, false)));
      default -> {
        if (word.startsWith("-L")) {
          libraryDirectories.add(joined(word, "-L"));
        } else if (word.startsWith("-F")) {
          frameworkDirectories.add(joined(word, "-F"));
        } else if (word.startsWith("-l")) {
          sources.add(new Source(joined(word, "-l"), Naming.LIBRARY, false, false));
        } else if (word.startsWith("-weak-l")) {
          sources.add(new Source(joined(word, "-weak-l"), Naming.LIBRARY, true, false));
        } else if (word.startsWith("-")) {
          throw context.stop(LinkerMessage.UNKNOWN_LINKER_OPTION, word);
        } else {
          sources.add(new Source(word, Naming.FILE, false, false));
        }
      }
    }
  }

  private String joined(String word, String option) {
    return word.equals(option) ? arguments.value(word) : word.substring(option.length());
  }

  private List<String> lines(String file) {
    return context
        .readText(file)
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .toList();
  }

  private List<Glob> patterns(String option) {
    String value = arguments.value(option);
    return (option.endsWith("_list") ? lines(value) : List.of(value))
        .stream().map(Glob::new).toList();
  }

  private void deployOn(String option) {
    String text = arguments.value(option);
    if (versionOf(option, text) < OLDEST_DEPLOYMENT_VERSION) {
      context.report(LinkerMessage.DEPLOYMENT_TARGET_RAISED, text);
    }
    deploymentVersion = Math.max(versionOf(option, text), OLDEST_DEPLOYMENT_VERSION);
  }

  private int versionOf(String option, String text) {
    return version(text)
        .orElseThrow(() -> context.stop(LinkerMessage.BAD_LINKER_OPTION_VALUE, text, option));
  }

  private long hexadecimal(String option, long limit) {
    String text = arguments.value(option);
    long value =
        text.matches("(0x)?\\p{XDigit}{1,15}")
            ? Long.parseLong(text.replace("0x", ""), HEXADECIMAL)
            : -1;
    if (value < 0 || value > limit) {
      throw context.stop(LinkerMessage.BAD_LINKER_OPTION_VALUE, text, option);
    }
    return value;
  }
}
