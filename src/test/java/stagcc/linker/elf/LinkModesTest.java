package stagcc.linker.elf;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import stagcc.assembler.AssemblerTool;
import stagcc.assembler.Toolbox;
import stagcc.target.Target;
import stagcc.testing.Tools;

/** Programs from gcc's objects, in every mode and for both CPUs. */
final class LinkModesTest {
  private static final List<String> MODES =
      List.of(
          "-pie",
          "-no-pie",
          "-static",
          "-static-pie",
          "-static -Wl,--gc-sections,-z,now",
          "-Wl,-z,separate-code,-z,norelro,--hash-style=sysv,-s");

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(names = {"X86_64_LINUX", "AARCH64_LINUX"})
  void everyKindOfSymbolWorksInEveryMode(Target target) {
    Workshop shop = new Workshop(directory, target);
    shop.compile(
        "main.c",
        "-O2 -g -gz -fPIC -fcommon -ffunction-sections",
        """
        #include <math.h>
        #include <pthread.h>
        #include <stdio.h>
        #include <stdlib.h>
        extern int absent(void) __attribute__((weak)), __start_items[], __stop_items[];
        extern char etext, edata, end;
        int tentative, chosen(void);
        __attribute__((weak)) int replaced(void) { return 0; }
        __attribute__((section("items"), used)) static int item = 4;
        __attribute__((constructor(200))) static void second(void) { printf("b"); }
        __attribute__((constructor)) static void last(void) { printf("c"); }
        __attribute__((destructor(101))) static void done(void) { puts("z"); }
        static void *work(void *unused) { pthread_exit((void *)9); }
        int main(int argc, char **argv) {
          pthread_t thread; void *result; int (*volatile pointer)(void) = chosen;
          pthread_create(&thread, 0, work, 0); pthread_join(thread, &result);
          printf(" %d %d %d %d %d %d %ld %.1f %s %d ", absent ? absent() : -1, replaced(), tentative, chosen(), pointer(),
                 (int)(__stop_items - __start_items), (long)result, cos(argc - 1), realpath("/", 0), &etext < &edata && &edata <= &end);
        }\
        """);
    shop.compile(
        "other.c",
        "-O2 -fPIC -fcommon",
        """
        #include <stdio.h>
        long tentative[8];
        int replaced(void) { return 1; }
        static int seven(void) { return 7; }
        static void *resolve(void) { return seven; }
        int chosen(void) __attribute__((ifunc("resolve")));
        __attribute__((section("items"), used)) static int item = 5;
        __attribute__((constructor(101))) static void first(void) { printf("a"); }\
        """);
    shop.link("-r main.o other.o -o joined.o");
    for (String mode : MODES) {
      for (String objects : List.of("main.o other.o", "joined.o")) {
        assertThat(shop.run(mode + " " + objects + " -lm"))
            .as(mode + " " + objects)
            .isEqualTo("abc -1 1 0 7 7 2 9 1.0 / 1 z\n");
      }
      assertThat(Tools.run(directory, Toolbox.gnu(target, "readelf"), "-aW", "a.out").err())
          .as(mode)
          .isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "X86_64_LINUX, gnu",
    "X86_64_LINUX, gnu2",
    "X86_64_LINUX, gnu -fno-plt",
    "X86_64_LINUX, gnu -mcmodel=large",
    "AARCH64_LINUX, desc",
    "AARCH64_LINUX, trad"
  })
  void everyModelOfThreadLocalsWorks(Target target, String dialect) {
    Workshop shop = new Workshop(directory, target);
    shop.compileThroughText(
        "library.c",
        "-O2 -fPIC -mtls-dialect=" + dialect,
        """
        __thread int general = 1, initial __attribute__((tls_model("initial-exec"))) = 2;
        static __thread long one = 3, two __attribute__((aligned(256)));
        __attribute__((visibility("hidden"))) __thread char hidden = 4;
        int sum(void) { return general++ + initial++ + one++ + two++ + hidden++ + ((long)&two & 255); }\
        """);
    shop.compile(
        "main.c",
        "-O2 -fPIC -mtls-dialect=" + dialect,
        """
        #include <pthread.h>
        #include <stdio.h>
        extern __thread int general, initial __attribute__((tls_model("initial-exec")));
        __thread int own = 20, fixed __attribute__((tls_model("local-exec"))) = 30;
        static __thread int a = 5, b[9];
        int sum(void);
        static void *show(void *unused) { int total = sum(); printf("%d %d %d %d %d %d;", total, general, initial, own++, fixed++, a++ + b[8]++); return 0; }
        int main(void) { pthread_t thread; show(0); pthread_create(&thread, 0, show, 0); pthread_join(thread, 0); show(0); }\
        """);
    shop.link("-shared library.o -o libthread.so");
    for (String mode :
        List.of(
            "libthread.so",
            "-no-pie libthread.so",
            "library.o",
            "-static library.o",
            "-static-pie library.o")) {
      assertThat(shop.run("main.o " + mode))
          .as(mode)
          .isEqualTo("10 2 3 20 30 5;10 2 3 20 30 5;15 3 4 21 31 7;");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"X86_64_LINUX", "AARCH64_LINUX"})
  void fixedCodeSharesVariablesAndFunctionAddressesWithLibraries(Target target) {
    Workshop shop = new Workshop(directory, target);
    shop.compile(
        "library.c",
        "-O2 -fPIC",
        """
        int counter = 5; extern int alias __attribute__((alias("counter"))); const char *const name = "lib";
        int hook(void) { return 1; } int provided(void);
        int bump(void) { return ++alias + hook() + provided(); }
        void *address(void) { return bump; }\
        """);
    shop.compile(
        "main.c",
        "-O2 -fno-pic",
        """
        #include <stdio.h>
        extern int counter, bump(void); extern void *address(void); extern const char *const name; extern char **environ;
        int hook(void) { return 100; } int provided(void) { return 1000; }
        int main(void) { counter++; int sum = bump(); fprintf(stdout, "%d %d %d %s %d", sum, counter, address() == bump, name, environ != 0); }\
        """);
    shop.link("-shared library.o -Wl,-soname,libshare.so -o libshare.so");
    assertThat(shop.run("-no-pie main.o -L. -lshare")).isEqualTo("1107 7 1 lib 1");
    shop.link("-shared library.o -Wl,-Bsymbolic-functions -o libshare.so");
    assertThat(shop.run("-no-pie main.o -L. -lshare")).startsWith("1008 7 0");
  }

  @Test
  void cxxInitializersTemplatesAndExceptionsWork() {
    Workshop shop = new Workshop(directory, Target.X86_64_LINUX);
    String header =
        """
        extern "C" int printf(const char *, ...);
        struct Note { int n; Note(int n) : n(n) { printf("+%d", n); } ~Note() { printf("-%d", n); } };
        template <class T> T &only() { static T value(3); return value; }
        inline void fail(int n) { Note note(n); throw n; }
        """;
    shop.compile(
        "one.cc",
        "-g -fPIC",
        header
            + "static Note global(1); void other();\n"
            + "int main() { only<Note>(); try { other(); fail(0); } catch (int n) { printf(\"c%d\","
            + " n); } }");
    shop.compileThroughText(
        "two.cc", "-g -fPIC", header + "void other() { only<Note>().n++; fail(2); }");

    shop.tryLink("g++", "-shared two.o -o libtwo.so").succeeded();
    shop.link("-r one.o two.o -o both.o");
    for (String inputs :
        List.of(
            "one.o two.o",
            "both.o",
            "one.o ./libtwo.so",
            "-static one.o two.o",
            "-static-pie -Wl,--gc-sections two.o one.o")) {
      shop.tryLink("g++", inputs).succeeded();
      assertThat(shop.execute()).as(inputs).isEqualTo("+1+3+2-2c2-4-1");
    }
  }

  @Test
  void theCortexErratumIsAvoided() {
    Workshop shop = new Workshop(directory, Target.AARCH64_LINUX);
    shop.compile(
        "edge.s",
        "",
        """
        .balign 4096; .skip 4088
        .globl main
        main: adrp x1, value; ldr x2, [sp]; ldr w0, [x1, :lo12:value]; sub w0, w0, 7; ret
        .data
        value: .word 7\
        """);
    assertThat(shop.run("edge.o")).isEmpty();
    assertThat(shop.outside("objdump", "-d a.out")).containsPattern("<main>:\n.*\tb\t");
  }

  @Test
  void farBranchesGetThunks() {
    Workshop shop = new Workshop(directory, Target.AARCH64_LINUX);
    Toolbox.write(
        directory.resolve("far.s"),
        """
        .globl main
        main: cbnz w0, far
        back: adrp x0, text; add x0, x0, :lo12:text; stp x29, x30, [sp, -16]!; bl puts; mov w0, 0; ldp x29, x30, [sp], 16; ret
        .section .text.gap, "ax"; .space 135000000
        .section .text.far, "ax"
        far: b back
        .section .rodata
        text: .asciz "near"
        """);
    Toolbox.run(AssemblerTool::run, directory, "--target aarch64-linux-gnu far.s -o far.o")
        .succeeded();
    assertThat(shop.run("far.o -Wl,--build-id=none")).isEqualTo("near\n");
  }
}
