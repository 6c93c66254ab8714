package stagcc.front.sema;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import stagcc.front.preprocess.PpToken;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Types;
import stagcc.settings.Standard;
import stagcc.source.Message;

/** One part of semantic analysis, with the tools that all of them use. */
abstract class Topic {
  final Analyzer sema;
  final Types types;
  final Reporter report;
  final Scopes scopes;
  final Nodes nodes;

  Topic(Analyzer sema) {
    this.sema = sema;
    types = sema.types;
    report = sema.report;
    scopes = sema.scopes;
    nodes = sema.nodes;
  }

  final boolean since(Standard standard) {
    return sema.settings.standard().atLeast(standard);
  }

  /** Reports an error, and returns what stands for the expression that has it. */
  final Expr invalid(Message message, int location, Object... arguments) {
    report.at(message, location, arguments);
    return nodes.invalid(location);
  }

  /** Reports an error, and returns what stands for the type that has it. */
  final Type invalidType(Message message, int location, Object... arguments) {
    report.at(message, location, arguments);
    return types.error;
  }

  static PpToken first(ParserRuleContext tree) {
    return (PpToken) tree.start;
  }

  static int at(ParserRuleContext tree) {
    return first(tree).location();
  }

  static int at(Token token) {
    return ((PpToken) token).location();
  }

  /** The token that is this child. */
  static PpToken token(ParserRuleContext tree, int child) {
    return (PpToken) ((TerminalNode) tree.children.get(child)).getSymbol();
  }
}
