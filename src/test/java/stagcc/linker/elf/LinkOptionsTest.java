package stagcc.linker.elf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.assembler.AssemblerTool;
import stagcc.assembler.Toolbox;
import stagcc.host.Invocation;
import stagcc.linker.Linker;
import stagcc.linker.tools.ArchiveTool;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;
import stagcc.target.Target;
import stagcc.testing.Tools;

/** What the ELF linker's options do, and what it says when a link cannot work. */
final class LinkOptionsTest {
  private static final String SHOW =
      "#include <stdio.h>\nint f(void); int main(void) { printf(\"%d\", f()); }";

  private Workshop shop;

  @BeforeEach
  void open(@TempDir Path directory) {
    shop = new Workshop(directory, Target.X86_64_LINUX);
  }

  private void archive(String arguments) {
    Toolbox.run(ArchiveTool::run, shop.directory(), arguments).succeeded();
  }

  @Test
  void archivesGiveOnlyWhatIsWanted() {
    shop.compile("main.c", "", SHOW);
    shop.compile("f.c", "", "int g(void); int f(void) { return g(); }");
    shop.compile("g.c", "", "int h(void); int g(void) { return h(); }");
    shop.compile("h.c", "", "int h(void) { return 5; }");
    shop.compile("late.c", "", "int h(void) { return 6; }");
    shop.compile("loud.c", "", "__attribute__((constructor)) void loud(void) { printf(\"!\"); }");
    archive("rcs liba.a f.o h.o loud.o");
    archive("csrDT libb.a g.o");
    archive("rcS liblate.a late.o");
    assertThat(shop.run("main.o -L. -la -lb -llate")).isEqualTo("6");
    assertThat(shop.run("main.o -L. -Wl,--start-group -la -lb -Wl,--end-group -llate"))
        .isEqualTo("5");
    assertThat(shop.run("main.o -Wl,--whole-archive liba.a -Wl,--no-whole-archive libb.a"))
        .isEqualTo("!5");
    assertThat(shop.run("main.o -Wl,-u,loud -L. -l:liba.a -lb")).isEqualTo("!5");
    Toolbox.write(
        shop.directory().resolve("libboth.so"),
        "\uFEFF/* both */\r\nGROUP ( liba.a, -lb AS_NEEDED(-lm) )");
    assertThat(shop.link("main.o -L. -lboth -Wl,-t,-y,h,-Map=map"))
        .contains("liba.a(h.o)\n", "liba.a(h.o): definition of h", "libb.a(g.o): reference to h")
        .doesNotContain("loud");
    assertThat(shop.directory().resolve("map"))
        .content()
        .contains("libb.a(g.o) (h)", "main.o:(.text)");
    assertThat(shop.outside("readelf", "-d a.out")).contains("libc.so.6").doesNotContain("libm.so");
  }

  @Test
  void versionsKeepOldProgramsWorking() {
    shop.compile("main.c", "", SHOW);
    shop.compile("old.c", "-fPIC", "int f(void) { return 1; } int internal(void) { return 0; }");
    Toolbox.write(shop.directory().resolve("one.map"), "V1 { global: f; local: *; };");
    shop.link("-shared old.o -Wl,--version-script=one.map,-soname,libv.so -o libv.so");
    assertThat(shop.outside("nm", "-D --defined-only libv.so"))
        .contains("f@@V1")
        .doesNotContain("internal");
    shop.run("main.o libv.so");
    Toolbox.write(
        shop.directory().resolve("new.s"),
        """
        .globl old, new, extra
        old: movl $1, %eax; ret
        new: movl $2, %eax
        extra: ret
        .symver old, f@V1
        .symver new, f@@V2\
        """);
    Toolbox.run(AssemblerTool::run, shop.directory(), "new.s -o new.o").succeeded();
    assertThat(shop.tryLink("-shared new.o -Wl,--version-script=one.map -o no.so").err())
        .contains("new.o: version node not found for symbol 'f@V2'");
    Toolbox.write(
        shop.directory().resolve("two.map"),
        "V1 { local: *; };\n# later\nV2 { global: ex[s-u]r?; } V1;");
    shop.link("-shared new.o -Wl,--version-script=two.map,-soname,libv.so -o libv.so");
    assertThat(shop.outside("nm", "-D libv.so"))
        .contains("f@V1", "f@@V2", "extra@@V2")
        .doesNotContain("old");
    assertThat(shop.execute()).isEqualTo("1");
    assertThat(shop.run("main.o libv.so")).isEqualTo("2");
    shop.compile("pinned.c", "", SHOW + "\nasm(\".symver f, f@V1\");");
    assertThat(shop.run("pinned.o libv.so")).isEqualTo("1");
  }

  @Test
  void outputsAreHardenedAndReproducible() {
    shop.compile(
        "main.c",
        "-g -O2 -ffunction-sections -fdata-sections",
        "char unused[] = \"unused text\"; int dead(void) { return missing(); } char *other(void);"
            + " int main(void) { puts(\"same\"); puts(other()); }");
    shop.compile("other.c", "-g -O2", "char *other(void) { return \"same\"; }");
    assertThat(shop.run("main.o other.o -Wl,--gc-sections")).isEqualTo("same\nsame\n");
    byte[] first = Toolbox.read(shop.directory().resolve("a.out"));
    assertThat(new String(first, ISO_8859_1))
        .doesNotContain("unused text")
        .containsOnlyOnce("same");
    assertThat(shop.outside("readelf", "-lnW a.out"))
        .contains("GNU_RELRO", "GNU_EH_FRAME", "Build ID")
        .containsPattern("GNU_STACK.* RW ");
    assertThat(
            Tools.run(
                    shop.directory(),
                    Tools.require("gdb"),
                    "-q",
                    "-batch",
                    "-ex",
                    "break other",
                    "-ex",
                    "run",
                    "-ex",
                    "backtrace",
                    "a.out")
                .out())
        .contains("other.c:1", "main.c:1");
    shop.link("main.o other.o -Wl,--gc-sections -Wl,-rpath," + shop.directory());
    assertThat(Toolbox.read(shop.directory().resolve("a.out"))).isEqualTo(first);
    shop.outside("strip", "a.out");
    assertThat(shop.execute()).isEqualTo("same\nsame\n");
  }

  @Test
  void symbolsCanBeWrappedAssignedAndExported() {
    shop.compile("main.c", "", SHOW);
    shop.compile(
        "f.c",
        "",
        "int __real_f(void); int g(void) { return 4; } int __wrap_f(void) { return 10 * __real_f();"
            + " }");
    assertThat(shop.run("main.o f.o -Wl,--wrap=f,--defsym,f=g,--defsym=size=0x20 -rdynamic"))
        .isEqualTo("40");
    assertThat(shop.outside("nm", "-D a.out")).contains("T main", "0000000000000020 A size");
  }

  @Test
  void plainFilesCanBeEmbedded() {
    Toolbox.write(shop.directory().resolve("my-data.txt"), "four");
    Toolbox.run(Linker::run, shop.directory(), "-m elf_x86_64 -r -b binary my-data.txt -o data.o")
        .succeeded();
    shop.compile(
        "main.c",
        "",
        SHOW
            + "extern char _binary_my_data_txt_start[], _binary_my_data_txt_end[]; int f(void) {"
            + " return _binary_my_data_txt_end - _binary_my_data_txt_start +"
            + " *_binary_my_data_txt_start; }");
    assertThat(shop.run("main.o data.o")).isEqualTo("106");
  }

  @Test
  void theOptimizerSeesWhatMustStayVisible() {
    String program = "\nasm(\".section .stagcc.lto,\\\"e\\\"; .ascii \\\"%s\\\"; .text\");";
    shop.compile(
        "main.c",
        "",
        "int f(void); void _start(void) { asm(\"syscall\" :: \"a\"(60), \"D\"(f())); }");
    shop.compile("f.c", "", "int g(void); int f(void) { return g(); }" + program.formatted("F"));
    shop.compile("g.c", "", "int g(void) { return 1; }" + program.formatted("G"));
    shop.compile("whole.c", "", "int f(void) { return 42; }");
    archive("rcs libg.a g.o");
    Invocation invocation =
        Toolbox.invocation(
            shop.directory(), List.of(), new ByteArrayOutputStream(), new ByteArrayOutputStream());
    Linker.link(
        List.of("main.o", "memory", "libg.a"),
        Map.of("memory", Toolbox.read(shop.directory().resolve("f.o"))),
        shop.target(),
        invocation,
        new Diagnostics("ld", new SourceMap(), invocation.err()),
        (units, visible) -> {
          assertThat(units)
              .map(unit -> unit.name() + new String(unit.program(), UTF_8))
              .containsExactly("memoryF", "libg.a(g.o)G");
          assertThat(visible).contains("f").doesNotContain("g");
          return Toolbox.read(shop.directory().resolve("whole.o"));
        });
    assertThat(Tools.run(shop.directory(), "./a.out").status()).isEqualTo(42);
  }

  @Test
  void errorsNameTheSymbolAndTheFiles() {
    shop.compile("main.c", "", SHOW);
    shop.compile("f.c", "-fno-pic", "int x; int f(void) { return (long)&x; }");
    shop.compile("again.c", "", "int f(void) { return 0; }");
    shop.compile("thread.c", "", "extern __thread int x; int g(void) { return x; }");
    shop.compile(
        "huge.c", "", "char a[1L << 31], b[1L << 31]; int f(void) { return a[0] + b[0]; }");
    shop.compile("user.c", "-fPIC", "int f(void) { return nowhere(); }");
    shop.link("-shared user.o -o libuser.so");
    Toolbox.write(
        shop.directory().resolve("cut.o"),
        Arrays.copyOf(Toolbox.read(shop.directory().resolve("f.o")), 300));
    Map.ofEntries(
            Map.entry("main.o", "main.o: in function 'main': undefined reference to 'f'"),
            Map.entry("main.o libuser.so", "libuser.so: undefined reference to 'nowhere'"),
            Map.entry(
                "-shared user.o -Wl,--no-undefined",
                "user.o: in function 'f': undefined reference to 'nowhere'"),
            Map.entry(
                "-no-pie main.o f.o again.o",
                "again.o: multiple definition of 'f'; first defined in f.o"),
            Map.entry(
                "main.o f.o",
                "f.o: in function 'f': relocation R_X86_64_32 against 'x' cannot be used when"
                    + " making a PIE; recompile with -fPIE"),
            Map.entry(
                "-no-pie main.o f.o thread.o",
                "thread.o: in function 'g': 'x' is used both as thread-local and as an ordinary"
                    + " symbol (defined in f.o)"),
            Map.entry(
                "main.o huge.o",
                "huge.o: in function 'f': relocation R_X86_64_PC32 against 'b' (defined in huge.o)"
                    + " is out of range"),
            Map.entry("main.o cut.o", "cut.o is damaged"),
            Map.entry("main.o -lmissing", "cannot find -lmissing"),
            Map.entry(
                "-static main.o libuser.so", "attempted static link of dynamic object libuser.so"),
            Map.entry("main.o again.o -Wl,--frobnicate", "unrecognized option '--frobnicate'"),
            Map.entry("main.o again.o -Wl,-z,frobnicate,--fatal-warnings", "-z frobnicate ignored"))
        .forEach(
            (arguments, message) -> {
              Tools.Result result = shop.tryLink(arguments);
              assertThat(result.err()).contains(message);
              assertThat(result.status()).isEqualTo(1);
              assertThat(shop.directory().resolve("a.out")).doesNotExist();
            });
  }

  @Test
  void buildSystemsGetTheirAnswers() {
    assertThat(Toolbox.run(Linker::run, shop.directory(), "-v").succeeded()).contains("GNU");
    assertThat(Toolbox.run(Linker::run, shop.directory(), "--help").succeeded())
        .containsPattern(": supported targets:.* elf")
        .contains("no-whole-archive");
  }
}
