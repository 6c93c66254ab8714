package stagcc.ir.gimple.text;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.GimpleParser;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.target.Mode;

/** Gives the tokens of GIMPLE text their values, and stops at one that has none. */
final class Words {
  /** No offset or size is larger, so sums of them do not overflow. */
  static final long LARGEST_SIZE = 1L << 46;

  private static final int LARGEST_ALIGNMENT = 1 << 28;

  private final Diagnostics diagnostics;
  private final int base;

  Words(Diagnostics diagnostics, int base) {
    this.diagnostics = diagnostics;
    this.base = base;
  }

  int location(int offset) {
    return base + offset;
  }

  int location(Token token) {
    return location(token.getStartIndex());
  }

  CompilationStopped stop(GimpleMessage message, int location, String subject) {
    return diagnostics.stop(message, location, subject);
  }

  CompilationStopped stop(GimpleMessage message, Token token) {
    return stop(message, location(token), token.getText());
  }

  void require(boolean holds, ParserRuleContext where, String complaint) {
    if (!holds) {
      throw stop(GimpleMessage.INVALID, location(where.getStart()), complaint);
    }
  }

  /** The digits of any token that has some, as a number within bounds. */
  long number(Token token, long least, long most) {
    String digits = token.getText().replaceAll("[^-0-9]", "");
    BigInteger number = digits.matches("-?[0-9]+") ? new BigInteger(digits) : null;
    if (number == null
        || number.bitLength() >= Long.SIZE
        || number.longValue() < least
        || number.longValue() > most) {
      throw stop(GimpleMessage.BAD_NUMBER, token);
    }
    return number.longValue();
  }

  long number(Token token) {
    return number(token, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  int integer(Token token) {
    return (int) number(token, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  int alignment(Token token) {
    long alignment = number(token, 1, LARGEST_ALIGNMENT);
    if (Long.bitCount(alignment) != 1) {
      throw stop(GimpleMessage.BAD_NUMBER, token);
    }
    return (int) alignment;
  }

  String text(Token token) {
    return token.getType() == GimpleParser.String
        ? new String(Spelling.unquote(token.getText()), StandardCharsets.UTF_8)
        : token.getText();
  }

  String name(GimpleParser.NameContext name) {
    String text = text(name.getStart());
    require(!text.isEmpty() && text.indexOf(0) < 0, name, "a name is empty or holds a zero");
    return text;
  }

  static <E extends Enum<E>> @Nullable E find(E[] constants, String word) {
    return Arrays.stream(constants)
        .filter(constant -> Spelling.word(constant).equals(word))
        .findFirst()
        .orElse(null);
  }

  <E extends Enum<E>> E choice(E[] constants, Token token) {
    E found = find(constants, token.getText().replaceAll("[<>]", ""));
    if (found == null) {
      throw stop(GimpleMessage.BAD_WORD, token);
    }
    return found;
  }

  Mode mode(TerminalNode node) {
    return choice(Mode.values(), node.getSymbol());
  }

  /** An attribute: its word, then its arguments. */
  final class Attribute {
    private final GimpleParser.AttributeContext tree;

    private Attribute(GimpleParser.AttributeContext tree) {
      this.tree = tree;
    }

    String word() {
      return tree.getStart().getText();
    }

    int argumentCount() {
      return tree.getChildCount() - 1;
    }

    Token argument(int index) {
      if (index >= argumentCount()) {
        throw stop(GimpleMessage.BAD_ATTRIBUTE, tree.getStart());
      }
      return ((TerminalNode) tree.getChild(index + 1)).getSymbol();
    }

    CompilationStopped unknown() {
      return stop(GimpleMessage.BAD_WORD, tree.getStart());
    }
  }

  List<Attribute> attributes(GimpleParser.@Nullable AttributesContext tree) {
    return tree == null ? List.of() : tree.attribute().stream().map(Attribute::new).toList();
  }
}
