package stagcc.front.preprocess;

import java.util.List;
import java.util.function.BooleanSupplier;
import stagcc.front.preprocess.FileStack.Frame;
import stagcc.grammar.PreprocessorParser;

/** Matches {@code #if} with {@code #else} and {@code #endif}, and skips groups (C23 6.10.2). */
final class Conditionals {
  /** A conditional that has not met its {@code #endif}. */
  static final class Open {
    private final int keywordToken;
    private boolean taken;
    private boolean sawElse;

    private Open(int keywordToken) {
      this.keywordToken = keywordToken;
    }
  }

  private final Reporter reporter;

  Conditionals(Reporter reporter) {
    this.reporter = reporter;
  }

  /** Obeys a conditional directive. {@code test} is asked only if its answer matters. */
  void obey(Frame frame, int number, BooleanSupplier test) {
    LexedFile file = frame.source.file;
    int keyword = file.keywords[number];
    int word = file.directives[number] + 1;
    List<Open> stack = frame.conditionals;
    if (keyword == PreprocessorParser.If
        || keyword == PreprocessorParser.Ifdef
        || keyword == PreprocessorParser.Ifndef) {
      stack.add(new Open(word));
    } else if (stack.isEmpty()) {
      report(PreprocessorMessage.UNMATCHED_CONDITIONAL, frame, word);
      return;
    } else if (keyword == PreprocessorParser.Endif) {
      stack.removeLast();
      return;
    }
    Open open = stack.getLast();
    if (open.sawElse) {
      report(PreprocessorMessage.AFTER_ELSE, frame, word);
    }
    open.sawElse |= keyword == PreprocessorParser.Else;
    if (!open.taken && (open.sawElse || holds(test))) {
      open.taken = true;
    } else {
      frame.goToDirective(file.endOfGroup(number));
    }
  }

  void endOfFile(Frame frame) {
    while (!frame.conditionals.isEmpty()) {
      int word = frame.conditionals.removeLast().keywordToken;
      report(PreprocessorMessage.UNTERMINATED_CONDITIONAL, frame, word);
    }
  }

  private boolean holds(BooleanSupplier test) {
    try {
      return test.getAsBoolean();
    } catch (BadDirective error) {
      error.reportTo(reporter);
      return false;
    }
  }

  private void report(PreprocessorMessage message, Frame frame, int word) {
    reporter.report(message, frame.source.location(word), frame.source.file.text(word));
  }
}
