package stagcc.front;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.driver.Tool;
import stagcc.testing.Stagcc;
import stagcc.testing.SuiteFile;

/**
 * Whatever is done to the tokens of a program, the compiler answers with a result or a diagnostic.
 */
final class MutationTest {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\"(?:\\\\.|[^\"\\\\\\n"
              + "])*+\"|'(?:\\\\.|[^'\\\\\\n"
              + "])*+'|#.*\\n"
              + "|[\\w.]+|->|\\+\\+|--|&&|\\|\\||<<=?|>>=?|[-+*/%&|^<>=!]=|\\n"
              + "|\\S");

  private static final List<String> WORDS =
      List.of(
          "void",
          "char",
          "unsigned",
          "long",
          "double",
          "_Complex",
          "_Bool",
          "_Atomic",
          "__int128",
          "_Float16",
          "_BitInt(7)",
          "const",
          "volatile",
          "static",
          "extern",
          "typedef",
          "register",
          "auto",
          "constexpr",
          "struct",
          "union",
          "enum",
          "sizeof",
          "nullptr",
          "0",
          "-1",
          "1.5",
          "2i",
          "\"s\"",
          "*",
          "&",
          "[]",
          "[0]",
          "()",
          "{}",
          "...",
          ":",
          "?",
          "__attribute__((vector_size(16)))",
          "__attribute__((packed))",
          "__real__",
          "case",
          "default:",
          "break;");

  @TempDir private Path scratch;

  private static String mutate(List<String> original, Random random) {
    List<String> tokens = new ArrayList<>(original);
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(tokens.size());
      String other =
          random.nextBoolean()
              ? WORDS.get(random.nextInt(WORDS.size()))
              : tokens.get(random.nextInt(tokens.size()));
      switch (random.nextInt(4)) {
        case 0 -> tokens.set(at, "");
        case 1 -> tokens.add(at, other);
        case 2 -> tokens.set(at, other);
        // A word for a word usually gets past the parser.
        default -> {
          while (at + 1 < tokens.size()
              && tokens.get(at).matches("\\w+") != other.matches("\\w+")) {
            at++;
          }
          tokens.set(at, other);
        }
      }
    }
    return String.join(" ", tokens);
  }

  @Test
  void noMutantCrashesTheCompiler() {
    List<List<String>> programs =
        Stream.of("execute", "reject", "warn")
            .flatMap(folder -> SuiteFile.in(folder).stream())
            .filter(file -> file.name().endsWith(".c") && !file.name().contains("too-deep"))
            .map(
                file ->
                    TOKEN
                        .matcher(String.join("\n", file.lines()).replaceAll("(?m)(^| )//.*", ""))
                        .results()
                        .map(MatchResult::group)
                        .toList())
            .toList();
    Random random = new Random(Long.getLong("seed", 1));
    Map<String, String> crashes = new TreeMap<>();
    for (int round = Integer.getInteger("rounds", 1500); round > 0; round--) {
      String mutant = mutate(programs.get(random.nextInt(programs.size())), random);
      List<String> arguments =
          List.of(
              "-xc",
              "-",
              "-c",
              "-o",
              "mutant.o",
              "-Wall",
              "-Wextra",
              "-fpermissive",
              "-fchecking",
              random.nextBoolean() ? "-std=gnu17" : "-std=gnu23");
      String err = Stagcc.run(Tool.STAGCC, scratch, Map.of(), mutant, arguments).err();
      if (err.contains("internal compiler error")) {
        crashes.put(
            err.substring(err.indexOf("internal compiler error"))
                .lines()
                .skip(1)
                .limit(5)
                .collect(Collectors.joining("\n")),
            mutant);
      }
    }
    String keep = System.getProperty("keep");
    if (keep != null) {
      crashes.forEach(
          (trace, mutant) ->
              Stagcc.save(Path.of(keep), Integer.toHexString(trace.hashCode()) + ".c", mutant));
    }
    assertThat(crashes.keySet()).isEmpty();
  }
}
