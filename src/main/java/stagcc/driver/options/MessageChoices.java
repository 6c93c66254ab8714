package stagcc.driver.options;

import java.util.Arrays;
import java.util.List;
import stagcc.host.Invocation;
import stagcc.source.DiagnosticOptions;
import stagcc.source.Suggestions;
import stagcc.source.Warning;

/** The options that say which messages are shown, and how. */
public final class MessageChoices {
  private final DiagnosticOptions options;

  MessageChoices(Invocation invocation) {
    options =
        new DiagnosticOptions(
            invocation.colorTerminal() && !"dumb".equals(invocation.environment().get("TERM")));
  }

  void add(Argument argument) {
    String word = argument.name().replace("--", "-") + argument.value();
    if (!options.accept(word)) {
      List<String> known =
          Arrays.stream(Warning.values()).map(warning -> "-W" + warning.option()).toList();
      throw new UsageError(UsageMessage.UNKNOWN_OPTION, word, Suggestions.didYouMean(word, known));
    }
  }

  public DiagnosticOptions options() {
    return options;
  }
}
