package stagcc.middle;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes random C programs of loops over arrays, of the kinds that the loop passes and the
 * vectorizers take: mixed element types, overlapping pointers, conditions, reductions and odd
 * counts. None has undefined behavior, and each prints a checksum for every loop.
 */
final class LoopPrograms {
  private static final List<String> INTEGERS =
      List.of(
          "signed char",
          "unsigned char",
          "short",
          "unsigned short",
          "int",
          "unsigned",
          "long",
          "unsigned long");
  private static final List<String> COUNTERS =
      List.of("int", "int", "unsigned", "long", "unsigned long", "short");
  private static final int LOOPS = 40;

  private final Random random;
  private boolean floating;
  private String index = "i";

  private LoopPrograms(long seed) {
    random = new Random(seed * 7919);
  }

  static String write(long seed) {
    LoopPrograms programs = new LoopPrograms(seed);
    StringBuilder text =
        new StringBuilder(
            """
            int printf(const char *, ...);
            static unsigned state = 1;
            static volatile int lengths[] = {0, 1, 3, 4, 7, 8, 16, 17, 33, 64, 71};
            static int next(void) { state = state * 1664525u + 1013904223u; return (int)state >> (state >> 27); }
            static unsigned long mix(unsigned long h, const void *p, int n) {
              for (const unsigned char *b = p; n--; b++) h = h * 33 + *b;
              return h;
            }
            """);
    IntStream.range(0, LOOPS).forEach(number -> text.append(programs.loop(number)));
    return text
        + "int main(void) {\n"
        + IntStream.range(0, LOOPS)
            .mapToObj(number -> "  test" + number + "();\n")
            .collect(Collectors.joining())
        + "}\n";
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String loop(int number) {
    floating = random.nextInt(4) == 0;
    Supplier<String> type = () -> floating ? pick("float", "double") : pick(INTEGERS);
    String first = type.get();
    String second = random.nextBoolean() ? first : type.get();
    boolean overlap = first.equals(second) && random.nextBoolean();
    String total = floating ? first : pick("unsigned", "unsigned", "unsigned long", "int");
    return """
    %s static unsigned long loop%d(%s *%s a, %s *b, %s *c, int n, int k) {
      %s s = %s;
      %s i, j = 2;
      %s
      return mix(%s, &s, sizeof s);
    }
    static void test%d(void) {
      static %s a[640]; static %s b[640]; static %s c[640];
      unsigned long h = 0;
      for (int round = 0; round < 22; round++) {
        for (int i = 0; i < 640; i++) a[i] = next()%s, b[i] = next()%s, c[i] = next()%s;
        h = mix(h + loop%d(a + 80, %s, c + 80, lengths[round %% 11], round %% 5), a, sizeof a);
      }
      printf("%d %%lx\\n", mix(h, b, sizeof b));
    }
    """
        .formatted(
            pick("__attribute__((noinline))", ""),
            number,
            first,
            overlap ? "" : pick("", "restrict"),
            second,
            first,
            total,
            pick("0", "0", "k"),
            pick(COUNTERS),
            nest(total),
            pick("0", "0", "i", "j"),
            number,
            first,
            second,
            first,
            scale(),
            scale(),
            scale(),
            number,
            overlap ? "a + 80 + (round - 9) * " + pick("1", "2") : "b + 80",
            number);
  }

  private String scale() {
    return floating ? " % 64 * 0.25" : "";
  }

  /** A sum of floats in a loop, as in products of matrices; or arithmetic on complex numbers. */
  private String numerics(String type) {
    String product =
        (floating ? "" : "1u * (unsigned)")
            + pick("b[j * n + i]", "b[i * k + j]", "b[i + j]", "b[(int)(2 * i - j)]")
            + (floating ? " * " : " * (unsigned)")
            + pick("c[j]", "c[i]", "c[j + k]", "c[i * 3 + j]", "a[j]");
    String sum =
        pick(
            "for (i = 0; i < n; i++) { %s for (j = 0; j < k; j++) a[i] += %s; }"
                .formatted(pick("", "a[i] = 0;"), product),
            "for (i = 0; i < n; i++) { %s t = a[i]; for (j = 0; j < k; j++) t += %s; a[i] = t; }"
                .formatted(type, product));
    return !floating
        ? sum
        : pick(
            sum,
            "for (i = 0; i < n; i++) { %s t = %s; for (j = 0; j < k; j++) t += %s; a[i] = %s; }"
                .formatted(type, pick("0", "a[i]"), product, pick("t", "t * 2", "t > 0 ? t : 0")),
            "for (i = 0; i < n; i++) { %1$s p = b[2 * i], q = b[2 * i + 1], x = c[2 * i], y = c[2 * i + 1], u = p * x - q * y, v = %2$s; a[2 * i] %3$s u; a[2 * i + 1] %3$s v; %4$s }"
                .formatted(
                    type,
                    pick("p * y + q * x", "q * x + y * p", "p * y - q * x"),
                    pick("=", "+="),
                    pick(
                        "",
                        "b[2 * i] = x - u; b[2 * i + 1] = y - v;",
                        "b[2 * i] = p - v; b[2 * i + 1] = q + u;")));
  }

  private String nest(String total) {
    if (random.nextInt(floating ? 3 : 8) == 0 && !total.equals("int")) {
      return numerics(total);
    }
    if (random.nextInt(16) == 0) {
      return "for (i = 0; i < n; i++) if (b[i] %s b[j]) j = i; s += j;"
          .formatted(pick("<", ">", ">="));
    }
    String bound = pick("n", "n", "n", "3", "8", "32", "37", "64");
    index = pick("i", "i", "i", "i", "i", "i + k", "i + j", "2 * i", "i * k", "70 - i");
    String header =
        switch (random.nextInt(9)) {
          case 0 -> "for (i = 1; i <= " + bound + "; i++)";
          case 1 -> "for (i = " + bound + "; i > 0; i--)";
          case 2 -> "for (i = k; i < " + bound + "; i += " + pick("1", "2", "3") + ")";
          case 3 -> "for (i = 0; i != " + bound + "; i++, a++)";
          case 4 -> "for (j = 0; j < 3; j++) for (i = j; i < " + bound + "; i++)";
          default -> "for (i = 0; i < " + bound + "; i++)";
        };
    return header
        + " { "
        + IntStream.rangeClosed(0, random.nextInt(5) / 2)
            .mapToObj(_ -> statement(total))
            .collect(Collectors.joining(" "))
        + " }";
  }

  private String element(String array) {
    return array
        + "[(int)("
        + (array.equals("c") && random.nextInt(8) == 0 ? "70 - i" : index)
        + ")"
        + pick("", "", "", "", " + 1", " - 1", " + 4", " - 16")
        + "]";
  }

  private String statement(String total) {
    String target = element(pick("a", "a", "b"));
    String extreme =
        "{ " + total + " v = " + value(1) + "; if (v " + pick("<", ">") + " s) s = v; }";
    return switch (random.nextInt(16)) {
      case 7, 8 ->
          "if (" + test() + ") " + target + " = " + pick("k", "c[0]", "(int)i", value(1)) + ";";
      case 0, 1 ->
          total.equals("int")
              ? extreme
              : "s " + (floating ? "+" : pick("+", "+", "-", "^", "|")) + "= " + value(2) + ";";
      case 2 ->
          floating || total.equals("int") || random.nextBoolean()
              ? extreme
              : pick("s = s * 31 + ", "s = (s << 5) + s - ") + value(1) + ";";
      case 3 -> "if (" + test() + ") " + (total.equals("int") ? "s++" : "s += " + value(1)) + ";";
      case 4 ->
          "if (" + test() + ") " + target + " = " + value(1) + "; else " + target + " = " + value(1)
              + ";";
      case 5 ->
          pick(
              "if (" + test() + ") break;",
              "if (k > 2) " + target + " = 1;",
              "a[k] = " + value(1) + ";",
              floating ? "a[k] += " + value(0) + " / 3;" : target + " = (int)" + value(0) + " / 4;",
              target + " = 0;",
              target + " = " + element("c") + ";");
      case 6 ->
          IntStream.range(0, 4)
              .mapToObj(
                  lane ->
                      "a[4 * (int)i + "
                          + lane
                          + "] = "
                          + (floating ? "" : "1u * ")
                          + "c[4 * (int)i + "
                          + lane
                          + "] "
                          + (floating ? "*" : "^")
                          + " b[4 * (int)i + "
                          + lane
                          + "];")
              .collect(Collectors.joining(" "));
      default -> target + " = " + value(1 + random.nextInt(3)) + ";";
    };
  }

  private String test() {
    return value(random.nextInt(2)) + " " + pick("<", ">", "<=", ">=", "==", "!=") + " " + value(0);
  }

  private String value(int depth) {
    if (depth == 0) {
      return pick(
          element("b"),
          element("b"),
          element("c"),
          element("c"),
          element("a"),
          "k",
          "(int)i",
          "b[2]",
          pick("1", "3", "100", "255", "-7"));
    }
    String x = value(depth - 1);
    String y = value(random.nextInt(depth));
    if (floating) {
      return "("
          + pick(
                  x + " + " + y,
                  x + " - " + y,
                  x + " * 0.5f",
                  x + " / 3.0",
                  x + " / 7",
                  x + " < 0 ? " + x + " - 0.5f : " + x + " + 0.5f",
                  test() + " ? " + x + " : " + y,
                  x + " < 0 ? -" + x + " : " + x,
                  "(float)" + x,
                  "(float)(int)c[(int)i]")
              .replace("--", "- -")
          + ")";
    }
    String wrapping = pick("1u * ", "1u * ", "1ul * ") + "(unsigned long)" + x;
    return "("
        + switch (random.nextInt(11)) {
          case 9 ->
              pick("(int)", "(unsigned)", "(short)", "(unsigned short)", "(signed char)", "")
                  + x
                  + pick(" / ", " % ")
                  + pick("3", "7", "8", "10", "255", "641", "40000", "1000003")
                  + pick("", "", " == 0");
          case 10 -> "(short)" + x + " * (short)" + y;
          case 0, 1 ->
              pick("(int)", "(unsigned)", "")
                  + "("
                  + wrapping
                  + " "
                  + pick("+", "-", "*")
                  + " "
                  + y
                  + ")";
          case 2 -> x + " " + pick("&", "|", "^") + " " + y;
          case 3 -> x + " >> " + pick("1", "4", "8", "17", "k");
          case 4 -> "(unsigned)" + x + " << " + pick("1", "3", "9", "k");
          case 5 -> "(" + pick(INTEGERS) + ")" + x;
          case 6 -> test() + " ? " + x + " : " + y;
          case 7 ->
              pick(
                  x + " < " + y + " ? " + x + " : " + y,
                  x + " > " + y + " ? " + x + " : " + y,
                  test());
          default ->
              "("
                  + pick("short", "unsigned char")
                  + ")"
                  + x
                  + " "
                  + pick("+", "-", "*")
                  + " ("
                  + pick("signed char", "unsigned char")
                  + ")"
                  + y;
        }
        + ")";
  }
}
