package stagcc.front.preprocess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import stagcc.grammar.PreprocessorLexer;
import stagcc.source.SourceText;

/**
 * Lexes a file into arrays, keeping each distinct spelling once. It may stop early, at the start of
 * a line outside all conditionals, so that work on a large file can begin before all is lexed.
 */
final class Tokenizer {
  private static final int BYTES_PER_TOKEN = 7;

  private static final int SEGMENT_BYTES = 1 << 17;

  private final SourceText text;
  private final Lexing lexing;
  private final Scanner scanner;

  private byte[] types;
  private byte[] flags;
  private int[] offsets;
  private int[] spellingOf;
  private int count;

  private int[] directives = new int[8];
  private int directiveCount;

  // An open-addressed table from bytes to spelling numbers, which start at 1.
  private int[] slots = new int[16];
  private int[] hashes = new int[8];
  private byte[][] keys = new byte[8][];
  private String[] spellings = new String[8];
  private byte[] spellingTypes = new byte[8];
  private int spellingCount = 1;
  private final int[] punctuatorSpellings = new int[PreprocessorLexer.Digraph];

  private Tokenizer(SourceText text, Lexing lexing, int length) {
    this.text = text;
    this.lexing = lexing;
    scanner = new Scanner(text.bytes(), lexing);
    int capacity = length / BYTES_PER_TOKEN + 2;
    types = new byte[capacity];
    flags = new byte[capacity];
    offsets = new int[capacity];
    spellingOf = new int[capacity];
  }

  static LexedFile lex(SourceText text, Lexing lexing) {
    int length = text.bytes().length;
    return new Tokenizer(text, lexing, length).run(text.start(), length);
  }

  /** Lexes from the start of a line, perhaps not to the end: see {@link LexedFile#rest}. */
  static LexedFile lexSegment(SourceText text, int start, Lexing lexing) {
    int length = Math.min(SEGMENT_BYTES, text.bytes().length - start);
    return new Tokenizer(text, lexing, length).run(start, start + length);
  }

  /** Lexes characters that the preprocessor itself put together. */
  static LexedFile lex(String spelling, Lexing lexing) {
    return lex(new SourceText(spelling.getBytes(ISO_8859_1)), lexing);
  }

  private LexedFile run(int start, int enough) {
    byte[] bytes = text.bytes();
    int spacing = PpToken.LINE_START;
    boolean inDirective = false;
    int openComment = -1;
    int rest = -1;
    int lineStart = start;
    int conditionals = 0;
    for (int at = start; at < bytes.length && rest < 0; at = scanner.end) {
      int type = scanner.scan(at);
      switch (type) {
        case 0, PreprocessorLexer.Space -> spacing |= PpToken.SPACE_BEFORE;
        case PreprocessorLexer.Newline -> {
          if (inDirective) {
            add(PreprocessorLexer.Newline, 0, at, 0);
          }
          inDirective = false;
          spacing = PpToken.LINE_START;
          lineStart = scanner.end;
        }
        case PreprocessorLexer.UnterminatedComment -> openComment = at;
        case PreprocessorLexer.BlockComment, PreprocessorLexer.LineComment -> {
          if (lexing.comments() && !inDirective) {
            add(type, spacing, at, spelling(type, at));
          }
          spacing |= PpToken.SPACE_BEFORE;
        }
        default -> {
          if (lineStart > enough
              && conditionals <= 0
              && (spacing & PpToken.LINE_START) != 0
              && type != PreprocessorLexer.LeftParen
              && !lexing.comments()) {
            rest = lineStart;
            continue;
          }
          int spelling = spelling(type, at);
          if (inDirective && directives[directiveCount - 1] == count - 1) {
            conditionals += LexedFile.nesting(spellings[spelling]);
          }
          type = spellingTypes[spelling];
          if (type == PreprocessorLexer.Hash && (spacing & PpToken.LINE_START) != 0) {
            inDirective = true;
            addDirective();
          }
          add(type, spacing, scanner.disguised ? scanner.skipSplices(at) : at, spelling);
          spacing = 0;
        }
      }
    }
    if (inDirective) {
      add(PreprocessorLexer.Newline, 0, bytes.length, 0);
    }
    spellings[0] = "";
    return new LexedFile(
        text,
        Arrays.copyOf(types, count),
        flags,
        offsets,
        spellingOf,
        Arrays.copyOf(spellings, spellingCount),
        Arrays.copyOf(directives, directiveCount),
        openComment,
        rest);
  }

  private void add(int type, int spacing, int offset, int spelling) {
    if (count == types.length) {
      types = Arrays.copyOf(types, count * 2);
      flags = Arrays.copyOf(flags, count * 2);
      offsets = Arrays.copyOf(offsets, count * 2);
      spellingOf = Arrays.copyOf(spellingOf, count * 2);
    }
    types[count] = (byte) type;
    flags[count] = (byte) spacing;
    offsets[count] = offset;
    spellingOf[count++] = spelling;
  }

  private void addDirective() {
    if (directiveCount == directives.length) {
      directives = Arrays.copyOf(directives, directiveCount * 2);
    }
    directives[directiveCount++] = count;
  }

  private int spelling(int type, int start) {
    if (type < punctuatorSpellings.length) {
      if (punctuatorSpellings[type] == 0) {
        byte[] characters = scanner.undisguised(start);
        punctuatorSpellings[type] = intern(type, characters, 0, characters.length);
      }
      return punctuatorSpellings[type];
    } else if (scanner.disguised) {
      byte[] characters = scanner.undisguised(start);
      return intern(type, characters, 0, characters.length);
    }
    return intern(type, text.bytes(), start, scanner.end);
  }

  private int intern(int type, byte[] bytes, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = hash * 31 + bytes[i];
    }
    hash = (hash * 0x9E3779B9) >>> 7;
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (int known = slots[slot]; known != 0; known = slots[slot]) {
      if (hashes[known] == hash
          && Arrays.equals(keys[known], 0, keys[known].length, bytes, start, end)) {
        return known;
      }
      slot = (slot + 1) & mask;
    }
    int number = spellingCount++;
    slots[slot] = number;
    hashes[number] = hash;
    keys[number] = Arrays.copyOfRange(bytes, start, end);
    describe(number, type);
    if (spellingCount == keys.length) {
      growTable();
    }
    return number;
  }

  /** Works out, once for each spelling, its text and the type that the parser should see. */
  private void describe(int number, int type) {
    String spelling = new String(keys[number], ISO_8859_1);
    if (type == PreprocessorLexer.Digraph) {
      type = meaningOfDigraph(spelling);
    } else if (type == PreprocessorLexer.Identifier && !isPlain(keys[number])) {
      String identifier = Spellings.identifier(spelling);
      if (identifier.codePoints().allMatch(Spellings::isIdentifierPart)) {
        spelling = identifier;
      } else {
        type = PreprocessorLexer.Other;
      }
    }
    spellings[number] = spelling;
    spellingTypes[number] = (byte) type;
  }

  private static boolean isPlain(byte[] identifier) {
    for (byte character : identifier) {
      if (character < 0 || character == '\\') {
        return false;
      }
    }
    return true;
  }

  private static int meaningOfDigraph(String digraph) {
    return switch (digraph) {
      case "<:" -> PreprocessorLexer.LeftBracket;
      case ":>" -> PreprocessorLexer.RightBracket;
      case "<%" -> PreprocessorLexer.LeftBrace;
      case "%>" -> PreprocessorLexer.RightBrace;
      case "%:" -> PreprocessorLexer.Hash;
      default -> PreprocessorLexer.HashHash;
    };
  }

  private void growTable() {
    int capacity = spellingCount * 4;
    hashes = Arrays.copyOf(hashes, capacity);
    keys = Arrays.copyOf(keys, capacity);
    spellings = Arrays.copyOf(spellings, capacity);
    spellingTypes = Arrays.copyOf(spellingTypes, capacity);
    slots = new int[capacity * 2];
    for (int number = 1; number < spellingCount; number++) {
      int slot = hashes[number] & (slots.length - 1);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = number;
    }
  }
}
