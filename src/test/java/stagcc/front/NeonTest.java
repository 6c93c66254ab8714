package stagcc.front;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.target.Target;
import stagcc.testing.Platforms;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/**
 * Calls a seeded sample of {@code <arm_neon.h>} on random operands, and compares with gcc's own
 * header. {@code -Dneon.every=1} calls all of it.
 */
final class NeonTest {
  private static final Target TARGET = Target.AARCH64_LINUX;
  private static final int EVERY = Integer.getInteger("neon.every", 10);
  private static final Pattern DEFINITION =
      Pattern.compile("__unused__\\)\\) +(\\w+) +(v\\w+) ?\\(([^)]*)\\) ?\\{");
  private static final Pattern LANES = Pattern.compile("\\dx(\\d+)");

  /** A cast of a type to itself, which only our header has. */
  private static final String UNCOMPARED = "vreinterpretq?(_\\w+)\\1";

  /** Floating operands are numbers, since which NaN an operation passes on is its own choice. */
  private static final String PRELUDE =
      """
      #include <arm_neon.h>
      #include <stdio.h>
      static unsigned long state;
      static _Alignas(16) unsigned char memory[64];
      static long next(void) { state = state * 6364136223846793005 + 1442695040888963407; return (long)state >> 24; }
      static void fill(void *to, int size, int floating) {
        for (int i = 0; i < size; i += floating ? floating : 1) {
          union { unsigned char byte; float f; double d; } u = {next() % 3 ? next() >> 9 : next() % 19};
          if (floating == 4) u.f = next() % 999 / 8.0f;
          if (floating == 8) u.d = next() % 999 / 8.0;
          __builtin_memcpy((char *)to + i, &u, floating ? floating : 1);
        }
      }
      static void show(const char *name, void *value, int size) {
        printf("%s ", name);
        while (size--) printf("%02x", ((unsigned char *)value)[size]);
        puts("");
      }
      """;

  @TempDir private Path directory;
  private final Random random = new Random(1);

  @Test
  void agreesWithGccs() {
    String target = "--target=" + TARGET.triple();
    String header =
        Stagcc.run(directory, target, "-E", "-P", Stagcc.save(directory, "h.c", PRELUDE))
            .succeeded();
    List<String> bodies = new ArrayList<>();
    for (Matcher found = DEFINITION.matcher(header); found.find(); ) {
      if (!found.group(2).matches(UNCOMPARED) && random.nextInt(EVERY) == 0) {
        bodies.add(call(found.group(1), found.group(2), found.group(3)));
      }
    }
    StringBuilder program = new StringBuilder(PRELUDE);
    StringBuilder main = new StringBuilder("int main(void) { for (int i = 0; i < 8; i++) {\n");
    for (int i = 0; i < bodies.size(); i++) {
      program.append(
          "__attribute__((noinline)) void f%d(void) { %s }\n".formatted(i, bodies.get(i)));
      main.append("f%d();\n".formatted(i));
    }
    Stagcc.save(directory, "all.c", program.append(main) + "} }\n");
    String gcc = Platforms.systemCompiler(TARGET).getFirst();
    Tools.run(directory, gcc, "-march=armv8-a+crypto", "all.c", "-o", "theirs").succeeded();
    List<String> expected = outputOf("theirs");
    assertThat(expected).hasSizeGreaterThan(8 * 2500 / EVERY);
    for (String level : List.of("-O0", "-O2")) {
      Stagcc.run(directory, target, level, "-fchecking", "all.c", "-o", "ours").succeeded();
      List<String> actual = outputOf("ours");
      assertThat(actual).hasSameSizeAs(expected);
      assertThat(
              IntStream.range(0, actual.size())
                  .filter(i -> !actual.get(i).equals(expected.get(i)))
                  .mapToObj(i -> level + " " + actual.get(i) + " for " + expected.get(i) + "\n")
                  .limit(40))
          .isEmpty();
    }
  }

  private List<String> outputOf(String program) {
    return Platforms.run(TARGET, directory.resolve(program)).succeeded().lines().toList();
  }

  private String call(String result, String name, String parameters) {
    StringBuilder body = new StringBuilder();
    StringJoiner arguments = new StringJoiner(", ", name + "(", ")");
    int lanes = 1;
    for (String parameter : parameters.split(",", -1)) {
      String variable = parameter.substring(parameter.indexOf("__"));
      int floating = parameter.contains("float32") ? 4 : parameter.contains("float64") ? 8 : 0;
      if (variable.equals("__lane")) {
        arguments.add(Integer.toString(random.nextInt(lanes)));
      } else if (variable.equals("__count")) {
        arguments.add(Integer.toString(1 + random.nextInt(7)));
      } else if (variable.equals("__p")) {
        body.append("fill(memory, 64, %d); ".formatted(floating));
        arguments.add("(void *)memory");
      } else {
        body.append("%s; fill(&%s, sizeof %2$s, %d); ".formatted(parameter, variable, floating));
        arguments.add(variable);
        Matcher vector = LANES.matcher(parameter);
        lanes = vector.find() ? Integer.parseInt(vector.group(1)) : lanes;
      }
    }
    return body
        + (result.equals("void")
            ? "%s; show(\"%s\", memory, 64);".formatted(arguments, name)
            : "%s r = %s; show(\"%s\", &r, sizeof r);".formatted(result, arguments, name));
  }
}
