package stagcc.linker.common;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The words of a command line, read from the front, with each {@code @file} replaced by its words.
 */
public final class Arguments {
  private static final int MOST_RESPONSE_FILES = 1000;

  private final Deque<String> words = new ArrayDeque<>();
  private final LinkContext context;
  private int responseFiles;

  public Arguments(List<String> words, LinkContext context) {
    this.context = context;
    words.forEach(this::add);
  }

  public boolean hasNext() {
    return !words.isEmpty();
  }

  public String next() {
    return words.remove();
  }

  public List<String> remaining() {
    return List.copyOf(words);
  }

  /** The next word, which is the value of an option. */
  public String value(String option) {
    if (words.isEmpty()) {
      throw context.stop(LinkerMessage.LINKER_OPTION_NEEDS_VALUE, option);
    }
    return words.remove();
  }

  private void add(String word) {
    if (!word.startsWith("@") || !context.exists(word.substring(1))) {
      words.add(word);
    } else if (++responseFiles > MOST_RESPONSE_FILES) {
      throw context.stop(LinkerMessage.LINKER_CANNOT_READ, word, "response files nest too deeply");
    } else {
      split(context.readText(word.substring(1))).forEach(this::add);
    }
  }

  /** Splits at white space, as a shell would: quotes group and a backslash escapes. */
  private static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\\' && i + 1 < text.length()) {
        word.append(text.charAt(++i));
      } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else if (quote != 0 || c > ' ') {
        word.append(c);
      } else {
        words.add(word.toString());
        word.setLength(0);
      }
    }
    words.add(word.toString());
    words.removeIf(String::isEmpty);
    return words;
  }
}
