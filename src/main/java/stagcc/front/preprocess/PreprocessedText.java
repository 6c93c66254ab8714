package stagcc.front.preprocess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.function.Supplier;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.PreprocessorLexer;
import stagcc.source.Position;
import stagcc.source.SourceFile;
import stagcc.source.SourceMap;

/** Writes tokens as the text of {@code -E}, with gcc's line markers. */
public final class PreprocessedText implements PreprocessorObserver {
  /** A gap of up to this many lines is written as newlines rather than as a marker. */
  private static final int MAX_BLANK_LINES = 8;

  private final SourceMap sources;
  private final boolean lineMarkers;
  private final boolean definitions;
  private final boolean assembly;
  private final StringBuilder text = new StringBuilder();
  private String file = "";
  private int line;
  private boolean lineIsEmpty = true;
  private @Nullable PpToken previous;

  /** With {@code definitions}, each {@code #define} and {@code #undef} is kept, as for -dD. */
  public PreprocessedText(
      SourceMap sources, boolean lineMarkers, boolean definitions, boolean assembly) {
    this.sources = sources;
    this.lineMarkers = lineMarkers;
    this.definitions = definitions;
    this.assembly = assembly;
  }

  /** Reads all the tokens of a preprocessor that this object observes. */
  public byte[] write(Tokens tokens) {
    for (PpToken token = tokens.next(); token.getType() != Token.EOF; token = tokens.next()) {
      if (token.getType() == PreprocessorLexer.Pragma) {
        writeLine(token.location, token.getText());
      } else {
        write(token);
      }
    }
    endLine();
    return text.toString().getBytes(ISO_8859_1);
  }

  @Override
  public void entered(SourceFile file, int depth) {
    mark(file.base() + file.text().start(), file.includedAt() == SourceMap.NOWHERE ? "" : " 1");
  }

  @Override
  public void resumed(int location) {
    mark(location, file.startsWith("<") ? "" : " 2");
  }

  @Override
  public void renamed(int location) {
    mark(location, "");
  }

  @Override
  public void macroChanged(int location, Supplier<String> spelling) {
    if (definitions) {
      writeLine(location, spelling.get());
    }
  }

  private void write(PpToken token) {
    boolean mayMove =
        token.hasSpaceBefore()
            && (token.flags & PpToken.FROM_MACRO) == 0
            && lineMarkers
            && !assembly
            && (previous == null || previous.getStopIndex() + 2 != token.location);
    if (token.startsLine() || lineIsEmpty || mayMove) {
      Position position = sources.position(token.location);
      if (token.startsLine() || lineIsEmpty || position.line() > line) {
        moveTo(token.location, position);
      }
      if (lineIsEmpty && token.hasSpaceBefore()) {
        text.repeat(' ', Math.max(0, position.column() - 1));
      }
    }
    if (lineIsEmpty ? token.getType() == PreprocessorLexer.Hash && !assembly : needsSpace(token)) {
      text.append(' ');
    }
    String spelling = token.spelling();
    text.append(spelling);
    if (token.getType() == PreprocessorLexer.BlockComment) {
      line += (int) spelling.lines().count() - 1;
    }
    lineIsEmpty = false;
    previous = token;
  }

  private boolean needsSpace(PpToken token) {
    if (token.hasSpaceBefore() || token.startsLine() || previous == null) {
      return true;
    }
    boolean neighbours = previous.getStopIndex() + 1 == token.location;
    boolean prefix =
        previous.getType() == PreprocessorLexer.Dot
            || previous.getType() == PreprocessorLexer.Other;
    return !neighbours && !(assembly && prefix) && Spellings.wouldJoin(previous, token);
  }

  private void writeLine(int location, String spelling) {
    endLine();
    moveTo(location, sources.position(location));
    text.append(spelling).append('\n');
    line++;
  }

  private void moveTo(int location, Position position) {
    int gap = position.line() - line;
    if (gap == 0 && position.file().equals(file)) {
      return;
    }
    if (lineMarkers && gap > 0 && gap <= MAX_BLANK_LINES && position.file().equals(file)) {
      text.repeat('\n', gap);
      line += gap;
      lineIsEmpty = true;
    } else {
      mark(location, "");
    }
  }

  private void mark(int location, String flag) {
    endLine();
    Position position = sources.position(location);
    file = position.file();
    line = position.line();
    if (lineMarkers) {
      text.append("# ").append(line).append(' ').append(Spellings.quote(file)).append(flag);
      text.append(sources.isSystem(sources.inFile(location)) ? " 3 4\n" : "\n");
    }
  }

  private void endLine() {
    if (!lineIsEmpty) {
      text.append('\n');
      line++;
      lineIsEmpty = true;
    }
  }
}
