package stagcc.middle;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.testing.Stagcc;
import stagcc.testing.SuiteFile;
import stagcc.testing.Tools;

/** The printer and the reader agree, and damaged text ends in a diagnostic. */
final class GimpleTextTest {
  @TempDir private Path scratch;

  private static List<String> samples() {
    return SuiteFile.in("gimple").stream()
        .filter(file -> file.name().endsWith(".gimple") && !file.name().contains("invalid"))
        .map(file -> String.join("\n", file.lines()))
        .toList();
  }

  @Test
  void printingWhatWasReadChangesNothing() {
    assertThat(samples()).hasSizeGreaterThan(20);
    for (String sample : samples()) {
      GimpleUnit unit = Units.read(sample);
      unit.functions().forEach(GimpleFunction::renumber);
      String printed = Units.print(unit);
      GimpleUnit again = Units.read(printed);
      again.functions().forEach(GimpleFunction::renumber);
      assertThat(Units.print(again)).isEqualTo(printed);
    }
  }

  @Test
  void readsAFileAsEditorsSaveIt() {
    String text = "i32 f ()\n{\n  <bb 0> : // caf\u00e9\n  return 1;\n}";
    assertThat(Units.print(Units.read("\uFEFF" + text.replace("\n", "\r\n"))))
        .isEqualTo(Units.print(Units.read(text)));
  }

  @Test
  void mutatedTextNeverCrashesTheCompiler() {
    Random random = new Random(Integer.getInteger("seed", 0));
    List<List<String>> samples =
        samples().stream()
            .map(
                text ->
                    List.of(text.replaceAll("//.*", "").split("(?<=[\\s(\\[])|(?=[;,)\\]])", -1)))
            .toList();
    int accepted = 0;
    for (int round = Integer.getInteger("mutations", 3000); round > 0; round--) {
      List<String> words = new ArrayList<>(samples.get(random.nextInt(samples.size())));
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        mutate(
            words,
            random.nextBoolean() ? words : samples.get(random.nextInt(samples.size())),
            random);
      }
      String text = String.join("", words);
      Tools.Result result =
          Stagcc.run(
              scratch,
              "-fchecking",
              random.nextBoolean() ? "-O2" : "-O0",
              "-S",
              "-o",
              "-",
              Stagcc.save(scratch, "mutant.gimple", text));
      assertThat(result.status()).as("%s%n%s", result.err(), text).isIn(0, 1);
      accepted += 1 - result.status();
    }
    assertThat(accepted).isPositive();
  }

  /**
   * Mostly puts a word in the place of one of its kind, so that the verifier and the passes are
   * reached.
   */
  private static void mutate(List<String> words, List<String> donors, Random random) {
    int at = random.nextInt(words.size());
    String kind = kind(words.get(at));
    List<String> alike =
        random.nextInt(4) == 0
            ? donors
            : donors.stream().filter(word -> kind(word).equals(kind)).toList();
    words.set(at, alike.isEmpty() ? "" : alike.get(random.nextInt(alike.size())));
  }

  private static String kind(String word) {
    return word.replaceAll("&?\\w*_\\d+|-?\\d[\\w.]*|&\\w+", "0")
        .replaceAll("[a-zA-Z]\\w*", "a")
        .replaceAll("^[-+*/<>=!|^]+a?", "+");
  }
}
