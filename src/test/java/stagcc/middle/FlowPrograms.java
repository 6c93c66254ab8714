package stagcc.middle;

import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes random C programs of what Csmith's lack: switches that are state machines, tangled gotos,
 * calls through pointers, recursion, and structs and unions that are passed, returned and copied.
 */
final class FlowPrograms {
  private static final int FUNCTIONS = 24;
  private static final int STATES = 5;

  private final Random random;
  private int number;
  private int fields;

  private FlowPrograms(long seed) {
    random = new Random(seed * 7919);
  }

  static String write(long seed) {
    FlowPrograms programs = new FlowPrograms(seed);
    return """
    int printf(const char *, ...);
    static unsigned state = 1, total, cells[8];
    __attribute__((noinline)) unsigned next(void) { state = state * 1664525u + 1013904223u; return state >> 24; }
    static void show(unsigned x) { printf("%u %u %u\\n", x, total, cells[1]); }
    static unsigned twice(unsigned x) { return x * 2 + total; }
    static unsigned bump(unsigned x) { return total += x; }
    static unsigned down(unsigned x, unsigned n) { return n == 0 ? x : n & 1 ? 3 + down(x ^ n, n - 1) : down(x, n / 2) + down(n, n - 2); }
    """
        + IntStream.range(0, FUNCTIONS).mapToObj(programs::function).collect(Collectors.joining())
        + "int main(void) {\n"
        + IntStream.range(0, FUNCTIONS)
            .mapToObj(
                i ->
                    "  show(test#(next(), cells + 1)); show(test#(3, cells));\n"
                        .replace("#", Integer.toString(i)))
            .collect(Collectors.joining())
        + "}\n";
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String repeat(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(" "));
  }

  private String function(int index) {
    number = index;
    fields = 1 + random.nextInt(6);
    String common = pick("float", "unsigned", "double", "unsigned char");
    return """
    typedef struct { %s } S#;
    %s static S# change#(S# a, unsigned x) { S# b = a; %s return x %% 3 ? b : a; }
    static unsigned sum#(S# a) { return %s 0; }
    unsigned test#(unsigned x, unsigned *p) {
      unsigned y = 1, z = 2, s = 0, fuel = 60;
      union { unsigned long whole; unsigned half[2]; unsigned char bytes[8]; } u = {x};
      S# a = {1}, b = {2};
      unsigned (*f)(unsigned) = x & 1 ? twice : bump;
      while (fuel && --fuel) {
        %s
        switch (s) { %s }
        %s
      }
      return x + 3 * y + 5 * z + s + sum#(a) + 7 * sum#(b) + (u.whole ^ u.whole >> 32);
    }
    """
        .formatted(
            repeat(
                fields,
                i ->
                    pick(common, common, "unsigned short", "unsigned long", "float")
                        + " f"
                        + i
                        + ";"),
            pick("", "__attribute__((noinline))"),
            repeat(
                random.nextInt(3),
                _ -> "b." + field() + " = ((unsigned)a." + field() + " + x) % 200;"),
            repeat(fields, i -> (i + 1) + "u * (unsigned)a.f" + i + " +"),
            pick("", "", statement(0)),
            repeat(
                STATES,
                i ->
                    (i == STATES - 1 ? "default" : "case " + i)
                        + ": L"
                        + i
                        + ": "
                        + repeat(1 + random.nextInt(3), _ -> statement(2))
                        + pick(" break;", " break;", " break;", " continue;", "")),
            pick("", "", statement(0)))
        .replace("#", Integer.toString(number));
  }

  private String field() {
    return "f" + random.nextInt(fields);
  }

  private String place() {
    return pick(
        "x",
        "y",
        "z",
        "*p",
        "p[1]",
        "cells[1]",
        "cells[y & 7]",
        "total",
        "u.half[" + random.nextInt(2) + "]",
        "u.bytes[" + random.nextInt(8) + "]");
  }

  private String value() {
    return pick(
        place(),
        place(),
        "(unsigned)a." + field(),
        "(" + place() + " " + pick("+", "^", "*") + " " + place() + ")",
        Integer.toString(random.nextInt(9)));
  }

  private String statement(int depth) {
    return switch (random.nextInt(depth == 0 ? 7 : 14)) {
      case 0, 1 -> place() + " " + pick("=", "+=", "^=") + " " + value() + ";";
      case 2 -> "z = " + pick("next()", "f(" + value() + ")", "down(x, y & 7)") + ";";
      case 3 ->
          pick(
              "a = b;",
              "b = a;",
              "a = change#(b, x);",
              "b = change#(b, y);",
              "a = x & 2 ? a : change#(a, 1);");
      case 4 -> pick("a.", "b.") + field() + " = " + value() + " % 100;";
      case 5 -> "u.whole " + pick("+= y;", "= u.whole << 8 | u.whole >> 56;");
      case 6 -> "y += x;";
      case 7, 8, 9 -> "s = " + random.nextInt(STATES) + ";";
      case 10 ->
          random.nextInt(3) == 0
              ? "if (fuel > 1 && "
                  + value()
                  + " & 1) { fuel--; goto L"
                  + random.nextInt(STATES)
                  + "; }"
              : "s = " + pick("s", "1", "2") + ";";
      default ->
          "if ("
              + pick("next() & 1", value() + " < " + value(), "(x & 7) == 3", "y % 3")
              + ") { "
              + statement(depth - 1)
              + " "
              + statement(depth - 1)
              + " } else { "
              + statement(depth - 1)
              + " }";
    };
  }
}
