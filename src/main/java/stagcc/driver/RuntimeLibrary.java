package stagcc.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import stagcc.driver.options.UsageError;
import stagcc.driver.options.UsageMessage;
import stagcc.host.Failures;
import stagcc.host.Invocation;
import stagcc.object.archive.ArchiveWriter;
import stagcc.target.Target;

/**
 * What compiled code calls besides the C library. Its sources are C, which stagcc compiles for each
 * target the first time that it links for it.
 */
final class RuntimeLibrary {
  static final String NAME = "libstagcc.a";

  /** What only a static link gets. */
  static final String STATIC_NAME = "libstagcc_static.a";

  private static final Map<String, List<String>> MEMBERS =
      Map.of(
          NAME,
              List.of(
                  "image",
                  "integer",
                  "huge_integer",
                  "softfloat",
                  "complex",
                  "power",
                  "atomic",
                  "outline_atomics",
                  "clear_cache",
                  "trampoline",
                  "cpu"),
          STATIC_NAME, List.of("unwind"));

  private RuntimeLibrary() {}

  static boolean isName(String word) {
    return MEMBERS.containsKey(word);
  }

  static byte[] archive(String name, Target target, Invocation invocation) {
    return invocation
        .cache()
        .derive(target + name, byte[].class, () -> loadOrBuild(name, target, invocation));
  }

  /** The library's file, for other linkers. */
  static String path(Target target, Invocation invocation) {
    loadOrBuild(NAME, target, invocation);
    return file(NAME, target).map(Path::toString).orElse(NAME);
  }

  private static Optional<Path> file(String name, Target target) {
    return Installation.cache().map(directory -> directory.resolve(target.triple() + "-" + name));
  }

  private static byte[] loadOrBuild(String name, Target target, Invocation invocation) {
    Optional<Path> file = file(name, target);
    try {
      if (file.isPresent() && Files.exists(file.get())) {
        return Files.readAllBytes(file.get());
      }
      byte[] archive = build(name, target, invocation);
      if (file.isPresent() && Files.isWritable(file.get().getParent())) {
        invocation.write(file.get().toString(), archive, false);
      }
      return archive;
    } catch (IOException e) {
      throw new UsageError(UsageMessage.CANNOT_WRITE, file.orElseThrow(), Failures.reason(e));
    }
  }

  private static byte[] build(String name, Target target, Invocation invocation) {
    List<ArchiveWriter.Entry> members = new ArrayList<>();
    for (String member : Objects.requireNonNull(MEMBERS.get(name))) {
      members.add(
          new ArchiveWriter.Entry(
              member + ".o",
              OwnSources.compile(
                  "runtime/" + member + ".c",
                  invocation,
                  "--target=" + target.triple(),
                  "-c",
                  "-O2",
                  "-fPIC",
                  "-fvisibility=hidden",
                  "-ffunction-sections",
                  "-ffreestanding",
                  "-o",
                  "-")));
    }
    return ArchiveWriter.write(members);
  }
}
