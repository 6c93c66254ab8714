package stagcc.middle;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.target.Target;
import stagcc.testing.Platforms;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/** Random programs must compute, when optimized, what gcc's unoptimized code does. */
final class RandomProgramsTest {
  private static final List<String> LEVELS = List.of("-O2", "-O3", "-Os", "-O2", "-O3", "-O1");

  @TempDir private Path scratch;

  @Test
  void loopsAgreeWithGcc() {
    compare(LoopPrograms::write);
  }

  @Test
  void controlFlowAndStructsAgreeWithGcc() {
    compare(FlowPrograms::write);
  }

  private void compare(LongFunction<String> programs) {
    int first = Integer.getInteger("seed", 0);
    for (int seed = first; seed < first + Integer.getInteger("programs", 3); seed++) {
      String source = Stagcc.save(scratch, "random.c", programs.apply(seed));
      for (Target target : Platforms.CHOSEN.stream().filter(target -> !target.isApple()).toList()) {
        // Each CPU has its own judge, since the two give a new NaN different signs.
        String gcc = Tools.require(target == Target.host() ? "gcc" : target.triple() + "-gcc");
        Tools.run(scratch, gcc, "-w", "-ffp-contract=off", source, "-o", "reference").succeeded();
        String expected = Platforms.run(target, scratch.resolve("reference")).succeeded();
        List<String> command =
            new ArrayList<>(
                List.of(
                    "-w", "-fchecking", LEVELS.get(seed % LEVELS.size()), source, "-o", "random"));
        command.addAll(Platforms.options(target));
        Tools.Result compiled = Stagcc.run(scratch, command);
        assertThat(compiled.err()).as("seed %d on %s", seed, target).isEmpty();
        assertThat(Platforms.run(target, scratch.resolve("random")).out().lines())
            .as("seed %d on %s", seed, target)
            .containsExactlyElementsOf(expected.lines().toList());
      }
    }
  }
}
