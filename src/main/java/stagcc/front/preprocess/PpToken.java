package stagcc.front.preprocess;

import java.util.Objects;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.PreprocessorLexer;

/**
 * A token, small enough to make by the million. Its type is one of {@code PreprocessorLexer}'s
 * until a parser gives it one of its own. Each token that leaves the preprocessor is a new object.
 *
 * <p>The text of an identifier is Unicode. Any other text has one {@code char} for each byte of the
 * source, so that a literal keeps its bytes whatever their encoding.
 */
public final class PpToken implements Token {
  static final int SPACE_BEFORE = 1;
  static final int LINE_START = 2;
  static final int NO_EXPAND = 4;
  static final int FROM_MACRO = 8;
  static final int SPACING = SPACE_BEFORE | LINE_START;

  private int type;
  int location;
  int flags;
  private final String text;
  private final @Nullable Name name;

  public PpToken(int type, int location, String text, @Nullable Name name) {
    this.type = type;
    this.location = location;
    this.text = text;
    this.name = name;
  }

  /** See {@link stagcc.source.SourceMap}. */
  public int location() {
    return location;
  }

  /** Whether this was an identifier to the preprocessor, as keywords are. */
  public boolean hasName() {
    return name != null;
  }

  public Name name() {
    return Objects.requireNonNull(name);
  }

  public boolean hasSpaceBefore() {
    return (flags & SPACE_BEFORE) != 0;
  }

  public boolean startsLine() {
    return (flags & LINE_START) != 0;
  }

  /** The text with one {@code char} for each byte, even if this is an identifier. */
  public String spelling() {
    return name == null ? text : Spellings.encode(text);
  }

  boolean isWord(String word) {
    return name != null && text.equals(word);
  }

  /** Another token in this one's place, with its spacing. */
  public PpToken as(int otherType, String otherText, @Nullable Name otherName) {
    PpToken other = new PpToken(otherType, location, otherText, otherName);
    other.flags = flags;
    return other;
  }

  /** Sets whether space comes before this token, and returns it. */
  public PpToken spaced(boolean spaceBefore) {
    flags = spaceBefore ? flags | SPACE_BEFORE : flags & ~SPACE_BEFORE;
    return this;
  }

  PpToken copy() {
    return as(type, text, name);
  }

  @Nullable Macro macro() {
    return name == null ? null : name.macro;
  }

  /** Gives a keyword the parser's type for it. */
  public void recognizeKeyword() {
    if (type == PreprocessorLexer.Identifier && name != null && name.keyword != 0) {
      type = name.keyword;
    }
  }

  public void setType(int type) {
    this.type = type;
  }

  @Override
  public int getType() {
    return type;
  }

  @Override
  public String getText() {
    return text;
  }

  @Override
  public int getStartIndex() {
    return location;
  }

  @Override
  public int getStopIndex() {
    return location + text.length() - 1;
  }

  @Override
  public int getChannel() {
    return DEFAULT_CHANNEL;
  }

  @Override
  public int getLine() {
    return 0;
  }

  @Override
  public int getCharPositionInLine() {
    return -1;
  }

  @Override
  public int getTokenIndex() {
    return -1;
  }

  @Override
  public @Nullable TokenSource getTokenSource() {
    return null;
  }

  @Override
  public @Nullable CharStream getInputStream() {
    return null;
  }

  @Override
  public String toString() {
    return text;
  }
}
