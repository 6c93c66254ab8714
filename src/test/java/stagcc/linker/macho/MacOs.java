package stagcc.linker.macho;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import stagcc.assembler.Toolbox;
import stagcc.target.Target;
import stagcc.testing.Tools;

/**
 * Builds for macOS and runs the result on Linux, with what {@code .ci/install-macos-tools} installs
 * and the loader beside this class.
 */
public final class MacOs {
  private static final Path CACHE =
      Path.of(
          System.getenv()
              .getOrDefault(
                  "STAGCC_CI_CACHE", System.getProperty("user.home") + "/.cache/stagcc-ci"));
  private static final Map<Target, Path> LOADERS = new ConcurrentHashMap<>();

  private MacOs() {}

  /** The SDK. The test is skipped if it is not installed. */
  public static String sdk() {
    return Tools.require(CACHE.resolve("macos-sdk").toString());
  }

  /** Our compiler's options for a macOS target. */
  public static List<String> options(Target target) {
    return List.of("--target=" + target.triple(), "-isysroot", sdk());
  }

  /** The command of clang, whose objects ours must agree with. It can compile, but not link. */
  public static List<String> compiler(Target target) {
    return List.of(
        Tools.require("clang-19"), "-target", target.triple() + "12", "-isysroot", sdk());
  }

  /** Checks a program against the rules of macOS, and runs it under the loader. */
  public static Tools.Result run(Target target, Path program, String... arguments) {
    assertThat(MachOChecker.faults(Toolbox.read(program))).as("faults of %s", program).isEmpty();
    List<String> command =
        new ArrayList<>(
            Toolbox.words(
                Toolbox.runner(linux(target))
                    + LOADERS.computeIfAbsent(target, MacOs::buildLoader)));
    Tools.require(command.getFirst());
    command.add(program.toAbsolutePath().toString());
    command.addAll(List.of(arguments));
    return Tools.run(program.toAbsolutePath().getParent(), Map.of(), command);
  }

  /** One of Apple's tools, such as {@code ld}; or {@code sigtool}. */
  static String tool(String name) {
    return Tools.require(
        CACHE
            .resolve(
                "apple-tools/bin/"
                    + (name.equals("sigtool") ? "" : "arm64-apple-darwin20.0.0-")
                    + name)
            .toString());
  }

  static String architecture(Target target) {
    return target.triple().split("-", -1)[0];
  }

  /** What every link for a target needs, with any of the three linkers. */
  static String linkOptions(Target target) {
    return " -arch "
        + architecture(target)
        + " -platform_version macos 12.0 15.5 -syslibroot "
        + sdk()
        + " -fixup_chains -adhoc_codesign -lSystem ";
  }

  private static Target linux(Target target) {
    return target.cpu() == Target.Cpu.X86_64 ? Target.X86_64_LINUX : Target.AARCH64_LINUX;
  }

  private static Path buildLoader(Target target) {
    Path directory = Path.of("target", "macho-loader", architecture(target)).toAbsolutePath();
    for (String name : List.of("loader.c", "libsystem.c")) {
      try (InputStream in = MacOs.class.getResourceAsStream(name)) {
        Toolbox.write(directory.resolve(name), in.readAllBytes());
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
    Toolbox.outside(
        directory, Toolbox.gnu(linux(target), "gcc") + " -O1 loader.c libsystem.c -lm -o loader");
    return directory.resolve("loader");
  }
}
