package stagcc.front.preprocess;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.PreprocessorLexer;
import stagcc.grammar.PreprocessorParser;
import stagcc.source.SourceText;

/**
 * The tokens of a file, as parallel arrays. Nothing here depends on who includes the file, so jobs
 * share it. Each directive ends in a {@code Newline} token; other lines do not.
 */
final class LexedFile {
  final SourceText text;
  final byte[] types;
  final byte[] flags;
  final int[] offsets;
  final int[] spellingOf;
  final String[] spellings;

  /** Each spelling's {@code hashCode}. */
  final int[] hashes;

  /** The index of each directive's {@code #}. */
  final int[] directives;

  /** For each directive, the token type of its first word in {@code PreprocessorParser}. */
  final int[] keywords;

  /** Where a comment that never ends begins, or -1. */
  final int openComment;

  /** Where the next segment of the file begins, which is never with {@code (}; or -1. */
  final int rest;

  /** Each directive that some job has parsed. They are immutable, so a race only repeats work. */
  final @Nullable Directive[] parsed;

  /** What each {@code #if} came to when last evaluated. These too are immutable. */
  final Condition.@Nullable Verdict[] verdicts;

  /** The macro whose definition makes the whole file empty, if it has an include guard. */
  final @Nullable String guard;

  LexedFile(
      SourceText text,
      byte[] types,
      byte[] flags,
      int[] offsets,
      int[] spellingOf,
      String[] spellings,
      int[] directives,
      int openComment,
      int rest) {
    this.rest = rest;
    this.text = text;
    this.types = types;
    this.flags = flags;
    this.offsets = offsets;
    this.spellingOf = spellingOf;
    this.spellings = spellings;
    this.directives = directives;
    this.openComment = openComment;
    keywords = new int[directives.length];
    Arrays.setAll(keywords, number -> keyword(directives[number] + 1));
    parsed = new Directive[directives.length];
    verdicts = new Condition.Verdict[directives.length];
    hashes = new int[spellings.length];
    Arrays.setAll(hashes, spelling -> spellings[spelling].hashCode());
    guard = findGuard();
  }

  /** For a file that is kept: lets its spellings compare with those of others by identity. */
  LexedFile interned() {
    Arrays.setAll(spellings, spelling -> spellings[spelling].intern());
    return this;
  }

  int size() {
    return types.length;
  }

  String text(int index) {
    return spellings[spellingOf[index]];
  }

  /** The index of the {@code Newline} that ends the directive in which {@code index} lies. */
  int endOfDirective(int index) {
    while (types[index] != PreprocessorLexer.Newline) {
      index++;
    }
    return index;
  }

  /** The number of the directive that ends the group after this one, or the directive count. */
  int endOfGroup(int directive) {
    int depth = 0;
    for (directive++; directive < keywords.length; directive++) {
      switch (keywords[directive]) {
        case PreprocessorParser.If, PreprocessorParser.Ifdef, PreprocessorParser.Ifndef -> depth++;
        case PreprocessorParser.Endif -> {
          if (depth-- == 0) {
            return directive;
          }
        }
        case PreprocessorParser.Elif,
            PreprocessorParser.Elifdef,
            PreprocessorParser.Elifndef,
            PreprocessorParser.Else -> {
          if (depth == 0) {
            return directive;
          }
        }
        default -> {}
      }
    }
    return directive;
  }

  /** How a directive with this first word changes the depth of conditionals. */
  static int nesting(String word) {
    return switch (word) {
      case "if", "ifdef", "ifndef" -> 1;
      case "endif" -> -1;
      default -> 0;
    };
  }

  private int keyword(int index) {
    if (types[index] != PreprocessorLexer.Identifier) {
      return types[index];
    }
    return switch (text(index)) {
      case "if" -> PreprocessorParser.If;
      case "ifdef" -> PreprocessorParser.Ifdef;
      case "ifndef" -> PreprocessorParser.Ifndef;
      case "elif" -> PreprocessorParser.Elif;
      case "elifdef" -> PreprocessorParser.Elifdef;
      case "elifndef" -> PreprocessorParser.Elifndef;
      case "else" -> PreprocessorParser.Else;
      case "endif" -> PreprocessorParser.Endif;
      case "include" -> PreprocessorParser.Include;
      case "include_next" -> PreprocessorParser.IncludeNext;
      case "import" -> PreprocessorParser.Import;
      case "embed" -> PreprocessorParser.Embed;
      case "define" -> PreprocessorParser.Define;
      case "undef" -> PreprocessorParser.Undef;
      case "line" -> PreprocessorParser.Line;
      case "error" -> PreprocessorParser.Error;
      case "warning" -> PreprocessorParser.Warning;
      case "pragma" -> PreprocessorParser.PragmaWord;
      case "ident", "sccs" -> PreprocessorParser.Ident;
      default -> PreprocessorLexer.Identifier;
    };
  }

  private @Nullable String findGuard() {
    int last = directives.length - 1;
    if (last < 1
        || directives[0] != 0
        || keywords[last] != PreprocessorParser.Endif
        || endOfGroup(0) != last
        || endOfDirective(directives[last]) != size() - 1) {
      return null;
    }
    int end = endOfDirective(0);
    int name = types[end - 1] == PreprocessorLexer.RightParen ? end - 2 : end - 1;
    StringBuilder test = new StringBuilder();
    for (int index = 1; index < name; index++) {
      test.append(text(index)).append(' ');
    }
    return switch (test.toString()) {
      case "ifndef ", "if ! defined ", "if ! defined ( " -> text(name);
      default -> null;
    };
  }
}
