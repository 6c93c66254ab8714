package stagcc.driver.options;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.settings.Flag;
import stagcc.settings.Level;
import stagcc.settings.Settings;
import stagcc.settings.Standard;
import stagcc.settings.Visibility;
import stagcc.target.Target;

/** The options that become {@link Settings}. A flag that is stated beats the level's default. */
final class CodeChoices {
  /** These say how gcc stores debug information, and a debugger shows the same without them. */
  private static final String DEBUG_DETAILS =
      "(no-)?(record-gcc-switches|column-info|strict-dwarf|(gnu-)?pubnames|as-loc(view)?-support"
          + "|variable-location-views|statement-frontiers|inline-points)|(no-)?split-dwarf|dwarf32|z(=.*)?";

  private final Map<Flag, Boolean> stated = new EnumMap<>(Flag.class);
  private final Set<String> disabledBuiltins = new HashSet<>();
  private final Set<String> disabledPasses = new HashSet<>();
  private final List<Settings.PrefixMap> debugPrefixes = new ArrayList<>();
  private Standard standard = Standard.C17;
  private Level level = Level.O0;
  private Visibility visibility = Visibility.DEFAULT;
  private String macosVersion = "12.0";
  private @Nullable Argument machine;
  private final List<Argument> extensionChoices = new ArrayList<>();

  Settings settings(Target target, String directory) {
    EnumSet<Flag> flags = Settings.of(target, level).flags();
    Set<X86Extension> extensions = extensions(target);
    if (extensions.contains(X86Extension.POPCNT)) {
      flags.add(Flag.POPCNT);
    }
    if (extensions.contains(X86Extension.AVX)) {
      flags.add(Flag.AVX);
    }
    stated.forEach(
        (flag, on) -> {
          if (on) {
            flags.add(flag);
          } else {
            flags.remove(flag);
          }
        });
    return new Settings(
        target,
        standard,
        level,
        flags,
        visibility,
        disabledBuiltins,
        disabledPasses,
        debugPrefixes,
        macosVersion,
        directory,
        List.of());
  }

  void add(Argument argument) {
    Flag flag = argument.option().flag;
    boolean on = argument.positive();
    String value = argument.value();
    if (flag != null) {
      stated.put(flag, on);
      return;
    }
    switch (argument.option()) {
      case STANDARD -> setStandard(argument, value);
      case ANSI -> setStandard(argument, "c89");
      case FREESTANDING, HOSTED -> {
        stated.put(Flag.HOSTED, argument.option() == Option.HOSTED);
        stated.put(Flag.BUILTIN, argument.option() == Option.HOSTED);
      }
      case NO_BUILTIN_NAMED -> disabledBuiltins.add(value);
      case UNSIGNED_CHAR -> stated.put(Flag.SIGNED_CHAR, !on);
      case STRICT_OVERFLOW -> stated.put(Flag.WRAPV, !on);
      case FAST_MATH -> stated.put(Flag.MATH_ERRNO, !on);
      case FP_CONTRACT -> {
        require(argument, Set.of("off", "on", "fast").contains(value), "off, on or fast");
        stated.put(Flag.FP_CONTRACT, value.equals("fast"));
      }
      case CHARACTER_SET ->
          require(argument, value.replace("-", "").equalsIgnoreCase("utf8"), "UTF-8");
      case OPTIMIZE -> level = level(argument);
      case DEBUG -> setDebug(argument);
      case DEBUG_PREFIX_MAP, FILE_PREFIX_MAP -> debugPrefixes.add(argument.prefixMap());
      case PIE -> {
        stated.put(Flag.PIE, on);
        stated.put(Flag.PIC, !on && stated.getOrDefault(Flag.PIC, false));
      }
      case VISIBILITY -> {
        require(
            argument,
            Set.of("default", "hidden", "protected", "internal").contains(value),
            "default, hidden, protected or internal");
        visibility = Visibility.valueOf(value.toUpperCase(Locale.ROOT));
      }
      case STACK_PROTECTOR, STACK_PROTECTOR_STRONG, STACK_PROTECTOR_ALL -> {
        stated.put(Flag.STACK_PROTECTOR, on);
        stated.put(Flag.STACK_PROTECTOR_STRONG, argument.option() == Option.STACK_PROTECTOR_STRONG);
        stated.put(Flag.STACK_PROTECTOR_ALL, argument.option() == Option.STACK_PROTECTOR_ALL);
      }
      case MACHINE -> machine = argument;
      case EXTENSION -> extensionChoices.add(argument);
      case MACOS_VERSION -> {
        require(
            argument, value.matches("[0-9]{1,2}(\\.[0-9]{1,2}){0,2}"), "a version such as 12.0");
        macosVersion = value;
      }

      case DISABLE_PASS -> disabledPasses.add(ViewChoices.optionalPass(argument));
      default -> throw argument.unhandled();
    }
  }

  private void setStandard(Argument argument, String name) {
    boolean gnu = name.startsWith("gnu");
    standard =
        switch (gnu ? "c" + name.substring("gnu".length()) : name) {
          case "c89", "c90", "iso9899:1990" -> Standard.C89;
          case "iso9899:199409" -> Standard.C94;
          case "c99", "c9x", "iso9899:1999" -> Standard.C99;
          case "c11", "c1x", "iso9899:2011" -> Standard.C11;
          case "c17", "c18", "iso9899:2017", "iso9899:2018" -> Standard.C17;
          case "c23", "c2x", "iso9899:2024" -> Standard.C23;
          default -> throw argument.invalid("c89, c99, c11, c17, c23, or one of gnu89 to gnu23");
        };
    stated.put(Flag.GNU_EXTENSIONS, gnu);
    stated.put(Flag.TRIGRAPHS, !gnu && standard != Standard.C23);
  }

  private void setDebug(Argument argument) {
    String value = argument.value();
    if (value.isEmpty() || value.matches("(gdb)?[0-3]?|dwarf|line-tables-only|mlt|full")) {
      stated.put(Flag.DEBUG_INFO, !value.endsWith("0"));
    } else if (value.matches("dwarf-[2-5]")) {
      stated.put(Flag.DEBUG_INFO, true);
      for (Flag version : EnumSet.range(Flag.DWARF_2, Flag.DWARF_4)) {
        stated.put(version, version.name().endsWith(value.substring("dwarf-".length())));
      }
    } else if (!value.matches(DEBUG_DETAILS)) {
      throw new UsageError(
          UsageMessage.REFUSED_OPTION, "-g" + value, "only plain DWARF is written");
    }
  }

  private static Level level(Argument argument) {
    return switch (argument.value()) {
      case "0" -> Level.O0;
      case "g" -> Level.OG;
      case "", "1" -> Level.O1;
      case "s", "z" -> Level.OS;
      case "2" -> Level.O2;
      default -> {
        require(argument, argument.value().matches("[0-9]+|fast"), "0, 1, 2, 3, g, s, z or fast");
        yield Level.O3;
      }
    };
  }

  /** The instruction sets that are allowed. A single option beats {@code -march=}. */
  Set<X86Extension> extensions(Target target) {
    boolean x86 = target.cpu() == Target.Cpu.X86_64;
    Set<X86Extension> allowed = EnumSet.noneOf(X86Extension.class);
    if (machine != null) {
      Set<X86Extension> ofCpu = x86 ? X86Extension.ofCpu(machine.value()) : null;
      require(
          machine,
          x86
              ? ofCpu != null
              : machine
                  .value()
                  .matches("native|generic.*|(armv[89]|cortex-[ax]|neoverse-|apple-).*"),
          "a CPU of " + target.triple());
      allowed = ofCpu != null ? ofCpu : allowed;
    }
    for (Argument choice : extensionChoices) {
      if (!x86) {
        throw new UsageError(UsageMessage.REFUSED_OPTION, choice.name(), "it is for x86-64");
      }
      X86Extension.choose(choice, allowed);
    }
    return allowed;
  }

  private static void require(Argument argument, boolean valid, String expected) {
    if (!valid) {
      throw argument.invalid(expected);
    }
  }
}
