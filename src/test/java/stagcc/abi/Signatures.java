package stagcc.abi;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a random program in two halves. One defines functions that check each scalar they are
 * passed, and return a known value; the other calls them. Each half also reports the size and
 * alignment that its compiler gives each type.
 */
final class Signatures {
  /** A C type, with the way to each scalar in it. */
  private record CType(String name, List<Leaf> leaves) {}

  /** A scalar: {@code path} follows the object's name, and {@code bits} of it can hold a value. */
  private record Leaf(String path, String type, int bits) {}

  private static final List<String> INTEGERS =
      List.of(
          "_Bool",
          "char",
          "signed char",
          "unsigned char",
          "short",
          "unsigned short",
          "int",
          "unsigned",
          "long",
          "__int128");
  private static final List<String> FLOATS =
      List.of("float", "float", "double", "double", "long double");
  private static final List<String> UNITS =
      List.of("unsigned char", "short", "int", "unsigned long");
  private static final String PRELUDE =
      """
      #include <stdarg.h>
      #include <stdio.h>
      #include <stdlib.h>
      typedef float float4 __attribute__((vector_size(16)));
      typedef int int2 __attribute__((vector_size(8)));
      #if defined __x86_64__ && defined __linux__
      #define MICROSOFT __attribute__((ms_abi))
      #else
      #define MICROSOFT
      #endif
      #define CHECK(c) ((c) ? (void)0 : (printf("%s:%d: %s\\n", __FILE__, __LINE__, #c), exit(1)))
      """;

  private final Random random;
  private final StringBuilder header = new StringBuilder(PRELUDE);
  private final StringBuilder callees = new StringBuilder();
  private final StringBuilder callers = new StringBuilder();
  private final StringBuilder main = new StringBuilder("int main(void) {\n");
  private int records;

  Signatures(long seed, int functions) {
    random = new Random(seed);
    for (int i = 0; i < functions; i++) {
      function("f" + i);
    }
  }

  String callees() {
    return header.toString() + callees;
  }

  String callers() {
    return header.toString() + callers + main + "}\n";
  }

  private void function(String name) {
    CType result = any(2);
    List<CType> parameters = Stream.generate(() -> any(2)).limit(1 + random.nextInt(12)).toList();
    int named = random.nextInt(3) == 0 ? 1 + random.nextInt(parameters.size()) : parameters.size();
    boolean variadic = named < parameters.size();
    String convention = !variadic && random.nextInt(4) == 0 ? "MICROSOFT " : "";
    StringJoiner prototype =
        new StringJoiner(
            ", ", convention + result.name + " " + name + "(", variadic ? ", ...)" : ")");
    StringJoiner call = new StringJoiner(", ", name + "(", ")");
    StringBuilder checks = new StringBuilder();
    StringBuilder setting = new StringBuilder();
    for (int i = 0; i < parameters.size(); i++) {
      CType type = i >= named - 1 && variadic ? promoted(parameters.get(i)) : parameters.get(i);
      String variable = "p" + i;
      if (i < named) {
        prototype.add(type.name + " " + variable);
      } else {
        checks.append(i == named ? "  va_list list;\n  va_start(list, p" + (i - 1) + ");\n" : "");
        checks.append("  %s %s = va_arg(list, %1$s);\n".formatted(type.name, variable));
      }
      setting.append("  %s %s;\n".formatted(type.name, variable));
      fill(type, variable, setting, checks);
      call.add(variable);
    }
    StringBuilder resultChecks = new StringBuilder();
    fill(result, "r", checks.append("  " + result.name + " r;\n"), resultChecks);
    header.append(prototype).append(";\n");
    callees.append(prototype).append(" {\n").append(checks).append("  return r;\n}\n");
    callers.append(
        "void call_%s(void) {\n%s  %s r = %s;\n%s}\n"
            .formatted(name, setting, result.name, call, resultChecks));
    main.append("  call_").append(name).append("();\n");
  }

  private void fill(CType type, String variable, StringBuilder setting, StringBuilder checks) {
    for (Leaf leaf : type.leaves) {
      long number =
          leaf.bits >= Long.SIZE
              ? random.nextLong() >> 1
              : random.nextLong(1L << Math.min(leaf.bits - 1, 62)) | 1;
      String value =
          "(%s)%dL".formatted(leaf.type, number)
              + (leaf.type.equals("__int128") ? " * 0x1234567890abcdef" : "");
      setting.append("  %s%s = %s;\n".formatted(variable, leaf.path, value));
      checks.append("  CHECK(%s%s == %s);\n".formatted(variable, leaf.path, value));
    }
  }

  private CType promoted(CType type) {
    return type.name.equals("float")
        ? scalar("double")
        : type.name.matches("_Bool|.*char|.*short") ? scalar("int") : type;
  }

  private CType any(int depth) {
    return switch (random.nextInt(depth > 0 ? 12 : 7)) {
      case 0, 1, 2 -> scalar(pick(INTEGERS));
      case 3, 4, 5 -> scalar(pick(FLOATS));
      case 6 ->
          switch (random.nextInt(3)) {
            case 0 ->
                new CType(
                    "float4", List.of(new Leaf("[0]", "float", 20), new Leaf("[3]", "float", 20)));
            case 1 ->
                new CType("int2", List.of(new Leaf("[0]", "int", 31), new Leaf("[1]", "int", 31)));
            default -> complex(pick(FLOATS));
          };
      default -> record(depth);
    };
  }

  private static CType scalar(String name) {
    return new CType(name, List.of(new Leaf("", name, FLOATS.contains(name) ? 20 : Long.SIZE)));
  }

  private static CType complex(String part) {
    return new CType(
        "_Complex " + part,
        List.of(new Leaf("", "_Complex " + part + ")(1 + 2.0i) * (" + part, 20)));
  }

  private CType record(int depth) {
    boolean union = random.nextInt(6) == 0;
    CType uniform = random.nextInt(4) == 0 ? scalar(pick(FLOATS)) : null;
    StringBuilder body = new StringBuilder();
    List<Leaf> leaves = new ArrayList<>();
    for (int i = 0, count = 1 + random.nextInt(4); i < count; i++) {
      List<Leaf> inField = field("m" + i, uniform, depth, body);
      if (!union || i == 0) {
        leaves.addAll(inField);
      }
    }
    String attribute =
        switch (random.nextInt(12)) {
          case 0 -> " __attribute__((packed))";
          case 1 -> " __attribute__((aligned(16)))";
          default -> "";
        };
    String tag = "r" + records++;
    String name = (union ? "union " : "struct ") + tag;
    header.append(
        "%s { %s}%s;\nextern const int %s_layout;\n".formatted(name, body, attribute, tag));
    String layout = "sizeof(%s) * 64 + _Alignof(%1$s)".formatted(name);
    callees.append("const int %s_layout = %s;\n".formatted(tag, layout));
    main.append("  CHECK(%s_layout == %s);\n".formatted(tag, layout));
    return new CType(name, leaves);
  }

  private List<Leaf> field(String name, @Nullable CType uniform, int depth, StringBuilder body) {
    if (uniform == null && random.nextInt(4) == 0) {
      int unit = random.nextInt(UNITS.size());
      int width = 2 + random.nextInt((Byte.SIZE << unit) - 2);
      body.append("%s %s : %d; ".formatted(UNITS.get(unit), name, width));
      body.append(random.nextInt(8) == 0 ? "int : 0; " : "");
      return List.of(new Leaf("." + name, UNITS.get(unit), width));
    }
    CType type = uniform != null ? uniform : any(depth - 1);
    int length = random.nextInt(5) == 0 ? 1 + random.nextInt(3) : 0;
    body.append(type.name)
        .append(' ')
        .append(name)
        .append(length > 0 ? "[" + length + "]; " : "; ");
    String path = "." + name + (length > 0 ? "[" + (length - 1) + "]" : "");
    return type.leaves.stream()
        .map(leaf -> new Leaf(path + leaf.path, leaf.type, leaf.bits))
        .toList();
  }

  private String pick(List<String> names) {
    return names.get(random.nextInt(names.size()));
  }
}
