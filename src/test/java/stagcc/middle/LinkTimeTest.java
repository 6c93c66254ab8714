package stagcc.middle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.middle.lto.LinkTime;
import stagcc.settings.Flag;
import stagcc.settings.Level;
import stagcc.settings.Settings;
import stagcc.source.SourceMap;
import stagcc.target.Target;

/** Stored units merge as the linker would resolve them. */
final class LinkTimeTest {
  private static final String CALLER =
      """
      symbol helper [internal];
      symbol choice [weak];
      i32 helper () { <bb 0> : return 100; }
      i32 choice () { <bb 0> : return 1; }
      i32 main () { <bb 0> : i32 _0 = helper (); i32 _1 = choice (); i32 _2 = _0 + _1; return _2; }
      """;
  private static final String CALLEE =
      """
      symbol helper [internal];
      i32 helper () { <bb 0> : return 20; }
      i32 choice () { <bb 0> : i32 _0 = helper (); return _0; }
      i32 spare () { <bb 0> : return 3; }
      """;

  private static byte[] store(String text, Level level, Flag... flags) {
    return LinkTime.store(
        Units.read(text), Settings.of(Units.TARGET, level, flags), new SourceMap());
  }

  private static String link(String... visible) {
    GimpleUnit whole =
        LinkTime.merge(
            "whole",
            List.of(store(CALLER, Level.O2), store(CALLEE, Level.O2)),
            Set.of(visible),
            Units.TARGET,
            new SourceMap());
    return Units.print(Units.optimize(whole, Level.O2));
  }

  @Test
  void aStrongDefinitionWinsAndStaticsStayApart() {
    assertThat(link("main")).contains("return 120;").doesNotContain("choice", "spare", "helper");
  }

  @Test
  void whatOthersUseIsKept() {
    assertThat(link("main", "spare")).contains("symbol spare [function];");
  }

  @Test
  void damagedOrForeignBytesAreNotUsed() {
    byte[] stored = store(CALLER, Level.O2);
    assertThat(LinkTime.canRead(stored, Units.TARGET)).isTrue();
    assertThat(LinkTime.canRead(stored, Target.AARCH64_LINUX)).isFalse();
    for (int i = 0; i < stored.length; i++) {
      byte[] damaged = stored.clone();
      damaged[i] ^= 1;
      assertThat(
              LinkTime.canRead(damaged, Units.TARGET)
                  || LinkTime.canRead(Arrays.copyOf(stored, i), Units.TARGET))
          .isFalse();
    }
  }

  @Test
  void settingsAreSafeForEveryUnit() {
    Settings merged =
        LinkTime.settings(
            Settings.of(Units.TARGET, Level.O0),
            List.of(
                store(CALLER, Level.O1, Flag.STACK_PROTECTOR_STRONG),
                store(CALLEE, Level.O2, Flag.POPCNT)));
    assertThat(merged.level()).isEqualTo(Level.O2);
    assertThat(merged.flags()).contains(Flag.STACK_PROTECTOR_STRONG).doesNotContain(Flag.POPCNT);
  }
}
