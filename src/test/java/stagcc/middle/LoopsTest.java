package stagcc.middle;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.target.Target;
import stagcc.testing.Platforms;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/** Random loops must compute, when optimized, what gcc's unoptimized code does. */
final class LoopsTest {
  @TempDir private Path scratch;

  @Test
  void optimizedLoopsAgreeWithGcc() {
    int first = Integer.getInteger("seed", 0);
    for (int seed = first; seed < first + Integer.getInteger("programs", 4); seed++) {
      String source = Stagcc.save(scratch, "loops.c", LoopPrograms.write(seed));
      Tools.run(scratch, Tools.require("gcc"), "-w", "-ffp-contract=off", source, "-o", "reference")
          .succeeded();
      String expected = Tools.run(scratch, scratch.resolve("reference").toString()).succeeded();
      for (Target target : Platforms.CHOSEN) {
        List<String> command =
            new ArrayList<>(
                List.of("-w", "-fchecking", seed % 2 == 0 ? "-O2" : "-O3", source, "-o", "loops"));
        command.addAll(Platforms.options(target));
        Stagcc.run(scratch, command).succeeded();
        assertThat(Platforms.run(target, scratch.resolve("loops")).out().lines())
            .as("seed %d on %s", seed, target)
            .containsExactlyElementsOf(expected.lines().toList());
      }
    }
  }
}
