package stagcc.linker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import stagcc.assembler.AssemblerTool;
import stagcc.assembler.Toolbox;
import stagcc.host.Invocation;
import stagcc.linker.tools.ArchiveTool;
import stagcc.linker.tools.NameTool;
import stagcc.target.Target;
import stagcc.testing.Tools;

/**
 * Damages good inputs at random. Each tool must then succeed or explain itself, and never throw.
 * {@code -Dmutations=} sets how often.
 */
final class MutationTest {
  private static final int MUTATIONS = Integer.getInteger("mutations", 250);
  private static final String SOURCE =
      """
      extern int puts(const char *), outside; __thread int t = 1; int tentative; static const char *names[] = {"a", "b"};
      __attribute__((weak)) int weak(void) { return t; }
      __attribute__((constructor)) static void first(void) { tentative = outside; }
      int main(int n) { return puts(names[n]) + weak(); }\
      """;

  @TempDir Path directory;

  private final Random random = new Random(Long.getLong("seed", 3));

  private void survives(
      ToIntFunction<Invocation> tool,
      String arguments,
      String file,
      UnaryOperator<byte[]> mutation) {
    byte[] good = Toolbox.read(directory.resolve(file));
    Toolbox.run(tool, directory, arguments).succeeded();
    Set<String> failures = new TreeSet<>();
    for (int i = 0; i < MUTATIONS; i++) {
      Toolbox.write(directory.resolve(file), mutation.apply(good.clone()));
      try {
        Tools.Result result = Toolbox.run(tool, directory, arguments);
        assertThat(result.status() == 0 || result.err().contains("error: ")).isTrue();
      } catch (RuntimeException failure) {
        failures.add(
            failure.getClass().getSimpleName()
                + " in "
                + Arrays.stream(failure.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("stagcc"))
                    .limit(2)
                    .toList());
      }
    }
    Toolbox.write(directory.resolve(file), good);
    assertThat(String.join("\n", failures)).as(arguments).isEmpty();
  }

  /** Sizes stay below some megabytes, so that a damaged file that is still valid links quickly. */
  private byte[] bytes(byte[] bytes) {
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      int at = random.nextInt(bytes.length);
      for (int tries = random.nextInt(6); tries > 0 && bytes[at] == 0; tries--) {
        at = random.nextInt(bytes.length);
      }
      bytes[at] =
          (byte)
              (random.nextBoolean()
                  ? bytes[at] + random.nextInt(-4, 5)
                  : new int[] {0, 1, 0x80, 0xff}[random.nextInt(4)]);
    }
    return random.nextInt(20) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
  }

  private byte[] words(byte[] bytes) {
    List<String> words =
        new ArrayList<>(List.of(new String(bytes, ISO_8859_1).splitWithDelimiters("\\W", -1)));
    List<String> odd =
        List.of(
            "\"",
            "'",
            "\\",
            "(",
            "-1",
            "0",
            "99999999999999999999",
            "65536",
            "\0",
            "\u00ff",
            "/*",
            ",",
            "\n",
            ".",
            "1f",
            "");
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      words.set(
          random.nextInt(words.size()),
          random.nextBoolean()
              ? words.get(random.nextInt(words.size()))
              : odd.get(random.nextInt(odd.size())));
    }
    return String.join(
            "", random.nextInt(10) == 0 ? words.subList(0, random.nextInt(words.size())) : words)
        .getBytes(ISO_8859_1);
  }

  @ParameterizedTest
  @CsvSource({
    "directives.s, x86_64-linux-gnu",
    "x86_64.s, x86_64-linux-gnu",
    "aarch64.s, aarch64-linux-gnu"
  })
  void assemblyText(String name, String target) {
    Toolbox.write(directory.resolve("included.bin"), "abcd");
    Toolbox.write(directory.resolve("included.s"), ".byte 0");
    Toolbox.write(
        directory.resolve(name),
        Toolbox.read(Path.of("src/test/resources/stagcc/assembler", name)));
    survives(AssemblerTool::run, "--target " + target + " " + name, name, this::words);
  }

  @ParameterizedTest
  @EnumSource(names = {"X86_64_LINUX", "AARCH64_LINUX"})
  void elfInputs(Target target) {
    Toolbox.write(directory.resolve("p.c"), SOURCE);
    String gcc = Toolbox.gnu(target, "gcc") + " -w -O1 -g1 -fPIC -fcommon p.c ";
    Toolbox.outside(directory, gcc + "-c");
    Toolbox.outside(directory, gcc + "-S");
    Toolbox.write(
        directory.resolve("p.map"),
        "V1 { global: ma*; extern \"C\" { weak; }; local: *; }; V2 { } V1;");
    Toolbox.write(
        directory.resolve("p.ld"),
        "/* script */ OUTPUT_FORMAT(elf64) GROUP ( p.a AS_NEEDED ( p.so ) ) EXTERN(main)");
    Toolbox.run(ArchiveTool::run, directory, "rc p.a p.o").succeeded();
    String mode = target.cpu() == Target.Cpu.X86_64 ? "-m elf_x86_64 " : "-m aarch64linux ";
    Toolbox.run(Linker::run, directory, mode + "-shared -s p.o --version-script p.map -o p.so")
        .succeeded();
    Toolbox.write(
        directory.resolve("user.c"),
        "extern int tentative; void _start(void) { main(tentative); }");
    Toolbox.outside(directory, Toolbox.gnu(target, "gcc") + " -w -c -fno-pic -fcommon user.c");
    survives(AssemblerTool::run, "--target " + target.triple() + " p.s", "p.s", this::words);
    for (String kind :
        List.of(
            "-shared --gc-sections -Map=map", "-r", "-e main --unresolved-symbols=ignore-all")) {
      survives(Linker::run, mode + kind + " p.o", "p.o", this::bytes);
    }
    survives(
        Linker::run, mode + "user.o p.so --unresolved-symbols=ignore-all", "p.so", this::bytes);
    survives(Linker::run, mode + "-shared p.ld", "p.a", this::bytes);
    survives(Linker::run, mode + "-shared p.ld", "p.ld", this::words);
    survives(Linker::run, mode + "-shared p.o --version-script p.map", "p.map", this::words);
    survives(NameTool::run, "-D p.so", "p.so", this::bytes);
    survives(NameTool::run, "p.a", "p.a", this::bytes);
    survives(ArchiveTool::run, "s p.a", "p.a", this::bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"x86_64", "arm64"})
  void machOInputs(String architecture) {
    Toolbox.write(directory.resolve("p.c"), SOURCE);
    Toolbox.write(
        directory.resolve("system.tbd"),
        """
        --- !tapi-tbd
        targets: [ x86_64-macos, arm64-macos ]
        install-name: '/usr/lib/libSystem.B.dylib'
        current-version: 1.2
        exports:
          - targets: [ x86_64-macos, arm64-macos ]
            symbols: [ _puts, _outside, __tlv_bootstrap ]
        ...
        """);
    Toolbox.outside(
        directory, "clang-19 -target " + architecture + "-apple-macos12 -w -O1 -g -fcommon -S p.c");
    Toolbox.outside(
        directory, "clang-19 -target " + architecture + "-apple-macos12 -c p.s -o clang.o");
    String link = "-arch " + architecture + " system.tbd ";
    survives(AssemblerTool::run, "-arch " + architecture + " p.s -o p.o", "p.s", this::words);
    Toolbox.run(AssemblerTool::run, directory, "-arch " + architecture + " p.s -o p.o").succeeded();
    Toolbox.run(ArchiveTool::run, directory, "rc p.a p.o").succeeded();
    Toolbox.run(Linker::run, directory, link + "-dylib p.o -o p.dylib").succeeded();
    survives(Linker::run, link + "p.o", "p.o", this::bytes);
    survives(Linker::run, link + "-dead_strip clang.o", "clang.o", this::bytes);
    survives(Linker::run, link + "p.a", "p.a", this::bytes);
    survives(Linker::run, link + "p.o p.dylib", "p.dylib", this::bytes);
    survives(Linker::run, link + "p.o", "system.tbd", this::words);
    survives(NameTool::run, "p.o", "p.o", this::bytes);
  }
}
