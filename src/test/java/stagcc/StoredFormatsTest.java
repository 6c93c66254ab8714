package stagcc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import stagcc.target.Target;
import stagcc.testing.Platforms;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/** An archive that an earlier release wrote still links, by its machine code and by its GIMPLE. */
final class StoredFormatsTest {
  private static final Path STORED = Path.of("testsuite/stored").toAbsolutePath();

  @TempDir private Path directory;

  @ParameterizedTest
  @CsvSource({"0.1.0, -fno-lto, true", "0.1.0, -flto, false"})
  void linksAndRuns(String release, String mode, boolean keepsFunctions) {
    Stagcc.run(
            directory,
            "--target=x86_64-linux-gnu",
            "-O2",
            "-g",
            "-fchecking",
            mode,
            STORED.resolve("support/user.c").toString(),
            STORED.resolve(release + ".a").toString())
        .succeeded();
    Platforms.run(Target.X86_64_LINUX, directory.resolve("a.out")).succeeded();
    String symbols = Tools.run(directory, Tools.require("nm"), "a.out").succeeded();
    assertThat(symbols.contains("foldable")).isEqualTo(keepsFunctions);
  }
}
