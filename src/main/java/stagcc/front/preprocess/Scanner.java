package stagcc.front.preprocess;

import java.io.ByteArrayOutputStream;
import stagcc.grammar.PreprocessorLexer;

/** Finds the longest token at an offset, seeing through line splices and trigraphs. */
final class Scanner {
  private static final String TRIGRAPH_ENDS = "=(/)'<!>-";
  private static final String TRIGRAPH_MEANINGS = "#[\\]^{|}~";
  private static final int SPLICE = -1;

  private final byte[] bytes;
  private final Lexing lexing;

  /** Where the last token ended. */
  int end;

  /** Whether the last token's bytes may differ from its characters. */
  boolean disguised;

  /** Where the character that {@link #characterAt} last read ends. */
  private int after;

  private int rawStringStart = -1;

  Scanner(byte[] bytes, Lexing lexing) {
    this.bytes = bytes;
    this.lexing = lexing;
  }

  /** Returns the type of the token at {@code start}, or 0 if only splices are left. */
  int scan(int start) {
    byte[] input = bytes;
    int[] transitions = LexerTable.INSTANCE.transitions;
    int state = LexerTable.START;
    int type = 0;
    int accepted = input.length;
    disguised = false;
    for (int at = start; at < input.length; ) {
      int character = input[at++] & 0xFF;
      int next = transitions[(state & ~LexerTable.TYPE_MASK) | character];
      if (next == LexerTable.UNKNOWN) {
        character = characterAt(at - 1);
        disguised |= after != at;
        at = after;
        if (character == SPLICE) {
          continue;
        }
        next =
            LexerTable.INSTANCE.next(
                state, character == '$' && lexing.assembly() ? '@' : character);
      }
      if (next == LexerTable.STUCK) {
        break;
      }
      state = next;
      // Within a name or a comment the state stays the same, so these reads need not wait in turn.
      int row = state & ~LexerTable.TYPE_MASK;
      while (at < input.length && transitions[row | (input[at] & 0xFF)] == state) {
        at++;
      }
      if ((state & LexerTable.TYPE_MASK) != 0) {
        type = state & LexerTable.TYPE_MASK;
        accepted = at;
      }
    }
    end = type == PreprocessorLexer.Number ? endOfNumber(start, accepted) : accepted;
    return accepted < input.length && input[accepted] == '"' ? beforeQuote(type, start) : type;
  }

  private int beforeQuote(int type, int start) {
    int close = lexing.rawStrings() && bytes[end - 1] == 'R' ? RawStrings.end(bytes, start) : -1;
    if (close < 0) {
      return type;
    }
    end = close;
    rawStringStart = start;
    disguised = true;
    return PreprocessorLexer.StringLiteral;
  }

  /** The characters of the last token, which began at {@code start}. */
  byte[] undisguised(int start) {
    if (start == rawStringStart) {
      return RawStrings.asOrdinary(bytes, start, end);
    }
    ByteArrayOutputStream characters = new ByteArrayOutputStream();
    for (int at = start; at < end; at = after) {
      int character = characterAt(at);
      if (character != SPLICE) {
        characters.write(character);
      }
    }
    return characters.toByteArray();
  }

  /** The first offset from {@code start} on that is not in a line splice. */
  int skipSplices(int start) {
    while (start < bytes.length && characterAt(start) == SPLICE) {
      start = after;
    }
    return start;
  }

  private int endOfNumber(int start, int longest) {
    for (int at = start; at < longest && !lexing.digitSeparators(); at++) {
      if (bytes[at] == '\'') {
        return at;
      }
    }
    return longest;
  }

  /**
   * C23 5.1.1.2, phases 1 and 2. As in gcc, blanks may come between a backslash and its newline.
   */
  private int characterAt(int at) {
    int character = bytes[at] & 0xFF;
    after = at + 1;
    if (character == '?' && lexing.trigraphs() && byteAt(at + 1) == '?') {
      int trigraph = TRIGRAPH_ENDS.indexOf(byteAt(at + 2));
      if (trigraph >= 0) {
        character = TRIGRAPH_MEANINGS.charAt(trigraph);
        after = at + 3;
      }
    }
    if (character == '\\') {
      int next = after;
      while (byteAt(next) == ' ' || byteAt(next) == '\t') {
        next++;
      }
      if (byteAt(next) == '\n' || byteAt(next) == '\r') {
        after = next + (byteAt(next) == '\r' && byteAt(next + 1) == '\n' ? 2 : 1);
        return SPLICE;
      }
    }
    return character;
  }

  private int byteAt(int at) {
    return at < bytes.length ? bytes[at] & 0xFF : 0;
  }
}
