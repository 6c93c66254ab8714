package stagcc.assembler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import stagcc.host.Invocation;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Listing;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Printer;
import stagcc.ir.asm.Register;
import stagcc.ir.asm.Section;
import stagcc.ir.asm.Symbol;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;
import stagcc.target.Target;
import stagcc.testing.Tools;

/** Text against GNU as, listings against their own text, and what bad input is told. */
final class AssemblerTest {
  @TempDir Path directory;

  private Assembler assembler(Target target) {
    Invocation invocation =
        Toolbox.invocation(
            directory, List.of(), new ByteArrayOutputStream(), new ByteArrayOutputStream());
    return new Assembler(
        target,
        new Diagnostics(
            "test", new SourceMap(), new PrintStream(new ByteArrayOutputStream(), true, UTF_8)),
        invocation);
  }

  @ParameterizedTest
  @CsvSource({
    "directives.s, X86_64_LINUX, .data .rodata",
    "x86_64.s, X86_64_LINUX, .text .data",
    "aarch64.s, AARCH64_LINUX, .text .data"
  })
  void handWrittenTextMatchesGnuAs(String name, Target target, String sections) {
    String text =
        new String(Toolbox.read(Path.of("src/test/resources/stagcc/assembler", name)), UTF_8);
    Toolbox.write(directory.resolve("included.bin"), "abcd");
    Toolbox.write(directory.resolve("included.s"), ".byte 0x77");
    Toolbox.write(directory.resolve("clean.s"), text);
    Toolbox.write(directory.resolve("saved.s"), "\uFEFF" + text.strip().replace("\n", "\r\n"));
    Toolbox.outside(directory, Toolbox.gnu(target, "as") + " clean.s -o theirs.o");
    Toolbox.run(AssemblerTool::run, directory, "--target " + target.triple() + " saved.s -o ours.o")
        .succeeded();
    for (String section : Toolbox.words(sections)) {
      assertThat(Toolbox.section(directory.resolve("ours.o"), section))
          .as(section)
          .asHexString()
          .isEqualTo(
              HexFormat.of()
                  .withUpperCase()
                  .formatHex(Toolbox.section(directory.resolve("theirs.o"), section)));
    }
    for (String view :
        List.of("objdump -r -j .text -j .data", "nm -gS", "readelf --debug-dump=frames-interp")) {
      assertThat(view(target, view, "ours.o"))
          .as(view)
          .hasLineCount((int) view(target, view, "theirs.o").lines().count())
          .contains(view(target, view, "theirs.o").split("\n", -1));
    }
  }

  /**
   * A dump without the file's name, and without the offsets and lengths of unwind entries, whose
   * padding is free.
   */
  private String view(Target target, String command, String file) {
    return Toolbox.outside(directory, target.triple() + "-" + command + " " + file)
        .replace(file, "")
        .replaceAll(".* _GLOBAL_OFFSET_TABLE_\n", "")
        .replaceAll("(?m)^\\p{XDigit}{8} \\p{XDigit}{16} \\p{XDigit}{8} ", "");
  }

  @ParameterizedTest
  @EnumSource(names = {"X86_64_LINUX", "AARCH64_LINUX"})
  void gccsOptimizedOutputKeepsItsLinesAndRuns(Target target) {
    String gcc = Toolbox.gnu(target, "gcc");
    Toolbox.write(
        directory.resolve("p.c"),
        """
        #include <stdio.h>
        #include <stdlib.h>
        static int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }
        int main(int argc, char **argv) {
          int v[40]; float sum = 0;
          for (int i = 0; i < 40; i++) v[i] = i * 7 % 40 * argc;
          qsort(v, 40, sizeof *v, order);
          for (int i = 0; i < 40; i++) switch (v[i] % 6) { case 0: sum += 1.5; break; case 1: sum *= 2; break; case 2: sum -= i; break; case 4: abort; }
          printf("%d %g", v[39], sum);
        }\
        """);
    Toolbox.outside(directory, gcc + " -w -O3 -g -S p.c");
    Toolbox.run(AssemblerTool::run, directory, "--target " + target.triple() + " p.s -o ours.o")
        .succeeded();
    Toolbox.outside(directory, gcc + " -c p.s -o theirs.o");
    for (String name : List.of("ours", "theirs")) {
      Toolbox.outside(directory, gcc + " " + name + ".o -o " + name);
    }
    assertThat(Toolbox.outside(directory, Toolbox.runner(target) + "./ours"))
        .startsWith("39 ")
        .isEqualTo(Toolbox.outside(directory, Toolbox.runner(target) + "./theirs"));
    assertThat(view(target, "readelf --debug-dump=decodedline", "ours.o"))
        .isEqualTo(view(target, "readelf --debug-dump=decodedline", "theirs.o"));
    assertThat(Toolbox.section(directory.resolve("ours.o"), ".debug_loclists"))
        .isEqualTo(Toolbox.section(directory.resolve("theirs.o"), ".debug_loclists"));
  }

  @ParameterizedTest
  @EnumSource(Target.class)
  void listingsAndTheirTextGiveTheSameObject(Target target) {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      List<Listing> listings =
          IntStream.range(0, 4).mapToObj(scope -> function(target, scope, random)).toList();
      Assembler assembler = assembler(target);
      byte[] direct = assembler.finish(listings.stream().map(assembler::encode).toList());
      assertThat(assembler.assemble("text.s", new Printer(target).print(listings)))
          .as("seed %d", seed)
          .isEqualTo(direct);
      assertThat(assembler.trace(listings))
          .filteredOn(traced -> traced.text().equals("\tret"))
          .hasSize(4)
          .allMatch(traced -> traced.bytes().length > 0);
    }
  }

  private static Listing function(Target target, int scope, Random random) {
    InstructionSet table = InstructionSet.of(target.cpu());
    boolean x86 = target.cpu() == Target.Cpu.X86_64;
    Listing listing = new Listing(scope);
    Symbol name = Symbol.of("fünc " + scope);
    List<Label> labels = Stream.generate(listing::newLabel).limit(6).toList();
    Label text = listing.newLabel();
    listing.lineFile(scope, "/directory", "file \"" + scope + "\".c");
    listing.enter(Section.of(Section.Kind.TEXT));
    listing.align(16);
    listing.mark(name, scope % 2 == 0 ? Item.Attribute.GLOBAL : Item.Attribute.FUNCTION);
    listing.define(name);
    listing.frame(Item.FrameOperation.STARTPROC);
    for (Label label : labels) {
      listing.line(scope, random.nextInt(500), 1, random.nextBoolean(), false);
      listing.emit(table.mnemonic(x86 ? "jne" : "b.ne"), labels.get(random.nextInt(6)).reference());
      listing.emit(
          table.mnemonic(x86 ? "call" : "bl"),
          Symbol.of("fünc " + random.nextInt(6)).reference(0, Modifier.PLT));
      listing.emit(
          table.mnemonic(x86 ? "leaq" : "adrp"),
          x86
              ? new Operand[] {
                Operand.Memory.ripRelative(text.reference()), Register.of(Register.Bank.QUAD, 0)
              }
              : new Operand[] {Register.of(Register.Bank.X, 0), text.reference(1, Modifier.PAGE)});
      listing.inlineAssembly(
          "1: .rept "
              + random.nextInt(90)
              + "\nnop\n.endr\n"
              + (x86 ? "jmp " : "b ")
              + new Printer(target).expression(label.reference()),
          0);
      listing.frame(Item.FrameOperation.DEF_CFA_OFFSET, 0, 16);
      listing.align(8, 5);
      listing.define(label);
    }
    listing.emit(table.mnemonic("ret"));
    listing.frame(Item.FrameOperation.ENDPROC);
    listing.end(name);
    listing.enter(Section.of(Section.Kind.STRINGS));
    listing.define(text);
    listing.bytes("tab\t\"é\"\0".getBytes(UTF_8));
    listing.enter(Section.of(Section.Kind.RELOCATED_READ_ONLY));
    listing.value(8, name.reference(3, Modifier.NONE));
    listing.uleb128(Expression.difference(labels.getLast(), labels.getFirst()));
    listing.common(Symbol.of("common" + scope), 12, 4);
    return listing;
  }

  @Test
  void debuggersFindTheLinesOfTheText() {
    Toolbox.write(
        directory.resolve("p.s"),
        ".globl main\nmain:\n nop\n# 40 \"other.S\"\nlater: xorl %eax, %eax\n ret\n");
    Toolbox.run(
            AssemblerTool::run, directory, "--target x86_64-linux-gnu -g --noexecstack p.s -o p.o")
        .succeeded();
    Toolbox.outside(directory, Toolbox.gnu(Target.X86_64_LINUX, "gcc") + " p.o -o p");
    assertThat(Toolbox.outside(directory, "llvm-dwarfdump-19 --verify p")).contains("No errors");
    assertThat(
            Tools.run(
                    directory,
                    Tools.require("gdb"),
                    "-batch",
                    "-ex",
                    "info line *main",
                    "-ex",
                    "info line *later",
                    "p")
                .out())
        .contains("Line 3 of \"p.s\"", "Line 40 of", "other.S");
  }

  @Test
  void aLateConstantIsNeverCutShort() {
    Toolbox.write(directory.resolve("late.s"), "mov x0, #big\nldr x0, [x1, big]\nbig = 0x10008");
    assertThat(
            Toolbox.run(AssemblerTool::run, directory, "--target aarch64-linux-gnu late.s").err())
        .contains("late.s:1:1: error: value 65544 is out of range", "late.s:2:1: error");
  }

  @Test
  void aConditionalBranchOutOfReachTurnsRound() {
    Toolbox.write(directory.resolve("far.s"), "tbz w0, #1, 1f\n.skip 40000\n1: ret");
    Toolbox.run(AssemblerTool::run, directory, "--target aarch64-linux-gnu far.s -o far.o")
        .succeeded();
    assertThat(view(Target.AARCH64_LINUX, "objdump -d", "far.o"))
        .containsPattern("tbnz\tw0, #1, 0x8\n.*b\t0x9c48");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          movl %eax, (%rax          | bad.s:2:1: error: syntax error at 'the end' in '(%rax'
          frob %eax                 | no such instruction: 'frob'
          .frob                     | unknown directive '.frob'
          movl %foo, %eax           | unknown register '%foo'
          movl %rax, %ebx           | invalid operands for 'movl %rax, %ebx'
          movb %ah, %sil            | invalid operands
          movl (%rax,%rsp), %eax    | invalid memory operand
          a: a:                     | symbol 'a' is already defined
          jmp .Lmissing             | local label '.Lmissing' is not defined
          jmp 1f                    | local label '1f' is not defined
          .set a, b; .set b, a      | defined in terms of itself
          .skip unknown             | must be a constant
          .long a + b               | cannot be represented
          .byte 1 / 0               | division by zero
          a: .skip 200; loop a      | value -202 is out of range
          .bss; .byte 1             | can hold only zeros
          .cfi_endproc              | '.cfi_endproc' has no matching '.cfi_startproc'
          .macro m; m; .endm; m     | nest too deeply
          .balign 3                 | expected an alignment that is a power of two
          .incbin "missing"         | cannot read 'missing': No such file
          .error "my words"         | error: my words
          """)
  void badTextIsRefusedInPlainWords(String text, String message) {
    Toolbox.write(directory.resolve("bad.s"), "nop\n" + text);
    Tools.Result result =
        Toolbox.run(AssemblerTool::run, directory, "--target x86_64-linux-gnu bad.s -o bad.o");
    assertThat(result.err()).contains(message);
    assertThat(result.status()).isEqualTo(1);
    assertThat(directory.resolve("bad.o")).doesNotExist();
  }
}
