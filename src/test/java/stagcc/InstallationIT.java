package stagcc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.settings.Settings;
import stagcc.testing.Tools;

/** The archive that {@code mvn package} builds, and the tools that stagcc is used with. */
final class InstallationIT {
  private static final Path ARCHIVE =
      Path.of("target/stagcc-" + Settings.VERSION + ".tar.gz").toAbsolutePath();

  @TempDir private static Path root;
  @TempDir private Path directory;

  @BeforeAll
  static void install() {
    shell(
        root,
        """
        mkdir 'my tools' links run; tar xf %s -C 'my tools' --strip-components=1; chmod -R a-w 'my tools'
        for tool in 'my tools'/bin/stag*; do ln -s "../$tool" links/; done
        """
            .formatted(ARCHIVE));
  }

  @AfterAll
  static void uninstall() {
    shell(root, "stagcc --server=stop; chmod -R u+w .");
  }

  @BeforeEach
  void saveHello() throws IOException {
    Files.copy(Path.of("testsuite/examples/hello.c"), directory.resolve("hello.c"));
  }

  private static String shell(Path directory, String script) {
    Map<String, String> environment =
        Map.of(
            "PATH",
            root.resolve("links") + ":" + System.getenv("PATH"),
            "ROOT",
            root.toString(),
            "XDG_CACHE_HOME",
            root.resolve("cache").toString(),
            "XDG_RUNTIME_DIR",
            root.resolve("run").toString(),
            "STAGCC_SERVER",
            "");
    return Tools.run(directory, environment, List.of("bash", "-ec", script)).succeeded();
  }

  @Test
  void worksFromAReadOnlyFolderBehindALink() {
    assertThat(
            shell(
                directory,
                """
                stagcc -c hello.c; stag-ar rc libhello.a hello.o; stagcc -L. -lhello; ./a.out
                stagcc --server=status | cut -d' ' -f1-2 | head -1
                cd "$ROOT/my tools"; ls share/man/man1 share/bash-completion/completions grammar/CParser.g4 >/dev/null
                """))
        .isEqualTo("hello\nserver: process\n");
  }

  @Test
  void aFreshCloneBuildsItselfAndCompiles() {
    Tools.require("git");
    assumeTrue(Files.exists(Path.of(".git")), "this is no checkout");
    assertThat(
            shell(
                directory,
                """
                git -c safe.directory='*' clone -q 'file://%s' clone
                STAGCC_SERVER=off clone/bin/stagcc -run hello.c 2>&1
                """
                    .formatted(Path.of("").toAbsolutePath())))
        .isEqualTo("stagcc: building stagcc\nhello\n");
  }

  @Test
  void worksWithNowhereToKeepItsCache() {
    assertThat(shell(directory, "XDG_CACHE_HOME=/dev/null stagcc -run hello.c"))
        .isEqualTo("hello\n");
  }

  @Test
  void needsNoGccAndNoBinutils() {
    assertThat(
            shell(
                directory,
                """
                mkdir path; for tool in readlink dirname grep mkdir; do ln -s $(command -v $tool) path/; done
                PATH=$PWD/path:$ROOT/links STAGCC_SERVER=off stagcc -O2 -MD hello.c -o hello; ./hello
                grep -c /gcc/ hello.d || true
                """))
        .isEqualTo("hello\n0\n");
  }

  @Test
  void anUpgradeReplacesTheServer() {
    assertThat(
            shell(
                directory,
                """
                pid() { stagcc --server=status | sed -n 's/.*process \\([0-9]*\\).*/\\1/p'; }
                stagcc -c hello.c; old=$(pid)
                touch "$ROOT/my tools/lib/stagcc.jar"
                stagcc -run hello.c; test $(pid) != $old
                for i in $(seq 100); do ps -o stat= -p $old | grep -qv Z || exit 0; sleep 0.1; done; exit 1
                """))
        .isEqualTo("hello\n");
  }

  @Test
  void ccacheGetsHits() {
    Tools.require("ccache");
    assertThat(
            shell(
                directory,
                """
                export CCACHE_DIR=$PWD/ccache
                for i in 1 2 3; do ccache stagcc -O2 -g -c hello.c -o $i.o; done; cmp 1.o 3.o
                ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { hits += $2 } END { print hits }'
                """))
        .isEqualTo("2\n");
  }

  @Test
  void distccCompilesOnAnotherHost() throws IOException {
    Tools.require("distccd");
    int port;
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = probe.getLocalPort();
    }
    // distccd will not run as root, so it gets a cache of its own; and it runs only listed
    // compilers.
    assertThat(
            shell(
                directory,
                """
                chmod a+rx "$ROOT"; chmod a+rwx .; echo "$ROOT/links/stagcc" >commands
                XDG_CACHE_HOME=/dev/null HOME=$PWD DISTCC_CMDLIST=$PWD/commands distccd --daemon --no-detach \\
                  --listen 127.0.0.1 --allow 127.0.0.1 --port %1$d --jobs 1 --log-file $PWD/log --log-level info & daemon=$!
                trap 'kill $daemon' EXIT
                for i in $(seq 50); do grep -qs listening log && break; sleep 0.1; done
                DISTCC_DIR=$PWD DISTCC_HOSTS=127.0.0.1:%1$d DISTCC_FALLBACK=0 distcc stagcc -O2 -c hello.c -o hello.o
                stagcc hello.o; ./a.out
                """
                    .formatted(port)))
        .isEqualTo("hello\n");
  }

  @Test
  void aJvmProgramCompilesAndCallsC() {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Path example = Path.of("testsuite/examples/Embedding.java").toAbsolutePath();
    assertThat(
            shell(
                directory,
                java
                    + " --enable-native-access=ALL-UNNAMED -cp \"$ROOT/my tools/lib/*\" "
                    + example))
        .isEqualTo("21\n");
  }

  @Test
  void isAToolProvider() {
    StringWriter out = new StringWriter();
    int status =
        ToolProvider.findFirst("stagcc")
            .orElseThrow()
            .run(new PrintWriter(out), new PrintWriter(out), "-dumpversion");
    assertThat(status + " " + out).isEqualTo("0 12\n");
  }
}
