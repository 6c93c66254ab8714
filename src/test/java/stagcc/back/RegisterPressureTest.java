package stagcc.back;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.target.Target;
import stagcc.testing.Platforms;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/** Random programs with many more values than registers print what they print under gcc. */
final class RegisterPressureTest {
  private static final int FUNCTIONS = 10;
  private static final List<String> TYPES =
      List.of("unsigned", "unsigned long", "unsigned char", "unsigned long", "double");

  @TempDir Path directory;
  private final Random random = new Random(Long.getLong("seed", 20_250));
  private int variables;
  private int labels;

  @Test
  void agreesWithGcc() {
    String source = Stagcc.save(directory, "pressure.c", program());
    Tools.run(directory, Tools.require("gcc"), "-w", "-ffp-contract=off", source, "-o", "judge")
        .succeeded();
    String expected = Tools.run(directory, directory.resolve("judge").toString()).succeeded();
    for (Target target : List.of(Target.X86_64_LINUX, Target.AARCH64_LINUX)) {
      for (String level : List.of("-O0", "-O2", "-Os")) {
        List<String> command = new ArrayList<>(Platforms.options(target));
        command.addAll(
            List.of(level, "-w", "-fchecking", "-ffp-contract=off", source, "-o", "ours"));
        Stagcc.run(directory, command).succeeded();
        assertThat(Platforms.run(target, directory.resolve("ours")).succeeded())
            .as(target + " " + level)
            .isEqualTo(expected);
      }
    }
  }

  private String program() {
    StringBuilder text =
        new StringBuilder(
            """
            int printf(const char *, ...);
            unsigned long memory[16];
            __attribute__((noipa)) unsigned long mix(unsigned long a, unsigned long b, double c) { return a * 31 + b + (c > 100); }
            """);
    StringBuilder main = new StringBuilder("int main(void) {\n");
    for (int function = 0; function < FUNCTIONS; function++) {
      variables = TYPES.size() * (1 + random.nextInt(12));
      text.append(
          "__attribute__((noipa)) unsigned long f%d(unsigned long seed) {\nif (seed == 1) return 2;\n"
              .formatted(function));
      StringJoiner sum = new StringJoiner(") * 3 + ", "(".repeat(variables - 1), "");
      for (int i = 0; i < variables; i++) {
        text.append(
            "%s v%d = (seed * %d + memory[%d]) %% 1000;\n"
                .formatted(TYPES.get(i % TYPES.size()), i, random.nextInt(999), i % 16));
        sum.add("(unsigned long)v" + i);
      }
      text.append(statements(3, 8)).append("return ").append(sum).append(";\n}\n");
      main.append(
          "for (int i = 0; i < 6; i++) printf(\"%%lx\\n\", f%d(i * i));\n".formatted(function));
    }
    return text.append(main).append("}\n").toString();
  }

  private String statements(int depth, int count) {
    StringBuilder text = new StringBuilder("{\n");
    for (int i = 0; i < count; i++) {
      text.append(statement(depth)).append('\n');
    }
    return text.append("}\n").toString();
  }

  private String statement(int depth) {
    return switch (random.nextInt(depth == 0 ? 7 : 12)) {
      case 0 -> "%s = mix(%s, %s, %s);".formatted(integer(), integer(), expression(), real());
      case 1 -> "memory[%s & 15] += %s;".formatted(integer(), expression());
      case 2 ->
          "%s = %s * 0.25 + %s * 0.5 + (%s & 63);".formatted(real(), real(), real(), integer());
      case 3 ->
          "{ unsigned long t = %1$s; %1$s = %2$s; %2$s = t; }".formatted(integer(), integer());
      case 4, 5, 6 -> "%s += %s;".formatted(integer(), expression());
      case 7 ->
          "if (%s & 1) %s else %s"
              .formatted(expression(), statements(depth - 1, 2), statements(depth - 1, 2));
      case 8, 9 ->
          "for (int i = 0; i < (%s & 3) + 1 && i < 4; i++) %s"
              .formatted(integer(), statements(depth - 1, 4));
      case 10 ->
          "switch (%s %% 7) { case 0: %s case 1: %s break; case 2: %s case 3: %s break; case 5: %s }"
              .formatted(
                  integer(),
                  statement(0),
                  statement(depth - 1),
                  statement(0),
                  statement(0),
                  statement(0));
      default ->
          "{ static void *to[] = {&&a%1$d, &&b%1$d}; goto *to[%2$s & 1]; a%1$d: %3$s b%1$d: %4$s }"
              .formatted(labels++, integer(), statement(0), statement(0));
    };
  }

  private String expression() {
    List<String> shapes =
        List.of(
            "(%s ^ %s)",
            "(1ul * %s * %s)",
            "(1ul * %s >> (%s & 31))",
            "(%s / (%s | 1))",
            "(%s %% (%s | 1))",
            "(%s < %s ? 3 : 0x123456789)",
            "(%s - memory[%s & 15])");
    return shapes.get(random.nextInt(shapes.size())).formatted(integer(), integer());
  }

  private String integer() {
    return "v"
        + (random.nextInt(variables / TYPES.size()) * TYPES.size()
            + random.nextInt(TYPES.size() - 1));
  }

  private String real() {
    return "v" + (random.nextInt(variables / TYPES.size()) * TYPES.size() + TYPES.size() - 1);
  }
}
