package stagcc.middle.lto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Symbol;
import stagcc.middle.analysis.Program;
import stagcc.settings.Flag;
import stagcc.settings.Level;
import stagcc.settings.Settings;
import stagcc.settings.Visibility;
import stagcc.source.SourceMap;
import stagcc.target.Target;

/**
 * Stores a unit for {@code -flto}, and at link time merges the stored ones. The result goes through
 * the optimizer like any unit; since most of its symbols are then internal, the usual passes
 * inline, propagate and remove across what were files.
 */
public final class LinkTime {
  /** Assumptions, which hold of the whole only if they hold of each unit. */
  private static final Set<Flag> NEED_ALL =
      EnumSet.of(
          Flag.DELETE_NULL_POINTER_CHECKS,
          Flag.BUILTIN,
          Flag.HOSTED,
          Flag.POPCNT,
          Flag.RED_ZONE,
          Flag.OMIT_FRAME_POINTER,
          Flag.JUMP_TABLES,
          Flag.PLT,
          Flag.OPTIMIZE_SIBLING_CALLS,
          Flag.FP_CONTRACT);

  /**
   * Promises, which the whole keeps if any unit made them; and what is recorded in each unit's
   * code.
   */
  private static final Set<Flag> NEED_ANY =
      EnumSet.of(
          Flag.MATH_ERRNO,
          Flag.ROUNDING_MATH,
          Flag.PIC,
          Flag.SEMANTIC_INTERPOSITION,
          Flag.STACK_PROTECTOR,
          Flag.STACK_PROTECTOR_STRONG,
          Flag.STACK_PROTECTOR_ALL,
          Flag.STACK_CLASH_PROTECTION,
          Flag.UNWIND_TABLES,
          Flag.DEBUG_INFO,
          Flag.DWARF_2,
          Flag.DWARF_3,
          Flag.DWARF_4,
          Flag.FUNCTION_SECTIONS,
          Flag.DATA_SECTIONS,
          Flag.STRICT_ALIASING,
          Flag.INLINE,
          Flag.TREE_VECTORIZE,
          Flag.UNROLL_LOOPS);

  /** How good a claim a symbol has to be the one of its name, from worst to best. */
  private enum Claim {
    WEAK_REFERENCE,
    REFERENCE,
    INLINE_ONLY,
    WEAK,
    COMMON,
    STRONG
  }

  private final GimpleUnit whole;

  private LinkTime(GimpleUnit whole) {
    this.whole = whole;
  }

  /** The bytes for an object's section. Call it before the optimizer. */
  public static byte[] store(GimpleUnit unit, Settings settings, SourceMap sources) {
    return UnitWriter.write(unit, settings, sources);
  }

  /** Whether this release can use a stored unit. If not, the object's machine code serves. */
  public static boolean canRead(byte[] stored, Target target) {
    return UnitReader.isReadable(stored) && new UnitReader(stored).triple().equals(target.triple());
  }

  /**
   * The settings for the merged unit: the link's, but safe for each unit, at the highest level of
   * any.
   */
  public static Settings settings(Settings link, List<byte[]> stored) {
    List<UnitReader> headers = stored.stream().map(UnitReader::new).toList();
    EnumSet<Flag> flags = EnumSet.copyOf(link.flags());
    flags.removeAll(NEED_ALL);
    NEED_ALL.stream()
        .filter(flag -> headers.stream().allMatch(header -> header.has(flag)))
        .forEach(flags::add);
    NEED_ANY.stream()
        .filter(flag -> headers.stream().anyMatch(header -> header.has(flag)))
        .forEach(flags::add);
    Level level =
        link.level().optimizes()
            ? link.level()
            : headers.stream()
                .map(UnitReader::level)
                .max(Comparator.naturalOrder())
                .orElse(link.level());
    return link.with(level, flags);
  }

  /**
   * Merges stored units, in the order of the link, as the linker would resolve their symbols.
   *
   * @param visible the names that anything outside these units uses, defines or may look up
   */
  public static GimpleUnit merge(
      String name, List<byte[]> stored, Set<String> visible, Target target, SourceMap sources) {
    LinkTime link = new LinkTime(new GimpleUnit(name, target));
    stored.forEach(bytes -> link.add(new UnitReader(bytes).read(name, target, sources)));
    link.internalize(visible);
    return link.whole;
  }

  private void add(GimpleUnit unit) {
    whole.assembly().addAll(unit.assembly());
    for (Symbol symbol : unit.symbols()) {
      Symbol rival = whole.find(symbol.name());
      if (rival == null
          || rival.linkage() == Symbol.Linkage.INTERNAL
          || symbol.linkage() == Symbol.Linkage.INTERNAL) {
        whole.adopt(symbol);
      } else if (prevails(symbol, rival)) {
        supersede(rival, symbol);
      } else {
        supersede(symbol, rival);
      }
    }
  }

  private static boolean prevails(Symbol symbol, Symbol rival) {
    boolean larger =
        claim(symbol) == Claim.COMMON
            && claim(rival) == Claim.COMMON
            && Objects.requireNonNull(symbol.data()).size()
                > Objects.requireNonNull(rival.data()).size();
    return larger || claim(symbol).compareTo(claim(rival)) > 0;
  }

  private static Claim claim(Symbol symbol) {
    if (!symbol.isDefined()) {
      return symbol.linkage() == Symbol.Linkage.WEAK ? Claim.WEAK_REFERENCE : Claim.REFERENCE;
    }
    return symbol.has(Symbol.Attribute.INLINE_ONLY)
        ? Claim.INLINE_ONLY
        : switch (symbol.linkage()) {
          case WEAK -> Claim.WEAK;
          case COMMON -> Claim.COMMON;
          default -> Claim.STRONG;
        };
  }

  private void supersede(Symbol loser, Symbol winner) {
    whole.merge(loser, winner);
    if (whole.find(winner.name()) == null) {
      whole.adopt(winner);
    }
    winner.setAlignment(Math.max(winner.alignment(), loser.alignment()));
    if (winner.visibility() == Visibility.DEFAULT || loser.visibility() == Visibility.HIDDEN) {
      winner.setVisibility(loser.visibility());
    }
    if (loser.has(Symbol.Attribute.USED)) {
      winner.add(Symbol.Attribute.USED);
    }
    // An alias may still name the definition that lost.
    if (loser.isDefined() && !loser.has(Symbol.Attribute.INLINE_ONLY)) {
      loser.setLinkage(Symbol.Linkage.INTERNAL);
      whole.adopt(loser);
    }
  }

  private void internalize(Set<String> visible) {
    Set<String> named = namesInAssembly();
    for (Symbol symbol : whole.symbols()) {
      // Code that is generated later may call the runtime's functions by their names.
      boolean needed =
          visible.contains(symbol.name())
              || named.contains(symbol.name())
              || symbol.has(Symbol.Attribute.USED)
              || symbol.has(Symbol.Attribute.VERBATIM)
              || symbol.name().startsWith("__")
              || Program.INTRODUCED.contains(symbol.name());
      if (symbol.isDefined() && !symbol.has(Symbol.Attribute.INLINE_ONLY) && !needed) {
        symbol.setLinkage(Symbol.Linkage.INTERNAL);
        symbol.setVisibility(Visibility.DEFAULT);
      }
    }
  }

  private Set<String> namesInAssembly() {
    List<String> texts = new ArrayList<>(whole.assembly());
    for (GimpleFunction function : whole.functions()) {
      for (Block block : function.blocks()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          if (at.opcode() == Opcode.ASM || at.opcode() == Opcode.ASM_GOTO) {
            texts.add(at.assembly().template());
          }
        }
      }
    }
    return texts.stream()
        .flatMap(text -> Arrays.stream(text.split("\\W+")))
        .flatMap(word -> Stream.of(word, word.replaceFirst("^_", "")))
        .collect(Collectors.toSet());
  }
}
