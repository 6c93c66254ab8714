package stagcc.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import stagcc.target.Target;
import stagcc.testing.Stagcc;
import stagcc.testing.SuiteFile;
import stagcc.testing.Tools;

/** Edited grammars, mistakes in them, and what can be learnt of them. */
final class LaboratoryTest {
  @TempDir private Path directory;

  @BeforeEach
  void copyGrammar() {
    run("--grammar-init=g").succeeded();
  }

  private Tools.Result run(String line) {
    return Stagcc.run(directory, line.split(" "));
  }

  private void edit(String file, String from, String to) throws IOException {
    String text = Files.readString(directory.resolve(file));
    assertThat(text).contains(from);
    Files.writeString(directory.resolve(file), text.replace(from, to));
  }

  private void save(String name, String text) {
    Stagcc.save(directory, name, text);
  }

  private static List<SuiteFile> plainPrograms() {
    return SuiteFile.in("").stream()
        .filter(
            file ->
                file.name().endsWith(".c")
                    && file.runsOn(Target.host())
                    && !file.name().startsWith("preprocess/"))
        .filter(
            file ->
                file.lines().stream()
                    .noneMatch(line -> line.contains("// error:") || line.contains("--extend")))
        .toList();
  }

  @Test
  void anUneditedCopyGivesTheSameTrees() {
    for (SuiteFile file : plainPrograms()) {
      List<String> command =
          new ArrayList<>(
              List.of("-w", "-fsyntax-only", "-fdump-parse-tree", file.path().toString()));
      file.options().stream()
          .filter(option -> option.matches("-(std=|D|fpermissive|fms-).*"))
          .forEach(command::add);
      String stock = Stagcc.run(directory, command).succeeded();
      command.add("--grammar=g");
      assertThat(Stagcc.run(directory, command).succeeded()).as(file.name()).isEqualTo(stock);
    }
  }

  @Test
  void theSuiteReachesEveryAlternative() {
    List<String> command = new ArrayList<>(List.of("--grammar-coverage", "-std=gnu23"));
    plainPrograms().forEach(file -> command.add(file.path().toString()));
    assertThat(Stagcc.run(directory, command).succeeded())
        .matches("(\\d+) of \\1 alternatives reached\n");
  }

  @Test
  void aRefactoredOrRespelledGrammarStillCompiles() throws IOException {
    edit("g/CParser.g4", "| 'return' expression? ';'", "| giveBack");
    edit(
        "g/CParser.g4", "\nasmArguments\n", "\ngiveBack : 'ret' expression? ';' ;\nasmArguments\n");
    edit("g/CKeywords.g4", "'return'", "'ret'");
    save(
        "a.c",
        "#include <stdio.h>\nint main(void) { FILE *f = stdout; ret fputs(\"ok\", f) < 0; }");
    assertThat(run("--grammar=g -fdump-parse-tree a.c").succeeded()).contains("giveBack");
    run("--grammar=g a.c").succeeded();
    assertThat(Tools.run(directory, directory.resolve("a.out").toString()).succeeded())
        .isEqualTo("ok");
  }

  @Test
  void aReshapedTreeHasNoMeaning() throws IOException {
    edit("g/CParser.g4", "('else' secondaryBlock)?", "('else' secondaryBlock)??");
    save("a.c", "void f(int a) { if (a) if (a) ; else ; }");
    assertThat(run("--grammar=g -w -c a.c").err())
        .contains("a.c:1:17: error: this form of rule 'statement' has no meaning yet");
    assertThat(run("--grammar=g --grammar-diff a.c").succeeded())
        .contains("a.c:1:1: shaped differently\n  stock:\n");
  }

  @Test
  void aNarrowedGrammarRefuses() throws IOException {
    edit("g/CParser.g4", "| 'goto' (name | '*' expression) ';'", "| 'goto' '*' expression ';'");
    save("a.c", "void f(void) {\n again: goto again; }");
    assertThat(run("--grammar=g -fsyntax-only a.c").err())
        .startsWith("a.c:2:")
        .contains("error: expected");
    assertThat(run("--grammar=g --grammar-diff a.c").succeeded())
        .startsWith("a.c:1:1: newly refused\n");
  }

  @Test
  void aNewAmbiguityIsShown() throws IOException {
    edit("g/CParser.g4", "| 'break' ';'", "| 'break' ';' # Twin | 'break' name? ';'");
    save("a.c", "void f(int a) { while (a) if (a) break; else ; }");
    assertThat(run("--grammar=g -fsyntax-only a.c").err())
        .containsOnlyOnce("warning:")
        .contains("rule 'statement' is ambiguous for: break;");
  }

  @Test
  void aMistakeIsReportedAtItsLine() throws IOException {
    edit("g/CParser.g4", "name : Identifier | TypedefName ;", "name : Identifier | typedefNam ;");
    long line =
        1
            + Files.readAllLines(directory.resolve("g/CParser.g4")).stream()
                .takeWhile(text -> !text.contains("typedefNam "))
                .count();
    save("a.c", "");
    assertThat(run("--grammar=g a.c").err())
        .startsWith("g/CParser.g4:" + line + ":21: error: reference to undefined rule: typedefNam");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '"',
      textBlock =
          """
          statement : 'x' a=nothing { $a } ;              ~ x.g4:2:13: error: reference to undefined rule: nothing
          statement : 'x' body=statement { $bod } ;       ~ x.g4:2:1: error: no element has the label 'bod'; did you mean 'body'?
          statement : 'x' statement ;                     ~ x.g4:2:13: error: an alternative that is added to 'statement' must end in a rewrite
          statement : 'x' { exit(); } ';' { ; } ;         ~ error: code and imports have no effect here
          statement : 'a b' { ; } ;                       ~ error: 'a b' is neither a word nor a run of punctuation
          statement : 'x' ( { ; } ;                       ~ x.g4:2:
          X : 'x' ;                                       ~ x.g4:2:
          options { stagcc = 2; } statement : 'x' { ; } ; ~ error: notation 2 needs a later stagcc
          """)
  void aMistakeInAnExtensionIsExplained(String rules, String message) {
    save("x.g4", "parser grammar X;\n" + rules);
    save("a.c", "");
    Tools.Result result = run("--extend=x.g4 -c a.c");
    assertThat(result.err()).contains(message);
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void aConflictShowsBothPlaces() {
    save(
        "same.g4",
        "parser grammar Same;\nstatement : 'unless' '(' expression ')' secondaryBlock { ; } ;");
    save("overlap.g4", "parser grammar Overlap;\nstatement : 'unless' '(' Number ')' ';' { ; } ;");
    save("a.c", "void f(void) { unless (1); }");
    assertThat(run("--extend=Unless.g4 --extend=same.g4 -c a.c").err())
        .contains("same.g4:2:13: error: extensions conflict", "Unless.g4:5:5: note:");
    assertThat(run("--extend=Unless.g4 --extend=overlap.g4 -c a.c").err())
        .contains(
            "a.c:1:16: error: extensions conflict",
            "Unless.g4:5:5: note:",
            "overlap.g4:2:13: note:");
  }

  @Test
  void aRewriteMayUseOtherExtensionsAndLabels() {
    save(
        "x.g4",
        """
        \uFEFFparser grammar Demand;\r
        statement : 'demand' e=expression ';' { unless ($e) goto bad; if (0) bad: puts(#$e); } ;\
        """);
    save("a.c", "#include <stdio.h>\nint main(void) { bad: demand 1 > 2; demand 1; demand 0; }");
    run("--extend=x.g4 --extend=Unless.g4 a.c").succeeded();
    assertThat(Tools.run(directory, directory.resolve("a.out").toString()).succeeded())
        .isEqualTo("1 > 2\n0\n");
  }

  @Test
  void aFragmentMustBeOneRule() {
    save("f", "#include <stdio.h>\nFILE *[2]");
    assertThat(run("--start-rule=typeName f").succeeded())
        .startsWith("typeName\n")
        .contains("typeSpecifier > 'FILE'");
    assertThat(run("--start-rule=specifiers f").err())
        .contains("'*' is left over after rule 'specifiers'");
    assertThat(run("--start-rule=typename f").err())
        .contains("no rule 'typename'; did you mean 'typeName'?");
  }

  /** Seeded damage to the shipped extensions ends in success or a diagnostic. */
  @Test
  void survivesDamagedExtensions() throws IOException {
    List<String> fragments =
        List.of(
            "",
            "",
            "",
            "(",
            ")",
            "{",
            "}",
            "$",
            "##",
            "#",
            "|",
            "*",
            "?",
            "'",
            ";",
            "=",
            "statement ",
            "$body",
            ",");
    Random random = new Random(1);
    for (int round = 0; round < Integer.getInteger("rounds", 60); round++) {
      String name = List.of("Unless", "ForEach", "Pipeline", "Datatype").get(round % 4);
      StringBuilder text =
          new StringBuilder(
              Files.readString(directory.resolve("g/extensions/" + name + ".g4"))
                  .replaceAll("//.*| {2,}", " "));
      int at = random.nextInt(text.length());
      save(
          "x.g4",
          text.replace(at, at + random.nextInt(8), fragments.get(random.nextInt(fragments.size())))
              .toString());
      Path program =
          Path.of("testsuite/execute/extension-" + name.toLowerCase(Locale.ROOT) + ".c")
              .toAbsolutePath();
      Tools.Result result = run("--extend=x.g4 -fsyntax-only " + program);
      assertThat(result.status())
          .as("%s%n%s", result.err(), text)
          .isEqualTo(result.err().contains("error: ") ? 1 : 0);
    }
  }
}
