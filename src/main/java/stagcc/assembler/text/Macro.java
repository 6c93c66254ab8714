package stagcc.assembler.text;

import static stagcc.source.SourceMap.NOWHERE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import stagcc.assembler.unit.AssemblerMessage;

/**
 * A body of statements with parameters: a {@code .macro}, or what {@code .irp} repeats.
 *
 * @param parameters the names, each with its default
 * @param variadic whether the last parameter takes all remaining arguments
 */
record Macro(Map<String, String> parameters, Set<String> required, boolean variadic, String body) {
  private static final String OPERATORS = "+-*/|&^<>=!~";

  /** Reads a parameter list such as {@code a, b=1, c:req, rest:vararg}. */
  static Macro define(String declaration, String body) {
    Map<String, String> parameters = new LinkedHashMap<>();
    Set<String> required = new HashSet<>();
    boolean variadic = false;
    for (Argument argument : split(declaration)) {
      Statement parameter = Statement.of(argument.text, NOWHERE);
      if (parameter.word().isEmpty()) {
        continue;
      }
      int equals = parameter.rest().indexOf('=');
      parameters.put(
          parameter.word(),
          equals < 0 ? "" : unquote(parameter.rest().substring(equals + 1).trim()));
      variadic |= parameter.rest().startsWith(":vararg");
      if (parameter.rest().startsWith(":req")) {
        required.add(parameter.word());
      }
    }
    return new Macro(parameters, required, variadic, body);
  }

  /** The body for one use. {@code serial} is the value of {@code \@}. */
  String expand(String arguments, int serial, boolean apple) {
    Map<String, String> values = new HashMap<>(parameters);
    List<String> names = List.copyOf(parameters.keySet());
    List<Argument> given = split(arguments);
    if (apple && names.isEmpty()) {
      return expandByPosition(given, serial);
    }
    int position = 0;
    for (Argument argument : given) {
      Statement keyword = Statement.of(argument.text, NOWHERE);
      if (parameters.containsKey(keyword.word())
          && keyword.rest().startsWith("=")
          && !keyword.rest().startsWith("==")) {
        values.put(keyword.word(), unquote(keyword.rest().substring(1).trim()));
      } else if (position == names.size()) {
        throw AssemblerMessage.ASSEMBLY_EXPECTED.reject(
            "at most " + names.size() + " arguments for this macro");
      } else if (variadic && position == names.size() - 1) {
        values.put(names.get(position), arguments.substring(argument.start));
        break;
      } else if (argument.text.isEmpty()) {
        position++;
      } else {
        values.put(names.get(position++), unquote(argument.text));
      }
    }
    for (String name : names) {
      if (required.contains(name) && values.getOrDefault(name, "").isEmpty()) {
        throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("a value for '" + name + "'");
      }
    }
    return substitute(body, values, serial);
  }

  /**
   * Apple's macros without named parameters use {@code $0} to {@code $9}, {@code $n} and {@code
   * $$}.
   */
  private String expandByPosition(List<Argument> given, int serial) {
    return Pattern.compile("\\$([0-9n$])")
        .matcher(substitute(body, Map.of(), serial))
        .replaceAll(
            match -> {
              char key = match.group(1).charAt(0);
              String value =
                  key == '$'
                      ? "$"
                      : key == 'n'
                          ? Integer.toString(given.size())
                          : key - '0' < given.size() ? given.get(key - '0').text : "";
              return Matcher.quoteReplacement(value);
            });
  }

  /** Replaces each {@code \name}, {@code \@} and {@code \()}. */
  static String substitute(String body, Map<String, String> values, int serial) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < body.length(); ) {
      char c = body.charAt(i++);
      if (c != '\\') {
        out.append(c);
      } else if (body.startsWith("()", i)) {
        i += 2;
      } else if (body.startsWith("@", i)) {
        out.append(serial);
        i++;
      } else {
        int end = i;
        while (end < body.length() && Statement.isWordCharacter(body.charAt(end))) {
          end++;
        }
        String value = values.get(body.substring(i, end));
        out.append(value == null ? "\\" : value);
        i = value == null ? i : end;
      }
    }
    return out.toString();
  }

  /** The values in a list of arguments. */
  static List<String> values(String arguments) {
    return split(arguments).stream().map(argument -> unquote(argument.text)).toList();
  }

  static String unquote(String text) {
    return text.length() >= 2
            && text.startsWith("\"")
            && Statement.quoteEnd(text, 0) == text.length()
        ? text.substring(1, text.length() - 1)
        : text;
  }

  private record Argument(String text, int start) {}

  /** Arguments end at commas, and at spaces that are not beside an operator or within brackets. */
  private static List<Argument> split(String text) {
    List<Argument> arguments = new ArrayList<>();
    int i = 0;
    while (i < text.length()) {
      int start = i;
      int depth = 0;
      while (i < text.length() && (depth > 0 || (text.charAt(i) != ',' && !separatesAt(text, i)))) {
        char c = text.charAt(i);
        depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
        i = c == '"' ? Statement.quoteEnd(text, i) : i + 1;
      }
      arguments.add(new Argument(text.substring(start, i).trim(), start));
      i = skipSpaces(text, i);
      i = i < text.length() && text.charAt(i) == ',' ? skipSpaces(text, i + 1) : i;
    }
    return arguments;
  }

  private static boolean separatesAt(String text, int at) {
    if (text.charAt(at) > ' ') {
      return false;
    }
    String before = text.substring(0, at).stripTrailing();
    int after = skipSpaces(text, at);
    return before.isEmpty()
        || after == text.length()
        || (OPERATORS.indexOf(before.charAt(before.length() - 1)) < 0
            && OPERATORS.indexOf(text.charAt(after)) < 0);
  }

  private static int skipSpaces(String text, int at) {
    while (at < text.length() && text.charAt(at) <= ' ') {
      at++;
    }
    return at;
  }
}
