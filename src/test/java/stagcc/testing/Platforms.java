package stagcc.testing;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import stagcc.linker.macho.MacOs;
import stagcc.target.Target;

/** Builds for each target, and runs the result here: natively, under qemu, or under our loader. */
public final class Platforms {
  /** The targets to test: all, unless {@code -Dtargets=} names parts of their triples. */
  public static final List<Target> CHOSEN =
      Arrays.stream(Target.values())
          .filter(
              target ->
                  Arrays.stream(System.getProperty("targets", "").split(",", -1))
                      .anyMatch(target.triple()::contains))
          .toList();

  private Platforms() {}

  /** The options that build for a target. The test is skipped if the machine lacks its files. */
  public static List<String> options(Target target) {
    if (target != Target.host() && target.isApple()) {
      return MacOs.options(target);
    } else if (target != Target.host()) {
      Tools.require("/usr/" + target.triple() + "/include");
    }
    return List.of("--target=" + target.triple());
  }

  /** The command of the compiler whose objects ours must agree with. */
  public static List<String> systemCompiler(Target target) {
    return target.isApple()
        ? MacOs.compiler(target)
        : List.of(Tools.require(target.triple() + "-gcc"));
  }

  public static Tools.Result run(Target target, Path program) {
    Path directory = program.toAbsolutePath().getParent();
    if (target == Target.host()) {
      return Tools.run(directory, program.toString());
    } else if (target.isApple()) {
      return MacOs.run(target, program);
    }
    String qemu =
        Tools.require("qemu-" + target.triple().substring(0, target.triple().indexOf('-')));
    return Tools.run(directory, qemu, "-L", "/usr/" + target.triple(), program.toString());
  }
}
