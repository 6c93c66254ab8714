package stagcc.linker.macho;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import stagcc.assembler.AssemblerTool;
import stagcc.assembler.Toolbox;
import stagcc.linker.Linker;
import stagcc.linker.tools.ArchiveTool;
import stagcc.target.Target;
import stagcc.testing.Tools;

/** Our assembler and linker against clang, lld and Apple's tools, for both CPUs. */
final class MachOTest {
  private static final String EXPECTED = "42 1000 7 109 one 1.25 65 5 1 11\n";
  private static final Map<Target, Path> BUILT = new EnumMap<>(Target.class);

  @TempDir static Path root;

  /** A directory with clang's objects, and with ours of clang's text. */
  private static Path objects(Target target) {
    return BUILT.computeIfAbsent(
        target,
        _ -> {
          Path directory = root.resolve(target.name());
          Toolbox.write(
              directory.resolve("member.c"),
              "int tentative; int from_archive(void) { return 11; }");
          for (String name : List.of("program", "library", "member")) {
            Path source =
                name.equals("member")
                    ? Path.of("member.c")
                    : Path.of("src/test/resources/stagcc/linker/macho", name + ".c")
                        .toAbsolutePath();
            String clang = String.join(" ", MacOs.compiler(target)) + " -O1 -g -fcommon " + source;
            Toolbox.outside(directory, clang + " -c -o " + name + "-clang.o");
            Toolbox.outside(directory, clang + " -S -o " + name + ".s");
            Toolbox.run(
                    AssemblerTool::run,
                    directory,
                    "--target " + target.triple() + " " + name + ".s -o " + name + "-ours.o")
                .succeeded();
          }
          Toolbox.run(ArchiveTool::run, directory, "rcs libmember.a member-ours.o").succeeded();
          return directory;
        });
  }

  private static Tools.Result link(String linker, Target target, String arguments) {
    Path directory = objects(target);
    String command = MacOs.linkOptions(target) + arguments;
    return linker.equals("ours")
        ? Toolbox.run(Linker::run, directory, command)
        : Tools.run(
            directory,
            Map.of(),
            Toolbox.words(
                (linker.equals("lld") ? Tools.require("ld64.lld-19") : MacOs.tool("ld"))
                    + command));
  }

  private static Path build(String linker, Target target, String maker, String options) {
    link(
            linker,
            target,
            "-dylib -install_name @rpath/libsample.dylib library-"
                + maker
                + ".o -o libsample.dylib "
                + options)
        .succeeded();
    link(
            linker,
            target,
            "program-"
                + maker
                + ".o -L. -lsample -lmember -rpath @executable_path -o program "
                + options)
        .succeeded();
    assertThat(MachOChecker.faults(Toolbox.read(objects(target).resolve("libsample.dylib"))))
        .isEmpty();
    return objects(target).resolve("program");
  }

  /** With another linker and clang's objects, this checks the loader and the checker themselves. */
  @ParameterizedTest
  @EnumSource(names = {"X86_64_MACOS", "ARM64_MACOS"})
  void everyLinkerLinksEveryAssemblersObjects(Target target) {
    for (String linker : List.of("lld", "ld64", "ours")) {
      for (String maker : List.of("clang", "ours")) {
        for (String options : List.of("", "-dead_strip")) {
          assertThat(MacOs.run(target, build(linker, target, maker, options)))
              .as("%s links %s objects %s", linker, maker, options)
              .isEqualTo(new Tools.Result(3, EXPECTED, ""));
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"X86_64_MACOS", "ARM64_MACOS"})
  void othersLinkAgainstOurDylib(Target target) {
    for (String linker : List.of("lld", "ld64")) {
      build("ours", target, "ours", "");
      link(
              linker,
              target,
              "program-clang.o libsample.dylib libmember.a -rpath @loader_path -o other")
          .succeeded();
      assertThat(MacOs.run(target, objects(target).resolve("other")).out()).isEqualTo(EXPECTED);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"X86_64_MACOS", "ARM64_MACOS"})
  void applesToolsAcceptOurOutput(Target target) {
    Path program = build("ours", target, "ours", "");
    Path directory = program.getParent();
    Toolbox.outside(
        directory,
        MacOs.tool("codesign_allocate")
            + " -i program -a "
            + MacOs.architecture(target)
            + " 4096 -o resized");
    Toolbox.outside(directory, MacOs.tool("ObjectDump") + " program-ours.o");
    assertThat(
            Toolbox.outside(
                directory,
                "llvm-objdump-19 --macho --dyld-info --exports-trie --unwind-info --function-starts"
                    + " --indirect-symbols program"))
        .contains("libsample", "_apply", "_main", "Second level index")
        .containsPattern("0x4B0 +libsample +_table");
    Toolbox.outside(directory, "dsymutil-19 program");
    assertThat(Toolbox.outside(directory, "llvm-dwarfdump-19 --verify program.dSYM"))
        .contains("No errors");
    assertThat(Toolbox.outside(directory, "llvm-dwarfdump-19 --name=pick program.dSYM"))
        .contains("DW_AT_low_pc");

    Tools.run(
            directory,
            "sh",
            "-c",
            MacOs.tool("sigtool") + " -f program -i program generate > signature")
        .succeeded();
    byte[] bytes = Toolbox.read(program);
    int ours =
        ByteBuffer.wrap(bytes)
            .order(ByteOrder.LITTLE_ENDIAN)
            .getInt(MachOChecker.commands(bytes, MachOChecker.SIGNATURE).getFirst() + 8);
    assertThat(MachOChecker.pageHashes(bytes, ours))
        .isNotEmpty()
        .isEqualTo(MachOChecker.pageHashes(Toolbox.read(directory.resolve("signature")), 0));
  }

  @Test
  void applesVectorSyntaxGivesClangsBytes() {
    Path directory = objects(Target.ARM64_MACOS);
    Toolbox.write(
        directory.resolve("vector.s"),
        """
        add.4s v0, v1, v2 ; a comment
        ushll.8h v1, v1, #0 %% xtn2.16b v0, v1
        saddw.4s v0, v1, v2
        addv.4s s0, v1
        mov d0, v0[1]
        mov.s v1[0], w23
        fmul.2d v0, v5, v3[0]
        tbl.8b v0, { v1, v2 }, v3
        ld1.s { v0 }[1], [x14]\
        """);
    Toolbox.run(AssemblerTool::run, directory, "-arch arm64 vector.s -o vector.o").succeeded();
    String ours = Toolbox.outside(directory, "llvm-objdump-19 -s -j __text vector.o");
    Toolbox.outside(directory, "clang-19 -target arm64-apple-macos12 -c vector.s");
    assertThat(ours)
        .hasLineCount(6)
        .isEqualTo(Toolbox.outside(directory, "llvm-objdump-19 -s -j __text vector.o"));
  }

  @Test
  void deadStripDropsWhatNothingUses() {
    Target target = Target.ARM64_MACOS;
    assertThat(new String(Toolbox.read(build("ours", target, "ours", "")), ISO_8859_1))
        .contains("never printed", "_never_called");
    assertThat(new String(Toolbox.read(build("ours", target, "ours", "-dead_strip")), ISO_8859_1))
        .doesNotContain("never printed", "_never_called");
  }

  @Test
  void frameworksAndOldStubsAreFound() {
    Target target = Target.X86_64_MACOS;
    Toolbox.write(
        objects(target).resolve("Sample.framework/Sample.tbd"),
        """
        --- !tapi-tbd-v3\r
        archs: [ i386, x86_64 ]\r
        platform: macosx\r
        install-name: '@rpath/libsample.dylib'\r
        exports:\r
          - archs: [ x86_64 ]\r
            symbols: [ _apply, _table ]\r
            thread-local-symbols: [ _shared_count ]\r
        ...\
        """);
    build("ours", target, "ours", "");
    link(
            "ours",
            target,
            "program-ours.o -F. -framework Sample libmember.a -rpath . -macos_version_min 11.0 -o"
                + " framed")
        .succeeded();
    assertThat(MacOs.run(target, objects(target).resolve("framed")).out()).isEqualTo(EXPECTED);
  }

  @Test
  void dataAfterAWeakDefinitionOutlivesIt() {
    Path directory = objects(Target.X86_64_MACOS);
    Toolbox.write(
        directory.resolve("weak.s"),
        """
        .globl _main, _weak
        _main: movl Lseven(%rip), %eax; ret
        .data
        .weak_definition _weak
        _weak: .long 1
        Lseven: .long 7
        .subsections_via_symbols\
        """);
    Toolbox.write(directory.resolve("strong.s"), ".data; .globl _weak; _weak: .long 2, 3");
    for (String name : List.of("weak", "strong")) {
      Toolbox.run(AssemblerTool::run, directory, "-arch x86_64 " + name + ".s -o " + name + ".o")
          .succeeded();
    }
    for (String linker : List.of("ld64", "ours")) {
      link(linker, Target.X86_64_MACOS, "weak.o strong.o -o weak").succeeded();
      assertThat(MacOs.run(Target.X86_64_MACOS, directory.resolve("weak")).status()).isEqualTo(7);
    }
  }

  @Test
  void farBranchesGetThunks() {
    Path directory = objects(Target.ARM64_MACOS);
    Toolbox.write(
        directory.resolve("far.s"),
        """
        .globl _main
        _main: b _far
        _back: mov w0, 7
         ret
        _gap: .space 135000000
        _far: b _back
        .subsections_via_symbols\
        """);
    Toolbox.run(AssemblerTool::run, directory, "-arch arm64 far.s -o far.o").succeeded();
    link("ours", Target.ARM64_MACOS, "far.o -o far").succeeded();
    assertThat(MacOs.run(Target.ARM64_MACOS, directory.resolve("far")).status()).isEqualTo(7);
  }

  @Test
  void errorsNameTheSymbolAndTheFiles() {
    Target target = Target.ARM64_MACOS;
    assertThat(link("ours", target, "program-ours.o").err())
        .contains("program-ours.o: in '_main': undefined reference to '_apply'");
    assertThat(link("ours", target, "-dylib library-ours.o library-clang.o").err())
        .contains(
            "library-clang.o: multiple definition of '_apply'; first defined in library-ours.o");
    assertThat(
            link("ours", target, objects(Target.X86_64_MACOS).resolve("member-ours.o").toString())
                .err())
        .contains("is not for arm64-apple-macos");
    assertThat(link("ours", target, "program-ours.o -framework Missing").err())
        .contains("cannot find framework Missing");
    link("ours", target, "-bundle -undefined dynamic_lookup program-ours.o -o plugin").succeeded();
    assertThat(MachOChecker.faults(Toolbox.read(objects(target).resolve("plugin")))).isEmpty();
  }

  /**
   * Each row adds a number to a word of the header (command 0) or of the n-th command of a type.
   */
  @ParameterizedTest
  @CsvSource({
    "0, 0, 24, -0x200000, MH_PIE",
    "0, 0, 24, -0x4, MH_DYLDLINK",
    "0, 0, 24, -0x800000, MH_HAS_TLV",
    "0x1b, 0, 0, 0x50, LC_UUID",
    "0x80000028, 0, 0, 0x50, LC_MAIN",
    "0x80000028, 0, 8, 0x100000, entry point",
    "0xe, 0, 12, 1, /usr/lib/dyld",
    "0x32, 0, 8, 1, LC_BUILD_VERSION",
    "0x19, 0, 36, -1, __PAGEZERO",
    "0x19, 1, 60, 2, permissions",
    "0x19, 2, 68, -0x10, SG_READ_ONLY",
    "0x19, 2, 40, 0x1000, aligned to a page",
    "0x19, 3, 24, -0x4000, overlaps",
    "0x19, 1, 112, 0x100000, outside its segment",
    "0x1d, 0, 0, 0x50, not signed",
    "0xc, 0, 24, 1, libSystem",
    "0x2, 0, 16, -4, __LINKEDIT",
    "0xb, 0, 12, 1, ranges of symbols",
    "0x1b, 0, 8, 1, does not match the pages",
    "-1, 0, 32, 1, count every segment",
    "-1, 0, 16, -9, does not exist"
  })
  void theCheckerCatchesPlantedFaults(
      String type, int which, int offset, String change, String complaint) {
    byte[] bytes = Toolbox.read(build("ours", Target.ARM64_MACOS, "ours", ""));
    assertThat(MachOChecker.faults(bytes)).isEmpty();
    ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int start =
        switch (type) {
          case "0" -> 0;
          case "-1" ->
              file.getInt(MachOChecker.commands(bytes, MachOChecker.FIXUPS).getFirst() + 8);
          default -> MachOChecker.commands(bytes, Long.decode(type).intValue()).get(which);
        };
    file.putInt(start + offset, file.getInt(start + offset) + Integer.decode(change));
    assertThat(MachOChecker.faults(bytes)).anyMatch(fault -> fault.contains(complaint));
  }
}
