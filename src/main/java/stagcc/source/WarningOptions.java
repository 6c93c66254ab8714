package stagcc.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which warnings are given, and which of them are errors. A specific option beats a general one.
 */
public final class WarningOptions {
  private final EnumMap<Warning, Boolean> enabled = new EnumMap<>(Warning.class);
  private final EnumMap<Warning, Boolean> implied = new EnumMap<>(Warning.class);
  private final EnumMap<Warning, Boolean> errors = new EnumMap<>(Warning.class);
  private boolean silent;
  private boolean allErrors;
  private boolean pedanticErrors;
  private boolean systemHeaders;

  public WarningOptions copy() {
    WarningOptions copy = new WarningOptions();
    copy.enabled.putAll(enabled);
    copy.implied.putAll(implied);
    copy.errors.putAll(errors);
    copy.silent = silent;
    copy.allErrors = allErrors;
    copy.pedanticErrors = pedanticErrors;
    copy.systemHeaders = systemHeaders;
    return copy;
  }

  /**
   * Obeys {@code -w}, {@code -pedantic}, {@code -pedantic-errors} or an option that starts with
   * {@code -W}. As in gcc, any {@code -Wno-} option is accepted.
   *
   * @return false if there is no such option
   */
  public boolean accept(String option) {
    switch (option) {
      case "-w", "--no-warnings" -> silent = true;
      case "-W" -> set("extra", true);
      case "-pedantic", "--pedantic" -> set("pedantic", true);
      case "-pedantic-errors", "--pedantic-errors" -> pedanticErrors = set("pedantic", true);
      case "-Werror", "-Wno-error" -> allErrors = option.equals("-Werror");
      case "-Wsystem-headers", "-Wno-system-headers" -> systemHeaders = !option.startsWith("-Wno-");
      case "-Werror-implicit-function-declaration" ->
          accept("-Werror=implicit-function-declaration");
      default -> {
        if (option.startsWith("-Werror=") || option.startsWith("-Wno-error=")) {
          String name = option.substring(option.indexOf('=') + 1);
          boolean error = option.startsWith("-Werror=");
          members(withoutLevel(name)).forEach(warning -> errors.put(warning, error));
          return !error || set(name, true);
        }
        if (option.startsWith("-Wno-")) {
          set(option.substring("-Wno-".length()), false);
          return true;
        }
        return option.startsWith("-W") && set(option.substring("-W".length()), true);
      }
    }
    return true;
  }

  /** Obeys {@code #pragma GCC diagnostic KIND "-Wname"}; false if either word is unknown. */
  public boolean acceptPragma(String kind, String option) {
    if (!option.startsWith("-W") || !List.of("ignored", "warning", "error").contains(kind)) {
      return false;
    }
    String name = option.substring("-W".length());
    for (Warning warning : members(withoutLevel(name))) {
      enabled.put(warning, !kind.equals("ignored"));
      errors.put(warning, kind.equals("error"));
    }
    return isKnown(withoutLevel(name));
  }

  /** Whether a warning is on, given whether it is when nothing is said of it. */
  boolean isEnabled(Warning warning, boolean byDefault) {
    return enabled.getOrDefault(warning, implied.getOrDefault(warning, byDefault));
  }

  /** What {@code -Werror=} or {@code -Wno-error=} said of a warning, if anything. */
  @Nullable Boolean isError(@Nullable Warning warning) {
    return warning == null ? null : errors.get(warning);
  }

  boolean isSilent() {
    return silent;
  }

  boolean makesAllErrors() {
    return allErrors;
  }

  boolean makesPedanticErrors() {
    return pedanticErrors;
  }

  boolean coversSystemHeaders() {
    return systemHeaders;
  }

  private boolean set(String nameAndLevel, boolean wanted) {
    String name = withoutLevel(nameAndLevel);
    boolean on = wanted && !nameAndLevel.endsWith("=0");
    for (Warning warning : members(name)) {
      (warning.option().equals(name) ? enabled : implied).put(warning, on);
    }
    if (nameAndLevel.equals("format=2")) {
      implied.put(Warning.FORMAT_SECURITY, on);
    }
    // gcc wants both -Wunused (or -Wall) and -Wextra before it speaks of parameters.
    boolean parameters =
        isEnabled(Warning.UNUSED_VARIABLE, false)
            && implied.getOrDefault(Warning.EMPTY_BODY, false);
    implied.put(
        Warning.UNUSED_PARAMETER,
        parameters && implied.getOrDefault(Warning.UNUSED_VARIABLE, false));
    implied.put(Warning.UNUSED_BUT_SET_PARAMETER, implied.get(Warning.UNUSED_PARAMETER));
    return isKnown(name);
  }

  private static String withoutLevel(String name) {
    return name.contains("=") ? name.substring(0, name.indexOf('=')) : name;
  }

  private static boolean isKnown(String name) {
    return !members(name).isEmpty() || Quiet.NAMES.contains(name);
  }

  /** The warnings that a name stands for. */
  private static List<Warning> members(String name) {
    List<Warning> members = new ArrayList<>();
    for (Warning warning : Warning.values()) {
      boolean included =
          switch (name) {
            case "all" -> warning.group() == Warning.Group.ALL;
            case "extra" -> warning.group() == Warning.Group.EXTRA;
            case "unused" ->
                warning.name().startsWith("UNUSED") && warning.group() == Warning.Group.ALL;
            case "implicit" ->
                warning == Warning.IMPLICIT_INT || warning == Warning.IMPLICIT_FUNCTION_DECLARATION;
            case "format" -> warning == Warning.FORMAT_EXTRA_ARGS || warning == Warning.NONNULL;
            case "pedantic" ->
                warning.isPedantic() || warning == Warning.POINTER_SIGN || warning == Warning.MAIN;
            case "parentheses" -> warning == Warning.DANGLING_ELSE;
            default -> false;
          };
      if (included || warning.option().equals(name)) {
        members.add(warning);
      }
    }
    return members;
  }

  /** Loaded only when a name is none of ours. */
  private static final class Quiet {
    static final Set<String> NAMES = load();

    private static Set<String> load() {
      try (InputStream in =
          requireNonNull(WarningOptions.class.getResourceAsStream("quiet-warnings.txt"))) {
        String text = new String(in.readAllBytes(), UTF_8);
        return Set.copyOf(Arrays.asList(text.replaceAll("#.*", "").strip().split("\\s+", -1)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
