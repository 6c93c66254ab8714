package stagcc.views;

import stagcc.front.preprocess.PreprocessorObserver;
import stagcc.source.SourceFile;

/** {@code -H}: each header as it is included, with a dot for each level. */
public final class HeaderList implements View, PreprocessorObserver {
  private final StringBuilder text = new StringBuilder();
  private boolean inMainFile;
  private int open;

  @Override
  public PreprocessorObserver preprocessing() {
    return this;
  }

  @Override
  public void entered(SourceFile file, int depth) {
    open = depth;
    if (inMainFile) {
      text.repeat('.', depth).append(' ').append(file.name()).append('\n');
    }
  }

  @Override
  public void resumed(int location) {
    inMainFile |= --open == 0;
  }

  @Override
  public void write(Sink sink) {
    sink.add(STANDARD_ERROR, text.toString());
  }
}
