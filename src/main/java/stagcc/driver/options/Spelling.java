package stagcc.driver.options;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One way to write an option. {@code positive} is false for a {@code no-} form. */
record Spelling(Option option, String name, Form form, boolean positive) {
  /** Where an option's value is. */
  enum Form {
    NONE,
    JOINED,
    JOINED_OR_SEPARATE
  }

  private static final Map<String, Spelling> BY_NAME = readTable();
  private static final int LONGEST_JOINED_NAME = 32;

  static Collection<Spelling> all() {
    return BY_NAME.values();
  }

  /** The spelling that is this word, or else the longest that starts it and takes a value. */
  static @Nullable Spelling of(String word) {
    Spelling exact = BY_NAME.get(word.startsWith("--print-") ? word.substring(1) : word);
    for (int end = Math.min(word.length(), LONGEST_JOINED_NAME); exact == null && end > 1; end--) {
      Spelling prefix = BY_NAME.get(word.substring(word.startsWith("--print-") ? 1 : 0, end));
      if (prefix != null && prefix.form != Form.NONE && !prefix.isSeparateOnly()) {
        return prefix;
      }
    }
    return exact;
  }

  /** Joined, these would swallow mistyped options such as {@code -undefind}. */
  private boolean isSeparateOnly() {
    return option == Option.LINKER_OPTION && !name.equals("-z") && !name.equals("-T");
  }

  private static Map<String, Spelling> readTable() {
    Map<String, Spelling> table = new LinkedHashMap<>();
    for (Option option : Option.values()) {
      for (String spelling : option.spellings.split("\\|", -1)) {
        String text = spelling.strip();
        int value = text.indexOf('<');
        Form form =
            value < 0
                ? Form.NONE
                : text.charAt(value - 1) == ' ' ? Form.JOINED_OR_SEPARATE : Form.JOINED;
        String name = value < 0 ? text : text.substring(0, value).strip();
        String positive = name.replace("[no-]", "");
        table.put(positive, new Spelling(option, positive, form, true));
        if (!positive.equals(name)) {
          String negative = name.replace("[no-]", "no-");
          table.put(negative, new Spelling(option, negative, form, false));
        }
      }
    }
    return table;
  }
}
