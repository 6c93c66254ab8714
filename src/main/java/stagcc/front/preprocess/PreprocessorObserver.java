package stagcc.front.preprocess;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import stagcc.source.SourceFile;

/** Watches the preprocessor work, for {@code -E}, {@code -H}, dependency files and dumps. */
public interface PreprocessorObserver {
  PreprocessorObserver NONE = new PreprocessorObserver() {};

  /** A file begins. The main file has depth 0. */
  default void entered(SourceFile file, int depth) {}

  /** An included file has ended, and the one that included it goes on at {@code location}. */
  default void resumed(int location) {}

  /** From {@code location} on, lines have another name or number. */
  default void renamed(int location) {}

  /** A {@code #define} or {@code #undef} took effect; {@code spelling} gives its line. */
  default void macroChanged(int location, Supplier<String> spelling) {}

  /** A macro's name, with its arguments if it takes any, was replaced and will be rescanned. */
  default void expanded(
      PpToken name, @Nullable List<List<PpToken>> arguments, List<PpToken> replacement) {}

  /** Tells this observer, then the other. */
  default PreprocessorObserver and(PreprocessorObserver second) {
    PreprocessorObserver first = this;
    if (first == NONE || second == NONE) {
      return first == NONE ? second : first;
    }
    return new PreprocessorObserver() {
      @Override
      public void entered(SourceFile file, int depth) {
        first.entered(file, depth);
        second.entered(file, depth);
      }

      @Override
      public void resumed(int location) {
        first.resumed(location);
        second.resumed(location);
      }

      @Override
      public void renamed(int location) {
        first.renamed(location);
        second.renamed(location);
      }

      @Override
      public void macroChanged(int location, Supplier<String> spelling) {
        first.macroChanged(location, spelling);
        second.macroChanged(location, spelling);
      }

      @Override
      public void expanded(
          PpToken name, @Nullable List<List<PpToken>> arguments, List<PpToken> replacement) {
        first.expanded(name, arguments, replacement);
        second.expanded(name, arguments, replacement);
      }
    };
  }
}
