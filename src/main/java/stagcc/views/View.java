package stagcc.views;

import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import stagcc.assembler.Assembler;
import stagcc.back.RtlObserver;
import stagcc.front.preprocess.PreprocessorObserver;
import stagcc.front.preprocess.Tokens;
import stagcc.ir.generic.TranslationUnit;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.middle.PassObserver;

/** Watches one file go through the stages, and then writes what it saw. */
public interface View {
  View NONE = _ -> {};

  String STANDARD_OUTPUT = "-";
  String STANDARD_ERROR = "/dev/stderr";

  /** Where texts go. Those for one file are joined. */
  interface Sink {
    void add(String file, String text);
  }

  default PreprocessorObserver preprocessing() {
    return PreprocessorObserver.NONE;
  }

  /** The tokens for the parser to read: these, or a stream that watches them pass. */
  default Tokens tokens(Tokens tokens) {
    return tokens;
  }

  /** The parse tree of one external declaration. */
  default void parsed(ParserRuleContext tree, String[] ruleNames) {}

  /** As {@link #tokens}, after any extension of the grammar has been rewritten to plain C. */
  default Tokens rewritten(Tokens tokens) {
    return tokens;
  }

  default void generic(TranslationUnit unit) {}

  /** The unit before any pass. */
  default void gimple(GimpleUnit unit) {}

  default PassObserver optimizing() {
    return PassObserver.NONE;
  }

  default RtlObserver generating() {
    return RtlObserver.NONE;
  }

  /** The finished code. Asking {@code trace} for it assembles it a second time. */
  default void assembled(Supplier<List<Assembler.Traced>> trace) {}

  /** Comes last, even after an error. */
  void write(Sink sink);

  static View all(List<View> views) {
    return views.isEmpty() ? NONE : views.size() == 1 ? views.getFirst() : new Views(views);
  }
}
