package stagcc.back;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import stagcc.target.Target;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/** gdb and llvm-dwarfdump judge what {@code -g} writes. */
final class DebugInformationTest {
  private static final String PROGRAM =
      """
      typedef struct node { struct node *next; union { int whole; float real; }; unsigned flags : 3; int small : 5; } node;
      enum color { RED, GREEN = -2 };
      static const char *const names[] = {"one", "two"};
      _Thread_local int mine = 9;
      volatile int sink;
      __attribute__((noipa)) void stop(int value) { sink = value; }
      static inline int twice(int half) {
        stop(half);
        return half * 2;
      }
      __attribute__((noipa)) int work(int count, node *head, double scale) {
        static int calls = 4;
        if (count == 0) return 0;
        int grid[count][2];
        _Alignas(64) enum color shade = GREEN;
        long tripled = count * 3L;
        grid[1][1] = 77;
        for (int i = 0; i < count; i++) {
          int count = 50 + i;
          sink = twice(count);
        }
        return grid[sink & 1][1] + head->whole + shade + calls++ + tripled * scale + *names[sink & 1];
      }
      int main(void) {
        node last = {0, {6}, 5, -3}, first = {&last};
        return work(2, &first, 1.5) == 1;
      }
      """;

  @TempDir Path directory;

  @BeforeEach
  void save() {
    Stagcc.save(directory, "t.c", PROGRAM);
  }

  @ParameterizedTest
  @CsvSource({
    "X86_64_LINUX, -g",
    "X86_64_LINUX, -gdwarf-4",
    "X86_64_LINUX, -gdwarf-2",
    "AARCH64_LINUX, -g"
  })
  void withoutOptimizationEverythingCanBeSeen(Target target, String format) {
    assertThat(
            debug(
                target,
                "-O0 " + format,
                "break work",
                "run",
                "next",
                "next",
                "break t.c:20",
                "continue",
                "print count",
                "print i",
                "print *head->next",
                "print shade",
                "print grid[1][1]",
                "print sizeof grid",
                "print calls",
                "print names",
                // qemu cannot tell gdb where a thread's variables are.
                target == Target.host() ? "print mine" : "print 9",
                "step",
                "backtrace",
                "finish"))
        .containsSubsequence(
            "work (count=2, head=0x",
            "scale=1.5) at t.c:13",
            "14\t",
            "15\t",
            "$1 = 50",
            "$2 = 0",
            "{next = 0x0, {whole = 6,",
            "flags = 5, small = -3}",
            "GREEN",
            "$5 = 77",
            "$6 = 16",
            "$7 = 4",
            "\"two\"}",
            "$9 = 9",
            "#0  twice (half=50) at t.c:8",
            "in work (count=2",
            "at t.c:20",
            "in main () at t.c:26",
            "Value returned is $10 = 100");
  }

  @ParameterizedTest
  @CsvSource({
    "X86_64_LINUX, -g",
    "X86_64_LINUX, -gdwarf-4",
    "X86_64_LINUX, -gdwarf-2",
    "AARCH64_LINUX, -g"
  })
  void withOptimizationBacktracesShowInlinedCallsAndLiveValues(Target target, String format) {
    assertThat(
            debug(
                target,
                "-O2 " + format,
                "break work",
                "break stop",
                "run",
                "continue",
                "continue",
                "backtrace",
                "frame 2",
                "print *head->next",
                "print calls"))
        .containsSubsequence(
            "work (count=2, head=0x",
            "scale=1.5)",
            "#0  stop (value=51) at t.c:6",
            "in twice (half=51) at t.c:8",
            "work (count=",
            "scale=1.5) at t.c:20",
            "in main () at t.c:26",
            "whole = 6",
            "$2 = 4");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-fdisable-tree-tail-merge", "-fdisable-rtl-crossjump"})
  void codeThatServesTwoInlinedCallsShowsTheVariablesOfNeither(String without) {
    Stagcc.save(
        directory,
        "t.c",
        """
        __attribute__((noipa)) void stop(int a, int b, int c) {}
        __attribute__((always_inline)) static inline void tag(int kind) { stop(kind / 4, 2, 3); }
        __attribute__((noipa)) int pick(int n) {
          switch (n) {
            case 1: tag(5); break;
            case 20: tag(6); break;
            default: return 7;
          }
          return n;
        }
        int main(void) { return pick(1) + pick(20); }
        """);
    String frames =
        debug(Target.host(), "-Os -g " + without, "break stop", "run", "bt", "continue", "bt");
    assertThat(frames).contains("in pick (");
    assertThat(frames.contains("kind=5")).as(frames).isEqualTo(frames.contains("kind=6"));
  }

  @ParameterizedTest
  @EnumSource(names = {"X86_64_LINUX", "AARCH64_LINUX"})
  void steppingVisitsEachLineThatRuns(Target target) {
    Stagcc.save(
        directory,
        "t.c",
        """
        int main(void) {
          int n = 2;
          while (n > 1)
            n--;
          switch (n) {
          case 1:
            n = 0;
            break;
          }
          goto out;
        out:
          return n;
        }
        """);
    String steps =
        debug(
            target,
            "-O0 -g",
            "break main",
            "run",
            "next",
            "next",
            "next",
            "next",
            "next",
            "next",
            "next",
            "next",
            "next");
    assertThat(
            steps
                .lines()
                .filter(line -> line.matches("\\d+\t.*"))
                .map(line -> Integer.valueOf(line.split("\t", -1)[0])))
        .containsExactly(2, 3, 4, 3, 5, 7, 8, 10, 12, 13);
  }

  @ParameterizedTest
  @EnumSource(names = {"X86_64_LINUX", "AARCH64_LINUX"})
  void theStackUnwindsAtEveryInstruction(Target target) {
    Stagcc.save(
        directory,
        "t.c",
        """
        __attribute__((noipa)) int leaf(char *p) { return p ? *p = 1 : 0; }
        __attribute__((noipa)) int large(int n) { char room[30000]; return leaf(room + n) + n; }
        __attribute__((noipa)) int growing(int n) { char room[n]; return leaf(room) + n; }
        __attribute__((noipa)) int early(int a, int b) {
          if (a == 0) return b;
          int c = leaf(0) + a;
          if (c == 1) return large(b);
          return growing(c) * b + a;
        }
        int main(void) { return early(0, 1) + early(1, 2) + early(2, 3) != 15; }
        """);
    Stagcc.save(
        directory,
        "walk",
        """
        set backtrace past-main on
        delete
        while $_any_caller_is("main", 3)
          stepi
        end
        """);
    for (String level : List.of("-O0", "-O2", "-Os")) {
      String walk =
          debug(
              target,
              level + " -g -fstack-clash-protection",
              "break *early",
              "run",
              "source walk",
              "frame");
      // The walk ends where main is no longer on the stack, which must be after it has returned.
      assertThat(walk).as(level).contains("large (", "growing (");
      assertThat(walk.substring(walk.lastIndexOf("#0"))).as(level).contains("libc");
    }
  }

  @Test
  void isValidAndChangesNoInstruction() {
    String verifier = Tools.require("llvm-dwarfdump-19");
    for (Target target : Target.values()) {
      for (String level : List.of("-O0", "-O2")) {
        String option = "--target=" + target.triple();
        for (int version = 2; version <= 5; version++) {
          Stagcc.run(directory, option, level, "-gdwarf-" + version, "-nostdinc", "-c", "t.c")
              .succeeded();
          assertThat(Tools.run(directory, verifier, "--verify", "t.o").succeeded())
              .contains("No errors.");
          assertThat(Tools.run(directory, verifier, "t.o").succeeded())
              .contains("version = 0x000" + version);
        }
        assertThat(instructions(option, level, "-g"))
            .isNotEmpty()
            .isEqualTo(instructions(option, level, "-g0"));
      }
    }
  }

  private List<String> instructions(String target, String level, String debug) {
    return Stagcc.run(directory, target, level, debug, "-nostdinc", "-S", "-o", "-", "t.c")
        .succeeded()
        .lines()
        .filter(line -> line.matches("\t[a-z].*"))
        .map(line -> line.replaceAll("L\\d+_\\d+", "L"))
        .toList();
  }

  /** Runs gdb. A program for another CPU waits in qemu, whose stub listens in the directory. */
  private String debug(Target target, String options, String... commands) {
    Stagcc.run(directory, (options + " --target=" + target.triple() + " t.c -o t").split(" ", -1))
        .succeeded();
    boolean emulated = target != Target.host();
    String root = "/usr/" + target.triple();
    List<String> command = new ArrayList<>();
    List<String> script = new ArrayList<>(List.of(commands));
    if (emulated) {
      String qemu = Tools.require("qemu-" + target.triple().replaceFirst("-.*", ""));
      command.addAll(
          List.of(
              "sh",
              "-c",
              ("rm -f stub; %s -L %s -g stub t & until [ -S stub ]; do sleep 0.05; done;"
                      + " \"$@\"; status=$?; kill -9 $!; exit $status")
                  .formatted(qemu, root),
              "sh"));
      script.replaceAll(each -> each.equals("run") ? "continue" : each);
      script.addAll(0, List.of("set sysroot " + root, "target remote stub"));
    }
    command.addAll(
        List.of(Tools.require(emulated ? "gdb-multiarch" : "gdb"), "-batch", "-nx", "t"));
    script.forEach(each -> command.addAll(List.of("-ex", each)));
    return Tools.run(directory, Map.of(), command).succeeded();
  }
}
