package stagcc.front.sema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.BlockItemContext;
import stagcc.grammar.CParser.IfStatementContext;
import stagcc.grammar.CParser.SecondaryBlockContext;
import stagcc.grammar.CParser.StatementContext;
import stagcc.source.SourceFile;
import stagcc.source.SourceMap;
import stagcc.source.Warning;

/** Warnings about statements that are laid out as if they meant something else. */
final class Layouts extends Topic {
  Layouts(Analyzer sema) {
    super(sema);
  }

  void checkArms(IfStatementContext tree) {
    SecondaryBlockContext last = (SecondaryBlockContext) tree.children.getLast();
    if (SourceMap.isFromMacro(at(tree))) {
      return;
    }
    if (last.start.getType() == CParser.Semicolon && followsDirectly(last, tree)) {
      report.ifWritten(StatementMessage.EMPTY_BODY, at(last), tree.Else() == null ? "if" : "else");
    } else if (last.children.getLast() instanceof IfStatementContext inner
        && inner.Else() != null
        && tree.Else() == null) {
      report.ifWritten(StatementMessage.DANGLING_ELSE, at(inner.Else().getSymbol()));
    }
  }

  /** Looks at what follows a statement whose body has no braces. */
  void checkIndentation(StatementContext tree, ParseTree following) {
    if (!(tree.children.getLast() instanceof SecondaryBlockContext body)
        || body.stop.getType() != CParser.Semicolon
        || !report.wants(Warning.MISLEADING_INDENTATION)
        || !(following instanceof BlockItemContext next)
        || next.label() != null
        || next.start.getType() == CParser.Semicolon) {
      return;
    }
    String outer = indentation(tree);
    String after = indentation(next);
    if (outer == null
        || after == null
        || !after.startsWith(outer)
        || !isOnNextLine(at(body.stop), at(next), after)) {
      return;
    }
    boolean misleads =
        body.start == body.stop
            ? !(tree instanceof IfStatementContext)
                && followsDirectly(body, tree)
                && (!after.equals(outer) || next.start.getType() == CParser.LeftBrace)
            : !after.equals(outer) && after.equals(indentation(body));
    if (misleads) {
      report.at(StatementMessage.MISLEADING_INDENTATION, at(next), first(tree));
      report.at(StatementMessage.GUARD_STARTS, at(tree), first(tree));
    }
  }

  /** Whether nothing, not even a macro that expands to nothing, stands before the body. */
  private static boolean followsDirectly(SecondaryBlockContext body, StatementContext tree) {
    PpToken before = token(tree, tree.getChildCount() - 2);
    return at(body) - before.location() - before.getText().length() <= 1
        && at(body) > before.location();
  }

  /** The blanks before a tree; null unless it is written out at the start of a line. */
  private @Nullable String indentation(ParserRuleContext tree) {
    if (SourceMap.isFromMacro(at(tree))) {
      return null;
    }
    SourceFile file = report.sources().file(at(tree));
    byte[] bytes = file.text().bytes();
    int end = at(tree) - file.base();
    int start = end;
    while (start > 0 && (bytes[start - 1] == ' ' || bytes[start - 1] == '\t')) {
      start--;
    }
    return start > 0 && bytes[start - 1] == '\n'
        ? new String(bytes, start, end - start, ISO_8859_1)
        : null;
  }

  /** Whether only the end of a line and an indentation lie between two tokens. */
  private static boolean isOnNextLine(int last, int next, String indentation) {
    return next > last && next - last - indentation.length() <= ";\r\n".length();
  }
}
