package stagcc.middle;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import stagcc.middle.ipa.AlwaysInline;
import stagcc.middle.ipa.UnusedSymbols;
import stagcc.middle.lower.Lowering;
import stagcc.middle.memory.Promotion;
import stagcc.middle.scalar.CfgCleanup;
import stagcc.middle.scalar.DeadCode;
import stagcc.settings.Level;

/** The table of passes. Nothing else names their order. */
public final class Passes {
  /** The dumps {@code original} and {@code gimple} come before. */
  private static final int FIRST_NUMBER = 6;

  private static final Set<Level> ALWAYS = EnumSet.allOf(Level.class);
  private static final Set<Level> FROM_OG = EnumSet.range(Level.OG, Level.O3);

  /** Every pass, in the order in which they run. */
  public static final List<Pass> ALL = new Passes().fill();

  private final List<Pass> rows = new ArrayList<>();

  private Passes() {}

  private List<Pass> fill() {
    required("cfg", CfgCleanup::dropDeadCode, "Removes the blocks that can never run.");
    requiredOnUnit(
        "always_inline", AlwaysInline::run, "Inlines the functions that are marked always_inline.");
    add(
        "ssa",
        FROM_OG,
        Promotion::run,
        "Turns variables whose address is never taken into SSA values.");
    add("dce", FROM_OG, DeadCode::run, "Removes statements whose results are never used.");
    add(
        "cleanup_cfg",
        FROM_OG,
        CfgCleanup::run,
        "Removes empty blocks, and joins blocks that always run together.");
    requiredOnUnit(
        "remove_symbols",
        UnusedSymbols::afterInlining,
        "Removes the functions and the data that nothing uses.");
    required("lower", Lowering::run, "Expands the operations that the CPU lacks.");
    required("optimized", Lowering::finish, "Sorts and numbers the blocks for the back end.");
    requiredOnUnit("cgraph", UnusedSymbols::last, "Settles which symbols the object file has.");
    return numbered();
  }

  /** The first pass that an option's {@code tree-fre} or {@code tree-fre2} means. */
  public static Optional<Pass> named(String option) {
    return ALL.stream().filter(pass -> pass.isNamed(option)).findFirst();
  }

  private void add(String name, Set<Level> levels, Pass.OnFunction work, String description) {
    rows.add(new Pass(name, 0, 0, description, levels, false, work));
  }

  private void required(String name, Pass.OnFunction work, String description) {
    rows.add(new Pass(name, 0, 0, description, ALWAYS, true, work));
  }

  private void requiredOnUnit(String name, Pass.OnUnit work, String description) {
    rows.add(new Pass(name, 0, 0, description, ALWAYS, true, work));
  }

  private List<Pass> numbered() {
    Map<String, Integer> totals = new HashMap<>();
    rows.forEach(row -> totals.merge(row.name(), 1, Integer::sum));
    Map<String, Integer> seen = new HashMap<>();
    List<Pass> passes = new ArrayList<>();
    for (Pass row : rows) {
      int instance =
          totals.getOrDefault(row.name(), 1) == 1 ? 0 : seen.merge(row.name(), 1, Integer::sum);
      passes.add(
          new Pass(
              row.name(),
              instance,
              FIRST_NUMBER + passes.size(),
              row.description(),
              row.levels(),
              row.required(),
              row.work()));
    }
    return List.copyOf(passes);
  }
}
