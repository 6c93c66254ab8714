package stagcc.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/**
 * Nobody should be able to tell that the server exists. Every case goes through {@code bin/stagcc}.
 */
final class ServerTest {
  private static final String HELLO = "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n";

  /** Shell that writes a file which takes a cold server a second or two. */
  private static final String BIG =
      "seq 6000 | sed 's/.*/int f&(int n) { int s = 0; while (n--) s += n * s % &; return s; }/'"
          + " >big.c\n";

  private static final String PID =
      "pid() { stagcc --server=status | sed -n 's/.*process \\([0-9]*\\).*/\\1/p'; }\n";

  @TempDir private static Path runtime;
  @TempDir private Path directory;

  @BeforeEach
  void saveHello() {
    Stagcc.save(directory, "hello.c", HELLO);
  }

  @AfterAll
  static void stopServer() {
    shell(runtime, "stagcc --server=stop");
  }

  private static String shell(Path directory, String script) {
    Map<String, String> environment =
        Map.of(
            "PATH",
            Path.of(Stagcc.LAUNCHER).getParent() + ":" + System.getenv("PATH"),
            "XDG_RUNTIME_DIR",
            runtime.toString(),
            "STAGCC_SERVER",
            "");
    return Tools.run(
            directory,
            environment,
            List.of("bash", "-ec", "trap 'echo failed: $BASH_COMMAND >&2' ERR\n" + PID + script))
        .succeeded();
  }

  private String shell(String script) {
    return shell(directory, script);
  }

  @Test
  void manyClientsStartOneServer() {
    String output =
        shell(
            """
            stagcc --server=stop >/dev/null
            for i in $(seq 32); do stagcc hello.c -o hello$i & done; wait
            for i in $(seq 32); do cmp hello1 hello$i; done
            ./hello32; stagcc --server=status
            """);
    assertThat(output).startsWith("hello\n").containsPattern(" 3[12] jobs served");
  }

  @Test
  void outputIsTheSameHoweverItIsMade() {
    String source = Path.of("testsuite/execute/wide-integers.c").toAbsolutePath().toString();
    assertThat(
            shell(
                """
                stagcc -O2 -g %1$s -o served
                STAGCC_SERVER=off stagcc -O2 -g %1$s -o alone
                stagcc -O2 -g -fthreads=1 %1$s -o one
                stagcc -O2 -g -fthreads=7 %1$s -o seven
                sha256sum served alone one seven | cut -c1-64 | uniq | wc -l
                """
                    .formatted(source)))
        .isEqualTo("1\n");
  }

  @Test
  void theClientFinishesWhenTheServerIsKilled() {
    assertThat(
            shell(
                BIG
                    + """
                    stagcc hello.c; server=$(pid)
                    cat big.c | stagcc -O2 -c - -o big.o & sleep 0.15; kill -9 $server; wait $!
                    stag-nm big.o | wc -l
                    stagcc -run hello.c  # finds the stale socket
                    test $(pid) != $server
                    """))
        .isEqualTo("6000\nhello\n");
  }

  @Test
  void anInterruptedJobLeavesNothing() {
    assertThat(
            shell(
                BIG
                    + """
                    stagcc -fsyntax-only hello.c
                    timeout -s INT 0.1 stagcc -O2 -c big.c -o interrupted.o || echo interrupted
                    stagcc -O2 -c big.c; sleep 0.5; ls -A
                    """))
        .isEqualTo("interrupted\nbig.c\nbig.o\nhello.c\n");
  }

  @Test
  void anUnsafeRuntimeDirectoryIsNotUsed() {
    assertThat(
            shell(
                """
                XDG_RUNTIME_DIR=/dev/null/none stagcc -run hello.c
                mkdir -p -m 777 open/stagcc-$(id -u)
                XDG_RUNTIME_DIR=$PWD/open stagcc -run hello.c
                mkdir -p -m 700 foreign/stagcc-$(id -u)
                if chown nobody foreign/stagcc-* 2>/dev/null; then XDG_RUNTIME_DIR=$PWD/foreign stagcc -c hello.c; fi
                find open foreign -type s
                """))
        .isEqualTo("hello\nhello\n");
  }

  @Test
  void onlyItsUserCanReachTheSocket() {
    assertThat(
            shell(
                """
                stagcc -c hello.c
                stat -c '%a %U' "$(dirname "$(stagcc --server=status | sed -n 's/socket: //p')")"
                """))
        .isEqualTo("700 " + System.getProperty("user.name") + "\n");
  }

  @Test
  void anotherUserCannotConnect() {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can act as another user");
    Tools.require("setpriv");
    Stagcc.save(
        directory,
        "knock.c",
        """
        #include <stdio.h>
        #include <string.h>
        #include <sys/socket.h>
        #include <sys/un.h>
        int main(int count, char **words) {
          struct sockaddr_un address = {AF_UNIX};
          strcpy(address.sun_path, words[1]);
          if (connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&address, sizeof address)) printf("%m\\n");
          else puts("connected");
        }
        """);
    assertThat(
            shell(
                """
                stagcc knock.c -o knock; chmod a+rx . knock "$XDG_RUNTIME_DIR"
                socket=$(stagcc --server=status | sed -n 's/socket: //p')
                ./knock "$socket"
                setpriv --reuid=65534 --regid=65534 --clear-groups ./knock "$socket"
                """))
        .isEqualTo("connected\nPermission denied\n");
  }

  @Test
  void editsAreSeenDespiteSizeAndTime() {
    assertThat(
            shell(
                """
                mkdir early late
                echo '#define N 1' >late/n.h
                echo 'int m = 10;' >m.c; stagcc -c m.c; stag-ar rc libm1.a m.o
                echo 'int m = 20;' >m.c; stagcc -c m.c; stag-ar rc libm2.a m.o
                printf '#include <stdio.h>\\n#include <n.h>\\nextern int m; int main(void) { printf("%%d ", N + m); }' >n.c
                go() { stagcc -Iearly -Ilate n.c libm1.a; ./a.out; }
                touch -d 2020-01-01 late/n.h libm1.a; sleep 2.1; go; go
                echo '#define N 2' >late/n.h; cat libm2.a >libm1.a; touch -d 2020-01-01 late/n.h libm1.a; go
                echo '#define N 3' >early/n.h; go
                """))
        .isEqualTo("11 11 22 23 ");
  }

  @Test
  void usesTheCallersWorld() {
    assertThat(
            shell(
                """
                stagcc -c hello.c
                (umask 077; stagcc hello.c -o private); (umask 002; stagcc -c hello.c -o shared.o)
                stat -c %a private shared.o
                mkdir 'é é'; echo 'from_cpath' >'é é/x.h'
                echo '#include <x.h>' | LC_ALL=C CPATH='é é' stagcc -E -P - | grep .
                stagcc -x c <(cat hello.c) -S -o /dev/stdout | grep -c puts
                stagcc -c hello.c -o /dev/fd/5 5>fd.o; cmp fd.o hello.o
                stagcc hello.c -o /dev/null; test -c /dev/null
                echo '#embed "/dev/zero" limit(2)' | stagcc -E -P - | grep -qx 0,0
                echo 'int main(int n, char **v) { return n + v[1][1]; }' >exit.c
                mkdir tmp; TMPDIR=$PWD/tmp stagcc -run exit.c -c || echo $?
                sleep 0.2; ls tmp
                """))
        .isEqualTo("700\n664\nfrom_cpath\n1\n101\n");
  }

  @Test
  void holdsNoDescriptorOfTheCallers() {
    assertThat(shell("stagcc --server=stop >/dev/null; echo \"$(stagcc -dumpversion 7>&1)\""))
        .isEqualTo("12\n");
  }

  @Test
  void aFailedWriteLeavesNothing() {
    assertThat(
            shell(
                """
                echo 'char big[100000] = {[0 ... 99999] = 1};' >big.c; stagcc -fsyntax-only big.c
                (ulimit -f 16; STAGCC_SERVER=off stagcc -c big.c 2>&1) || ls -A
                """))
        .isEqualTo("stagcc: error: cannot write 'big.o': File too large\nbig.c\nhello.c\n");
  }

  @Test
  void aFullDiskLeavesNothing() {
    Tools.require("unshare");
    assumeTrue(Tools.run(directory, "unshare", "-Urm", "true").status() == 0, "no private mounts");
    assertThat(
            shell(
                """
                echo 'char big[100000] = {[0 ... 99999] = 1};' >big.c; stagcc -fsyntax-only big.c; mkdir disk
                STAGCC_SERVER=off unshare -Urm sh -c \\
                  'mount -t tmpfs -o size=16k none disk; stagcc -c big.c -o disk/big.o 2>&1 || ls -A disk'
                """))
        .isEqualTo("stagcc: error: cannot write 'disk/big.o': No space left on device\n");
  }

  @Test
  void rebuildsARunningProgram() {
    assertThat(
            shell(
                """
                echo 'int pause(void); int main(void) { pause(); }' | stagcc - -o program
                ./program & sleep 0.05; stagcc hello.c -o program; kill $!; ./program
                """))
        .isEqualTo("hello\n");
  }

  @Test
  void aJobTooBigForTheServerStillCompletes() {
    assertThat(
            shell(
                """
                        stagcc --server=stop >/dev/null
                STAGCC_SERVER_HEAP=48m stagcc -c hello.c
                (echo 'int x[] = {'; seq 1500000 | sed 's/$/,/'; echo '};') >huge.c
                stagcc -c huge.c & stagcc -run hello.c; wait $!
                stag-nm huge.o | cut -c18-; stagcc --server=stop >/dev/null
                """))
        .isEqualTo("hello\nD x\n");
  }
}
