package stagcc.lab;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Preprocessor;
import stagcc.grammar.PreprocessorLexer;
import stagcc.lab.GrammarFile.Spot;
import stagcc.source.Suggestions;

/** The C that an alternative is rewritten to, with holes for what its labels matched. */
record Template(List<Piece> pieces) {
  /** A part of a template. */
  sealed interface Piece {}

  /** A token of C. */
  record Word(int type, String text, boolean spaceBefore) implements Piece {}

  /** {@code $label}, or {@code #$label} for its text as a string. */
  record Hole(String label, boolean stringized) implements Piece {}

  /** {@code $label{ body }}, or {@code $label,{ body }} with commas between. */
  record Repeat(String label, boolean commas, Template body) implements Piece {}

  /** {@code ##}: joins the names on its two sides. */
  record Paste() implements Piece {}

  /** Reads an action, with its braces. */
  static Template read(String action, Spot spot, Set<String> labels) {
    List<PpToken> tokens = Preprocessor.tokenize(action.substring(1, action.length() - 1));
    return read(
        new ArrayDeque<>(tokens),
        token -> {
          int line =
              spot.line()
                  + (int) action.chars().limit(token.location() + 1).filter(c -> c == '\n').count();
          if (!labels.contains(token.getText().substring(1))) {
            String label = token.getText().substring(1);
            throw new GrammarFault(
                new Spot(spot.file(), line, 0),
                "no element has the label '" + label + "'" + Suggestions.didYouMean(label, labels));
          }
        });
  }

  /** Reads up to the end, or to a closing brace that has no opening one. */
  private static Template read(Deque<PpToken> tokens, Consumer<PpToken> checkLabel) {
    List<Piece> pieces = new ArrayList<>();
    for (int depth = 0; !tokens.isEmpty(); ) {
      PpToken token = tokens.remove();
      depth +=
          token.getType() == PreprocessorLexer.LeftBrace
              ? 1
              : token.getType() == PreprocessorLexer.RightBrace ? -1 : 0;
      boolean stringized =
          token.getType() == PreprocessorLexer.Hash
              && !tokens.isEmpty()
              && isHole(tokens.element());
      token = stringized ? tokens.remove() : token;
      if (depth < 0) {
        break;
      } else if (token.getType() == PreprocessorLexer.HashHash) {
        pieces.add(new Paste());
      } else if (!isHole(token)) {
        pieces.add(
            new Word(
                token.getType(), token.getText(), token.hasSpaceBefore() || token.startsLine()));
      } else {
        checkLabel.accept(token);
        String label = token.getText().substring(1);
        String touching =
            tokens.stream()
                .limit(2)
                .takeWhile(next -> !next.hasSpaceBefore() && !next.startsLine())
                .map(PpToken::getText)
                .collect(Collectors.joining());
        boolean commas = touching.equals(",{");
        if (commas || touching.startsWith("{")) {
          IntStream.range(0, commas ? 2 : 1).forEach(_ -> tokens.remove());
          pieces.add(new Repeat(label, commas, read(tokens, checkLabel)));
        } else {
          pieces.add(new Hole(label, stringized));
        }
      }
    }
    return new Template(pieces);
  }

  private static boolean isHole(PpToken token) {
    return token.hasName() && token.getText().startsWith("$");
  }
}
