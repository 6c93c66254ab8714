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
  private static final Set<String> X86_WITHOUT_POPCNT =
      Set.of("x86-64", "nocona", "core2", "k8", "opteron", "athlon64", "atom", "bonnell");

  private final Map<Flag, Boolean> stated = new EnumMap<>(Flag.class);
  private final Set<String> disabledBuiltins = new HashSet<>();
  private final Set<String> disabledPasses = new HashSet<>();
  private final List<Settings.PrefixMap> debugPrefixes = new ArrayList<>();
  private Standard standard = Standard.C17;
  private Level level = Level.O0;
  private Visibility visibility = Visibility.DEFAULT;
  private String macosVersion = "12.0";
  private @Nullable Argument machine;

  Settings settings(Target target, String directory) {
    EnumSet<Flag> flags = Settings.of(target, level).flags();
    if (machine != null && hasPopcnt(machine, target)) {
      flags.add(Flag.POPCNT);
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
        directory);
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
    switch (argument.value()) {
      case "0", "gdb0" -> stated.put(Flag.DEBUG_INFO, false);
      case "",
          "1",
          "2",
          "3",
          "gdb",
          "gdb1",
          "gdb2",
          "gdb3",
          "dwarf",
          "dwarf-5",
          "line-tables-only" ->
          stated.put(Flag.DEBUG_INFO, true);
      case "record-gcc-switches",
          "no-record-gcc-switches",
          "column-info",
          "no-column-info",
          "strict-dwarf",
          "no-strict-dwarf",
          "z=none" -> {}
      default ->
          throw new UsageError(
              UsageMessage.REFUSED_OPTION,
              "-g" + argument.value(),
              "only plain DWARF 5 is written");
    }
  }

  private static Level level(Argument argument) {
    return switch (argument.value()) {
      case "0" -> Level.O0;
      case "g" -> Level.OG;
      case "", "1" -> Level.O1;
      case "s", "z" -> Level.OS;
      case "2" -> Level.O2;
      case "3", "4", "5", "6", "7", "8", "9", "fast" -> Level.O3;
      default -> throw argument.invalid("0, 1, 2, 3, g, s, z or fast");
    };
  }

  /** Every x86-64 CPU that can run our JVM is taken to be newer than 2008. */
  private static boolean hasPopcnt(Argument machine, Target target) {
    String name = machine.value();
    boolean arm = name.matches("(armv[89]|cortex-a|neoverse-|apple-).*");
    boolean x86 =
        X86_WITHOUT_POPCNT.contains(name)
            || name.matches(
                "x86-64-v[234]|(zn|bd|bt)ver[1-5]|corei7.*|core-avx.*|nehalem|westmere|.*(bridge|well|lake|mont|rapids).*");
    boolean forX86 = target.cpu() == Target.Cpu.X86_64;
    require(
        machine,
        name.equals("native") || name.equals("generic") || (forX86 ? x86 : arm),
        "a CPU of " + target.triple());
    return forX86 && !X86_WITHOUT_POPCNT.contains(name) && !name.equals("generic");
  }

  private static void require(Argument argument, boolean valid, String expected) {
    if (!valid) {
      throw argument.invalid(expected);
    }
  }
}
