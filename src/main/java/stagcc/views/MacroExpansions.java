package stagcc.views;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.PreprocessorObserver;
import stagcc.front.preprocess.Spellings;
import stagcc.source.SourceMap;

/**
 * {@code -fdump-macro-expansion}: each replacement outside system headers, indented beneath the one
 * that led to it. Arguments are expanded before they are put in, so their steps come first.
 */
public final class MacroExpansions implements View, PreprocessorObserver {
  private final SourceMap sources;
  private final StringBuilder text = new StringBuilder();

  public MacroExpansions(SourceMap sources) {
    this.sources = sources;
  }

  @Override
  public PreprocessorObserver preprocessing() {
    return this;
  }

  @Override
  public void expanded(
      PpToken name, @Nullable List<List<PpToken>> arguments, List<PpToken> replacement) {
    if (sources.isSystem(sources.inFile(name.location()))) {
      return;
    }
    text.append(sources.position(name.location())).append(": ");
    for (int at = name.location(); SourceMap.isFromMacro(at); at = sources.expansionSite(at)) {
      text.append("  ");
    }
    text.append(name.getText());
    if (arguments != null) {
      text.append(
          arguments.stream()
              .map(MacroExpansions::spell)
              .collect(Collectors.joining(", ", "(", ")")));
    }
    text.append(" => ").append(spell(replacement)).append('\n');
  }

  @Override
  public void write(Sink sink) {
    sink.add(STANDARD_OUTPUT, text.toString());
  }

  private static String spell(List<PpToken> tokens) {
    return Spellings.decode(Spellings.join(tokens));
  }
}
