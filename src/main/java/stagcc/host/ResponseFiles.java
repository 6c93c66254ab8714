package stagcc.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Replaces each {@code @file} argument by the words in that file, by gcc's rules. */
public final class ResponseFiles {
  private static final int MAX_DEPTH = 32;

  private ResponseFiles() {}

  /** An argument that names no readable file stays as it is. */
  public static List<String> expand(Invocation invocation) {
    List<String> words = new ArrayList<>();
    expand(invocation.arguments(), invocation, 0, words);
    return words;
  }

  private static void expand(
      List<String> arguments, Invocation invocation, int depth, List<String> words) {
    for (String argument : arguments) {
      try {
        if (argument.startsWith("@") && argument.length() > 1 && depth < MAX_DEPTH) {
          String text = new String(invocation.read(argument.substring(1)), UTF_8);
          expand(split(text), invocation, depth + 1, words);
        } else {
          words.add(argument);
        }
      } catch (IOException e) {
        words.add(argument);
      }
    }
  }

  /**
   * Blanks separate words, quotes group them, and a backslash takes the next character as it is.
   */
  private static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    char quote = 0;
    for (int i = text.startsWith("\uFEFF") ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (quote == 0 && Character.isWhitespace(c)) {
        if (word != null) {
          words.add(word.toString());
        }
        word = null;
        continue;
      }
      word = word == null ? new StringBuilder() : word;
      if (c == '\\' && i + 1 < text.length()) {
        word.append(text.charAt(++i));
      } else if (c == quote || (quote == 0 && (c == '\'' || c == '"'))) {
        quote = quote == 0 ? c : 0;
      } else {
        word.append(c);
      }
    }
    if (word != null) {
      words.add(word.toString());
    }
    return words;
  }
}
