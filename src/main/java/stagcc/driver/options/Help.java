package stagcc.driver.options;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Help.ColorScheme;
import picocli.CommandLine.Help.Column;
import picocli.CommandLine.Help.TextTable;

/** The table of options as {@code --help} shows it, and as the manuals do. */
public final class Help {
  private static final String USAGE = "stagcc [option | file]...";
  private static final int NAME_WIDTH = 34;
  private static final int TEXT_WIDTH = 66;

  private Help() {}

  public static String text() {
    StringBuilder text = new StringBuilder("Usage: " + USAGE + "\n");
    ColorScheme plain = new ColorScheme.Builder(Ansi.OFF).build();
    for (Option.Section section : Option.Section.values()) {
      TextTable table =
          TextTable.forColumns(
              plain,
              new Column(NAME_WIDTH, 2, Column.Overflow.WRAP),
              new Column(TEXT_WIDTH, 1, Column.Overflow.WRAP));
      table.indentWrappedLines = 0;
      for (Option option : optionsIn(section)) {
        List<String> spellings = spellings(option);
        for (String spelling : spellings.subList(0, spellings.size() - 1)) {
          table.addRowValues(spelling, "");
        }
        table.addRowValues(spellings.getLast(), description(option));
      }
      text.append('\n').append(section.title).append(":\n").append(table);
    }
    return text.toString();
  }

  /** The page {@code docs/options.md}. */
  public static String markdown() {
    StringBuilder page =
        new StringBuilder(
            """
            # Options

            This page is made from the table in `Option.java`, as `stagcc --help` is. An option that is not
            listed is an error. `@FILE` reads more arguments from a file, and `-` is standard input.
            """);
    for (Option.Section section : Option.Section.values()) {
      page.append("\n## ").append(section.title).append("\n\n| Option | Meaning |\n|---|---|\n");
      for (Option option : optionsIn(section)) {
        page.append("| `")
            .append(String.join("` `", spellings(option)))
            .append("` | ")
            .append(description(option))
            .append(" |\n");
      }
    }
    return page.toString();
  }

  /** The manual page {@code stagcc.1}. */
  public static String manual() {
    StringBuilder page =
        new StringBuilder(
            """
            .TH STAGCC 1
            .SH NAME
            stagcc \\- a C toolchain that shows every stage of its work
            .SH SYNOPSIS
            %s
            .SH OPTIONS
            """
                .formatted(USAGE));
    for (Option.Section section : Option.Section.values()) {
      page.append(".SS ").append(section.title).append('\n');
      for (Option option : optionsIn(section)) {
        String entry =
            ".TP\n.B "
                + String.join(", ", spellings(option))
                + "\n\\&"
                + description(option)
                + "\n";
        page.append(entry.replace("-", "\\-"));
      }
    }
    return page.toString();
  }

  /** A script that completes options in bash, and in zsh after {@code bashcompinit}. */
  public static String completion() {
    String names =
        Spelling.all().stream()
            .filter(spelling -> spelling.option().section.compareTo(Option.Section.IGNORED) < 0)
            .map(Spelling::name)
            .collect(Collectors.joining(" "));
    return "complete -o default -W '" + names + "' stagcc\n";
  }

  private static List<Option> optionsIn(Option.Section section) {
    return Arrays.stream(Option.values()).filter(option -> option.section == section).toList();
  }

  private static List<String> spellings(Option option) {
    return List.of(option.spellings.split(" \\| ", -1));
  }

  private static String description(Option option) {
    return option.section == Option.Section.REFUSED
        ? "Because " + option.description + "."
        : option.description;
  }
}
