package stagcc.abi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import stagcc.target.Target;
import stagcc.testing.Platforms;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/** Random signatures and layouts, called between our objects and another compiler's, both ways. */
final class CallingConventionTest {
  private static final int SEEDS = Integer.getInteger("seeds", 2);
  private static final int FUNCTIONS = 60;

  @TempDir private Path scratch;

  @TestFactory
  Stream<DynamicTest> agreesWithTheSystemCompiler() {
    return Platforms.CHOSEN.stream()
        .flatMap(
            target ->
                IntStream.rangeClosed(1, SEEDS)
                    .mapToObj(
                        seed ->
                            dynamicTest(
                                target.triple() + " seed " + seed, () -> check(target, seed))));
  }

  private void check(Target target, int seed) {
    Signatures program = new Signatures(seed, FUNCTIONS);
    String callers = Stagcc.save(scratch, "callers.c", program.callers());
    String callees = Stagcc.save(scratch, "callees.c", program.callees());
    link(target, seed % 2 == 0 ? "-O0" : "-O2", callers, callees);
    link(target, seed % 2 == 0 ? "-O2" : "-O0", callees, callers);
  }

  private void link(Target target, String level, String ours, String theirs) {
    List<String> judge = new ArrayList<>(Platforms.systemCompiler(target));
    Collections.addAll(judge, "-w", "-c", theirs, "-o", "theirs.o");
    Tools.run(scratch, Map.of(), judge).succeeded();
    List<String> command = new ArrayList<>(Platforms.options(target));
    Collections.addAll(command, "-w", "-fchecking", level, ours, "theirs.o", "-o", "program");
    Stagcc.run(scratch, command).succeeded();
    assertThat(Platforms.run(target, scratch.resolve("program")).succeeded()).isEmpty();
  }
}
