package stagcc.driver.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import stagcc.front.preprocess.PreprocessorOptions;
import stagcc.front.preprocess.PreprocessorOptions.Directory;
import stagcc.front.preprocess.PreprocessorOptions.Language;
import stagcc.front.preprocess.PreprocessorOptions.Role;
import stagcc.host.Invocation;
import stagcc.settings.Flag;
import stagcc.settings.Settings;

/** The options for the preprocessor. */
public final class PreprocessorChoices {
  private final Map<Option, List<String>> values = new EnumMap<>(Option.class);
  private final StringBuilder macros = new StringBuilder();
  private final List<Settings.PrefixMap> prefixes = new ArrayList<>();

  void add(Argument argument) {
    String value = argument.value();
    switch (argument.option()) {
      case DEFINE -> {
        String line = value.lines().findFirst().orElse("");
        int equals = line.indexOf('=');
        String definition =
            equals < 0 ? line + " 1" : line.substring(0, equals) + " " + line.substring(equals + 1);
        macros
            .append("#define ")
            .append(definition)
            .append(definition.endsWith("\\") ? "/**/\n" : "\n");
      }
      case UNDEFINE -> macros.append("#undef ").append(value).append('\n');
      case PTHREAD -> predefine("_REENTRANT");
      case MACRO_PREFIX_MAP, FILE_PREFIX_MAP -> prefixes.add(argument.prefixMap());
      default -> values.computeIfAbsent(argument.option(), _ -> new ArrayList<>()).add(value);
    }
  }

  /** Defines a macro as 1, before the command line's own {@code -D} and {@code -U}. */
  void predefine(String name) {
    macros.insert(0, "#define " + name + " 1\n");
  }

  public boolean has(Option option) {
    return values.containsKey(option);
  }

  boolean isAlreadyDone() {
    return has(Option.ALREADY_PREPROCESSED);
  }

  /**
   * The options for one input. Comments are kept only where the output is text.
   *
   * @param headers gives the file to read for an {@code -include}
   */
  public PreprocessorOptions options(
      Input input, List<Directory> searchPath, Request request, UnaryOperator<String> headers) {
    Language language =
        switch (input.kind()) {
          case PREPROCESSED_C -> Language.PREPROCESSED_C;
          case ASSEMBLY_WITH_CPP -> Language.ASSEMBLY;
          default -> Language.C;
        };
    StringBuilder prelude = new StringBuilder(macros);
    if (request.settings().has(Flag.HOSTED)
        && !has(Option.NO_STANDARD_INCLUDES)
        && language == Language.C) {
      prelude.append("#if __has_include(<stdc-predef.h>)\n#include <stdc-predef.h>\n#endif\n");
    }
    for (Option option : List.of(Option.INCLUDE_MACROS, Option.INCLUDE)) {
      all(option)
          .forEach(
              file -> prelude.append("#include \"").append(headers.apply(file)).append("\"\n"));
    }
    boolean toText = request.goal() == Request.Goal.PREPROCESS;
    return new PreprocessorOptions(
        language,
        searchPath,
        prelude.toString(),
        !has(Option.NO_PREDEFINES),
        has(Option.KEEP_COMMENTS) && toText,
        request.dependencies.allowsMissingHeaders(),
        prefixes);
  }

  /** The search path in gcc's order. A directory that is also the system's is searched as that. */
  public List<Directory> searchPath(List<Directory> standard, Invocation invocation) {
    List<Directory> system = new ArrayList<>();
    add(system, all(Option.SYSTEM_DIRECTORY), Role.SYSTEM);
    add(system, variable(invocation, "C_INCLUDE_PATH"), Role.SYSTEM);
    add(system, all(Option.FRAMEWORK_DIRECTORY), Role.FRAMEWORKS);
    system.addAll(has(Option.NO_STANDARD_INCLUDES) ? List.of() : standard);
    add(system, all(Option.LAST_DIRECTORY), Role.SYSTEM);
    List<Directory> user = new ArrayList<>();
    add(user, all(Option.INCLUDE_DIRECTORY), Role.USER);
    add(user, variable(invocation, "CPATH"), Role.USER);

    Set<Path> seen = new HashSet<>();
    system.removeIf(directory -> !seen.add(identity(directory, invocation)));
    user.removeIf(directory -> !seen.add(identity(directory, invocation)));
    List<Directory> path = new ArrayList<>();
    add(path, all(Option.QUOTE_DIRECTORY), Role.QUOTED);
    path.addAll(user);
    path.addAll(system);
    path.removeIf(directory -> !invocation.resolve(directory.name()).toFile().isDirectory());
    return path;
  }

  /** The directories in a variable such as CPATH, where an empty one is the current directory. */
  public static List<String> variable(Invocation invocation, String name) {
    String value = invocation.environment().getOrDefault(name, "");
    return value.isEmpty()
        ? List.of()
        : Arrays.stream(value.split(":", -1)).map(part -> part.isEmpty() ? "." : part).toList();
  }

  private static Path identity(Directory directory, Invocation invocation) {
    Path path = invocation.resolve(directory.name());
    return directory.name().contains("..") ? path : path.normalize();
  }

  public List<String> all(Option option) {
    return values.getOrDefault(option, List.of());
  }

  private static void add(List<Directory> path, List<String> names, Role role) {
    names.forEach(name -> path.add(new Directory(name, role)));
  }
}
