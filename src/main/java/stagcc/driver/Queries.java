package stagcc.driver;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import stagcc.driver.options.Argument;
import stagcc.driver.options.Help;
import stagcc.driver.options.Request;
import stagcc.driver.options.UsageError;
import stagcc.driver.options.UsageMessage;
import stagcc.front.preprocess.PreprocessorOptions;
import stagcc.host.Invocation;
import stagcc.settings.Settings;
import stagcc.target.Target;

/** Answers the questions that people and build systems ask of a compiler. */
final class Queries {
  /** The version of GCC whose language and options we offer. */
  private static final String GCC_VERSION = "12.2.0";

  private static final Set<String> TOOLS = Set.of("ld", "as", "ar", "ranlib", "nm");

  private Queries() {}

  static String answer(Argument query, Request request, SystemFiles system, Invocation invocation) {
    String value = query.value();
    Path programs = Installation.home().resolve("bin");
    return switch (query.option()) {
      case HELP -> Help.text().stripTrailing();
      // Meson knows a compiler that takes gcc's options by the Foundation's name.
      case VERSION ->
          "stagcc "
              + Settings.VERSION
              + " (compatible with GCC "
              + GCC_VERSION
              + ")\n"
              + "stagcc is not GCC, and is not a work of the Free Software Foundation.";
      case SERVER -> {
        if (!value.equals("status") && !value.equals("stop")) {
          throw new UsageError(UsageMessage.INVALID_VALUE, value, query.name(), "status or stop");
        }
        yield "no server is running";
      }
      case DUMP_MACHINE -> request.target().triple();
      case DUMP_VERSION -> GCC_VERSION.substring(0, GCC_VERSION.indexOf('.'));
      case DUMP_FULL_VERSION -> GCC_VERSION;
      case PRINT_SEARCH_DIRECTORIES ->
          "install: "
              + Installation.home()
              + "/\nprograms: ="
              + programs
              + "/\nlibraries: ="
              + String.join(":", system.libraryDirectories());
      case PRINT_FILE_NAME ->
          value.equals("include")
              ? Installation.headers().toString()
              : system.findLibrary(value).orElse(value);
      case PRINT_PROGRAM_NAME ->
          TOOLS.contains(value) ? programs.resolve("stag-" + value).toString() : value;
      case PRINT_RUNTIME_NAME -> RuntimeLibrary.path(request.target(), invocation);
      case PRINT_SYSROOT -> system.root();
      case PRINT_MULTI_DIRECTORY -> ".";
      case PRINT_MULTI_LIBRARY -> ".;";
      default -> throw new IllegalArgumentException(query.name() + " is no question");
    };
  }

  /** What {@code -v} starts with. */
  static String banner(Target target) {
    return "Target: "
        + target.triple()
        + "\nThread model: posix\nstagcc version "
        + Settings.VERSION
        + ", standing in for gcc version "
        + GCC_VERSION;
  }

  /** The search path, in the words that CMake and Meson look for. */
  static String searchPath(List<PreprocessorOptions.Directory> path) {
    StringBuilder quoted = new StringBuilder("#include \"...\" search starts here:\n");
    StringBuilder angled = new StringBuilder("#include <...> search starts here:\n");
    for (PreprocessorOptions.Directory directory : path) {
      (directory.role() == PreprocessorOptions.Role.QUOTED ? quoted : angled)
          .append(' ')
          .append(directory.name())
          .append('\n');
    }
    return quoted.append(angled).append("End of search list.").toString();
  }
}
