package stagcc.lab;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import stagcc.front.parse.Keywords;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.Names;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;

/**
 * Keeps the names that a rewrite declares from capturing the user's. Each name in a template
 * remembers the use of the extension that it came from. If the parse shows that the use declared
 * the name, all its occurrences in that use get a new spelling; other names mean what they do
 * outside.
 */
final class Hygiene {
  /** One use of an extension. */
  final class Use {
    private final Map<String, String> renamed = new HashMap<>();

    PpToken introduce(PpToken token) {
      if (token.hasName()) {
        origins.put(token, this);
      }
      return token;
    }
  }

  private final Map<PpToken, Use> origins = new IdentityHashMap<>();
  private final Map<PpToken, List<PpToken>> unparsed;
  private final Set<PpToken> rewritten = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Name anyType;
  private int freshNames;

  /**
   * {@code unparsed} has what goes with a token unseen by the parser, such as a pragma before it.
   */
  Hygiene(Names names, Map<PpToken, List<PpToken>> unparsed) {
    this.unparsed = unparsed;
    anyType = names.intern(Keywords.BUILTIN_TYPES.getFirst());
  }

  /** Whether a token is from a rewrite, so that it is not as the user wrote it. */
  boolean isRewritten(PpToken token) {
    return rewritten.contains(token);
  }

  void markRewritten(List<PpToken> tokens) {
    rewritten.addAll(tokens);
  }

  Use newUse() {
    return new Use();
  }

  /** A copy for the next parse. A typedef name stays one there, whatever a template declares. */
  PpToken keep(PpToken token) {
    PpToken copy =
        token.as(
            token.getType(),
            token.getText(),
            token.getType() == CParser.TypedefName
                ? anyType
                : token.hasName() ? token.name() : null);
    Use use = origins.get(token);
    List<PpToken> before = unparsed.get(token);
    if (before != null) {
      unparsed.put(copy, before);
    }
    return use == null ? copy : use.introduce(copy);
  }

  /** Finds the variables, functions, typedefs, enumerators and labels that templates declare. */
  void learn(ParseTree tree, String[] ruleNames, boolean inMembers) {
    if (origins.isEmpty() || !(tree instanceof ParserRuleContext rule)) {
      return;
    }
    String name = ruleNames[rule.getRuleIndex()];
    Use use = origins.get((PpToken) rule.start);
    if (use != null
        && ((name.equals("declaredName") && !inMembers)
            || name.equals("enumerator")
            || rule.start.getType() == CParser.LabelName)) {
      use.renamed.computeIfAbsent(rule.start.getText(), text -> "__" + text + "_" + ++freshNames);
    }
    for (int i = 0; i < rule.getChildCount(); i++) {
      learn(rule.getChild(i), ruleNames, inMembers || name.equals("members"));
    }
  }

  /** The spelling that the front end is to see. */
  String spelling(PpToken token, @Nullable PpToken previous) {
    Use use = origins.isEmpty() ? null : origins.get(token);
    boolean member =
        previous != null
            && (previous.getType() == CParser.Dot || previous.getType() == CParser.Arrow);
    return use == null || member
        ? token.getText()
        : use.renamed.getOrDefault(token.getText(), token.getText());
  }
}
