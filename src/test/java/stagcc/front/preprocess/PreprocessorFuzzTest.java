package stagcc.front.preprocess;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import stagcc.driver.Tool;
import stagcc.testing.Stagcc;
import stagcc.testing.SuiteFile;
import stagcc.testing.Tools;

/** Seeded damage to our own tests must end in success or a diagnostic. */
final class PreprocessorFuzzTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 1500);
  private static final List<String> FRAGMENTS =
      List.of(
          "#",
          "##",
          "(",
          ")",
          ",",
          "\n",
          "\\\n",
          "\\",
          "\"",
          "'",
          "/*",
          "...",
          "??/",
          "\r",
          "\u00e9",
          "\\u12",
          "\0",
          "<",
          ">",
          "__VA_OPT__",
          "__VA_ARGS__",
          "_Pragma",
          "defined",
          "__has_include",
          "\n#if ",
          "\n#define ",
          "\n#include ",
          "\n#line ",
          "\n#endif\n");

  @Test
  void endsInSuccessOrADiagnostic() {
    List<SuiteFile> seeds =
        SuiteFile.in("preprocess").stream()
            .filter(file -> !file.name().contains("endless"))
            .toList();
    Random random = new Random(1);
    for (int round = 0; round < ROUNDS && !seeds.isEmpty(); round++) {
      SuiteFile seed = seeds.get(random.nextInt(seeds.size()));
      StringBuilder text = new StringBuilder(String.join("\n", seed.lines()));
      for (int edits = 1 + random.nextInt(6); edits > 0 && !text.isEmpty(); edits--) {
        int at = random.nextInt(text.length());
        String replacement =
            random.nextBoolean() ? "" : FRAGMENTS.get(random.nextInt(FRAGMENTS.size()));
        text.replace(at, at + random.nextInt(4), replacement);
      }
      List<String> command = Stream.concat(Stream.of("-E", "-"), seed.options().stream()).toList();
      Tools.Result result =
          Stagcc.run(Tool.STAGCC, seed.path().getParent(), Map.of(), text.toString(), command);
      assertThat(result.status())
          .as("%s%n%s", result.err(), text)
          .isEqualTo(result.err().matches("(?s)(.*\n)?\\S+ (fatal )?error: .*") ? 1 : 0);
    }
  }
}
