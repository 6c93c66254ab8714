package stagcc.driver.options;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** The {@code -M} options, and the rule for make that they ask for. */
public final class DependencyChoices {
  private static final int LINE_WIDTH = 76;

  private final Set<Option> given = EnumSet.noneOf(Option.class);
  private final List<String> targets = new ArrayList<>();
  private @Nullable String file;

  void add(Argument argument) {
    switch (argument.option()) {
      case DEPENDENCY_FILE -> file = argument.value();
      case DEPENDENCY_TARGET -> targets.add(argument.value());
      case QUOTED_DEPENDENCY_TARGET -> targets.add(quote(argument.value()));
      default -> given.add(argument.option());
    }
  }

  /** Whether the rule takes the place of all other output. */
  public boolean isOnlyOutput() {
    return given.contains(Option.DEPENDENCIES_ONLY)
        || given.contains(Option.USER_DEPENDENCIES_ONLY);
  }

  public boolean isWanted() {
    return isOnlyOutput() || isSideEffect();
  }

  boolean allowsMissingHeaders() {
    return isOnlyOutput() && given.contains(Option.GENERATED_DEPENDENCIES);
  }

  /** Where the rule goes, given the value of {@code -o}. */
  public String file(Input input, @Nullable String output) {
    if (file != null) {
      return file;
    } else if (!isSideEffect()) {
      return Objects.requireNonNullElse(output, "-");
    }
    return output == null ? input.withSuffix(".d") : FilenameUtils.removeExtension(output) + ".d";
  }

  /** The rule. {@code headers} says of each whether it is the system's. */
  public String rule(Input input, @Nullable String object, Map<String, Boolean> headers) {
    boolean userOnly =
        given.contains(Option.USER_DEPENDENCIES_ONLY)
            || given.contains(Option.USER_DEPENDENCIES_TOO);
    Set<String> names = new LinkedHashSet<>();
    headers.forEach(
        (name, system) -> {
          if (!(system && userOnly)) {
            names.add(quote(name.startsWith("./") ? name.substring(2) : name));
          }
        });
    String target = quote(Objects.requireNonNullElse(object, input.withSuffix(".o")));
    StringBuilder rule =
        new StringBuilder(targets.isEmpty() ? target : String.join(" ", targets)).append(':');
    if (!input.name().equals("-")) {
      rule.append(' ').append(quote(input.name()));
    }
    int lineStart = 0;
    for (String name : names) {
      if (rule.length() - lineStart + name.length() > LINE_WIDTH) {
        lineStart = rule.append(" \\\n").length();
      }
      rule.append(' ').append(name);
    }
    rule.append('\n');
    if (given.contains(Option.PHONY_DEPENDENCIES)) {
      names.forEach(name -> rule.append(name).append(":\n"));
    }
    return rule.toString();
  }

  private boolean isSideEffect() {
    return given.contains(Option.DEPENDENCIES_TOO) || given.contains(Option.USER_DEPENDENCIES_TOO);
  }

  private static String quote(String name) {
    return name.replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ").replace("\t", "\\\t");
  }
}
