package stagcc.views;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.TranslationUnit;

/**
 * {@code -fdump-tree-original} and {@code -fdump-ast}: the typed tree, written in one of two ways.
 */
public final class GenericDump implements View {
  private static final int NUMBER = 4;

  private final DumpOptions dump;
  private final Function<TranslationUnit, String> printer;
  private @Nullable String text;

  public GenericDump(DumpOptions dump, Function<TranslationUnit, String> printer) {
    this.dump = dump;
    this.printer = printer;
  }

  @Override
  public void generic(TranslationUnit unit) {
    text = printer.apply(unit);
  }

  @Override
  public void write(Sink sink) {
    if (text != null) {
      sink.add(
          Objects.requireNonNullElse(dump.file(), dump.defaultFile(NUMBER, "tree", "original")),
          text);
    }
  }
}
