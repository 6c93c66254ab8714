package stagcc.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import stagcc.driver.options.PreprocessorChoices;
import stagcc.driver.options.Request;
import stagcc.driver.options.UsageError;
import stagcc.driver.options.UsageMessage;
import stagcc.front.preprocess.PreprocessorOptions.Directory;
import stagcc.front.preprocess.PreprocessorOptions.Role;
import stagcc.host.Invocation;
import stagcc.target.Target;

/** Where a target's C library keeps its headers and libraries on this machine. */
final class SystemFiles {
  private final Target target;
  private final Invocation invocation;
  private final String root;
  private final boolean cross;

  SystemFiles(Request request, Invocation invocation) {
    this.invocation = invocation;
    target = request.target();
    String stated = request.sysroot();
    root = (stated != null ? stated : target.isApple() ? findSdk() : "").replaceFirst("/+$", "");
    cross = stated == null && target != Target.host();
  }

  /** The system root, or the macOS SDK; empty for this machine's own. */
  String root() {
    return root;
  }

  List<Directory> headerDirectories() {
    List<Directory> path = new ArrayList<>();
    List<String> system =
        target.isApple()
            ? List.of("/usr/local/include", "/usr/include")
            : List.of(
                cross ? "/usr/" + target.triple() + "/include" : "/usr/local/include",
                "/usr/include/" + target.triple(),
                "/usr/include");
    path.add(new Directory(Installation.headers().toString(), Role.SYSTEM));
    system.forEach(name -> path.add(new Directory(root + name, Role.SYSTEM)));
    if (target.isApple()) {
      path.add(new Directory(root + "/System/Library/Frameworks", Role.FRAMEWORKS));
    }
    return path;
  }

  List<String> libraryDirectories() {
    String triple = target.triple();
    List<String> names =
        target.isApple()
            ? List.of("/usr/lib", "/usr/local/lib")
            : cross
                ? List.of("/usr/" + triple + "/lib", "/usr/lib/" + triple, "/lib/" + triple)
                : List.of(
                    "/usr/local/lib",
                    "/usr/lib/" + triple,
                    "/lib/" + triple,
                    "/usr/lib64",
                    "/lib64",
                    "/usr/lib",
                    "/lib");
    List<String> directories =
        new ArrayList<>(PreprocessorChoices.variable(invocation, "LIBRARY_PATH"));
    names.forEach(name -> directories.add(root + name));
    directories.removeIf(name -> !invocation.resolve(name).toFile().isDirectory());
    return directories;
  }

  Optional<String> findLibrary(String file) {
    return libraryDirectories().stream()
        .map(directory -> directory + "/" + file)
        .filter(name -> invocation.resolve(name).toFile().exists())
        .findFirst();
  }

  /** Where gcc keeps libstdc++ and its like, for programs that have objects of g++'s. */
  Optional<String> gccDirectory() {
    File[] versions =
        new File(root + (cross ? "/usr/lib/gcc-cross/" : "/usr/lib/gcc/") + target.triple())
            .listFiles();
    return versions == null
        ? Optional.empty()
        : Arrays.stream(versions).map(File::getPath).max(Comparator.naturalOrder());
  }

  /** Refuses to go on for a target whose headers are plainly missing. */
  void requireHeaders() {
    boolean missing =
        target.isApple()
            ? root.isEmpty()
            : cross
                && !new File("/usr/" + target.triple() + "/include").isDirectory()
                && !new File("/usr/include/" + target.triple()).isDirectory();
    if (missing) {
      throw missing();
    }
  }

  UsageError missing() {
    String advice =
        target.isApple()
            ? "give a macOS SDK with -isysroot or SDKROOT; on a Mac, run xcode-select --install"
            : !cross
                ? "install libc6-dev (Debian, Ubuntu) or glibc-devel (Fedora)"
                : "install libc6-dev-"
                    + (target.cpu() == Target.Cpu.X86_64 ? "amd64" : "arm64")
                    + "-cross, or give --sysroot";
    return new UsageError(UsageMessage.MISSING_SYSTEM, target.triple(), advice);
  }

  private String findSdk() {
    String named = invocation.environment().get("SDKROOT");
    if (named != null || !Target.host().isApple()) {
      return Objects.requireNonNullElse(named, "");
    }
    return invocation
        .cache()
        .derive(
            "xcrun --show-sdk-path",
            String.class,
            () -> {
              try (InputStream answer =
                  new ProcessBuilder("xcrun", "--show-sdk-path").start().getInputStream()) {
                return new String(answer.readAllBytes(), UTF_8).strip();
              } catch (IOException e) {
                return "";
              }
            });
  }
}
