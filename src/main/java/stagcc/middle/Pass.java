package stagcc.middle;

import java.util.Set;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Program;
import stagcc.settings.Level;
import stagcc.settings.Settings;

/**
 * A row of the table of {@link Passes}.
 *
 * @param name as in {@code -fdump-tree-NAME}; gcc's, where gcc has the same pass
 * @param instance 0 if the pass runs once, and otherwise which run this is, from 1
 * @param number its place in the table, for the names of dump files
 * @param description one sentence on what it does
 * @param levels where it runs
 * @param required whether the result would be wrong without it, so that it cannot be disabled
 */
public record Pass(
    String name,
    int instance,
    int number,
    String description,
    Set<Level> levels,
    boolean required,
    Work work) {
  /** What a pass works on. */
  public sealed interface Work {}

  /** One function at a time. */
  public non-sealed interface OnFunction extends Work {
    void run(Context context);
  }

  /** One function at a time, callees before their callers. */
  public record BottomUp(OnFunction work) implements Work {}

  /** The whole unit. */
  public non-sealed interface OnUnit extends Work {
    void run(Program program);
  }

  /** The name with the instance, as in {@code fre2}. */
  public String instanceName() {
    return instance == 0 ? name : name + instance;
  }

  /** {@code ipa} or {@code tree}, as in {@code -fdump-ipa-inline}. */
  public String family() {
    return work instanceof OnUnit || name.equals("inline") ? "ipa" : "tree";
  }

  /** Whether an option's {@code tree-fre} or {@code tree-fre2} means this pass. */
  public boolean isNamed(String option) {
    return option.equals(family() + "-" + name) || option.equals(family() + "-" + instanceName());
  }

  public boolean isEnabled(Settings settings) {
    return levels.contains(settings.level())
        && (required
            || settings.disabledPasses().isEmpty()
            || settings.disabledPasses().stream().noneMatch(this::isNamed));
  }
}
