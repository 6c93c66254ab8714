package stagcc.settings;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import stagcc.target.Target;

/**
 * The choices that shape one compilation.
 *
 * @param visibility of definitions that do not state their own
 * @param disabledBuiltins the names given to {@code -fno-builtin-NAME}
 * @param disabledPasses names such as {@code tree-ccp}, {@code ipa-inline} and {@code rtl-peephole}
 * @param macosVersion the oldest macOS to run on, such as {@code 12.0}
 * @param directory where the compiler was run, for debug information
 * @param fixedRegisters those that global register variables have taken, as the assembler spells
 *     them
 */
public record Settings(
    Target target,
    Standard standard,
    Level level,
    EnumSet<Flag> flags,
    Visibility visibility,
    Set<String> disabledBuiltins,
    Set<String> disabledPasses,
    List<PrefixMap> debugPrefixes,
    String macosVersion,
    String directory,
    List<String> fixedRegisters) {

  public static final String VERSION = "0.1.0";

  /** Writes {@code to} for {@code from} at the start of a path that goes into the output. */
  public record PrefixMap(String from, String to) {
    /** Applies the last map that fits. */
    public static String apply(List<PrefixMap> maps, String path) {
      for (PrefixMap map : maps.reversed()) {
        if (path.startsWith(map.from)) {
          return map.to + path.substring(map.from.length());
        }
      }
      return path;
    }
  }

  /** What a command line means when it gives only a target and a level. */
  public static Settings of(Target target, Level level, Flag... more) {
    EnumSet<Flag> flags =
        EnumSet.of(
            Flag.GNU_EXTENSIONS,
            Flag.HOSTED,
            Flag.BUILTIN,
            Flag.DELETE_NULL_POINTER_CHECKS,
            Flag.MATH_ERRNO,
            Flag.INLINE,
            Flag.JUMP_TABLES,
            Flag.PIE,
            Flag.SEMANTIC_INTERPOSITION,
            Flag.PLT,
            Flag.RED_ZONE,
            Flag.UNWIND_TABLES);
    if (target.hasSignedChar()) {
      flags.add(Flag.SIGNED_CHAR);
    }
    if (level.optimizes() && !target.isApple()) {
      flags.add(Flag.OMIT_FRAME_POINTER);
    }
    if (level.atLeast(Level.OS)) {
      flags.addAll(List.of(Flag.STRICT_ALIASING, Flag.OPTIMIZE_SIBLING_CALLS));
    }
    if (level.atLeast(Level.O2)) {
      flags.addAll(List.of(Flag.TREE_VECTORIZE, Flag.UNROLL_LOOPS));
    }
    flags.addAll(List.of(more));
    return new Settings(
        target,
        Standard.C17,
        level,
        flags,
        Visibility.DEFAULT,
        Set.of(),
        Set.of(),
        List.of(),
        "12.0",
        ".",
        List.of());
  }

  public Settings with(Level otherLevel, EnumSet<Flag> otherFlags) {
    return with(otherLevel, otherFlags, fixedRegisters);
  }

  public Settings with(Level otherLevel, EnumSet<Flag> otherFlags, List<String> otherRegisters) {
    return new Settings(
        target,
        standard,
        otherLevel,
        otherFlags,
        visibility,
        disabledBuiltins,
        disabledPasses,
        debugPrefixes,
        macosVersion,
        directory,
        otherRegisters);
  }

  public int dwarfVersion() {
    return has(Flag.DWARF_2) ? 2 : has(Flag.DWARF_3) ? 3 : has(Flag.DWARF_4) ? 4 : 5;
  }

  public boolean has(Flag flag) {
    return flags.contains(flag);
  }
}
