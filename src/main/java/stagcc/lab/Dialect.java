package stagcc.lab;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.Tool;
import org.antlr.v4.parse.ANTLRParser;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNDeserializer;
import org.antlr.v4.runtime.atn.ATNSerializer;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.tool.Grammar;
import org.antlr.v4.tool.GrammarTransformPipeline;
import org.antlr.v4.tool.ast.GrammarAST;
import org.antlr.v4.tool.ast.GrammarRootAST;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.CParser;
import stagcc.host.FileCache;
import stagcc.lab.GrammarFile.Spot;
import stagcc.source.Diagnostics;

/**
 * A C grammar, perhaps edited and extended, made ready for the interpreter. The stock tokens keep
 * their numbers; any other text in quotes is a new keyword or operator. Jobs share a dialect.
 */
public final class Dialect {
  public static final String PARSER = "CParser.g4";
  public static final String KEYWORDS = "CKeywords.g4";
  static final String START_RULE = "externalDeclaration";

  final Grammar grammar;
  final ATN atn;
  final DFA[] predictions;
  final PredictionContextCache contexts = new PredictionContextCache();

  /** Whether the base grammar is the user's, so that it must be followed even for plain C. */
  final boolean isEdited;

  /** The token type of each new keyword and operator. */
  final Map<String, Integer> newTokens = new HashMap<>();

  private final MergedGrammar merged;
  private final Map<Integer, Addition> additionsByRule = new HashMap<>();
  private final Map<Integer, String> labelsByState = new HashMap<>();

  private Dialect(
      GrammarFile parser, GrammarFile keywords, List<GrammarFile> extensions, boolean isEdited) {
    this.isEdited = isEdited;
    List<Addition> additions =
        extensions.stream().distinct().flatMap(file -> Addition.readAll(file).stream()).toList();
    merged = new MergedGrammar(parser, additions);
    Tool tool = GrammarFile.strictTool(merged::spot);
    GrammarRootAST root = new GrammarFile(parser.name(), merged.text()).parse(tool);
    for (int code : new int[] {ANTLRParser.ACTION, ANTLRParser.SEMPRED, ANTLRParser.IMPORT}) {
      root.getNodesWithType(code).stream()
          .findFirst()
          .ifPresent(
              node -> {
                throw new GrammarFault(
                    spot(node),
                    "code and imports have no effect here; an extension's rewrite comes last in its"
                        + " alternative");
              });
    }
    grammar =
        new Grammar(tool, root) {
          @Override
          public void importTokensFromTokensFile() {
            defineTokens(this, keywords);
          }
        };
    grammar.fileName = parser.name();
    GrammarTransformPipeline.setGrammarPtr(grammar, root);
    tool.process(grammar, false);
    if (!grammar.isParser() || grammar.getRule(START_RULE) == null) {
      throw new GrammarFault(
          new Spot(parser, 1, 0),
          "this must be a parser grammar with the rule '" + START_RULE + "'");
    }
    atn = new ATNDeserializer().deserialize(ATNSerializer.getSerialized(grammar.atn).toArray());
    predictions = freshPredictions();
    additions.forEach(
        addition -> additionsByRule.put(grammar.getRule(addition.name()).index, addition));
    for (int type : new int[] {ANTLRParser.ASSIGN, ANTLRParser.PLUS_ASSIGN}) {
      for (GrammarAST label : root.getNodesWithType(type)) {
        states(label)
            .forEach(
                state ->
                    labelsByState.put(
                        state,
                        label.getChild(0).getText().replaceFirst(Addition.LABEL_MARK + "$", "")));
      }
    }
  }

  /** The stock grammar with extensions. */
  public static Dialect extended(
      List<GrammarFile> extensions, FileCache cache, Diagnostics diagnostics) {
    return load(
        GrammarFile.stock(PARSER),
        GrammarFile.stock(KEYWORDS),
        extensions,
        false,
        cache,
        diagnostics);
  }

  public static Dialect edited(
      GrammarFile parser,
      GrammarFile keywords,
      List<GrammarFile> extensions,
      FileCache cache,
      Diagnostics diagnostics) {
    return load(parser, keywords, extensions, true, cache, diagnostics);
  }

  private static Dialect load(
      GrammarFile parser,
      GrammarFile keywords,
      List<GrammarFile> extensions,
      boolean edited,
      FileCache cache,
      Diagnostics diagnostics) {
    try {
      return cache.derive(
          List.of(parser, keywords, extensions, edited).toString(),
          Dialect.class,
          () -> new Dialect(parser, keywords, extensions, edited));
    } catch (GrammarFault fault) {
      throw fault.reportTo(diagnostics);
    }
  }

  public List<String> ruleNames() {
    return List.of(grammar.getRuleNames());
  }

  DFA[] freshPredictions() {
    DFA[] fresh = new DFA[atn.getNumberOfDecisions()];
    Arrays.setAll(fresh, decision -> new DFA(atn.getDecisionState(decision), decision));
    return fresh;
  }

  boolean isExtended() {
    return !additionsByRule.isEmpty();
  }

  @Nullable Addition addition(int rule) {
    return additionsByRule.get(rule);
  }

  /** The label of the element that the parser matches in a state, if it has one. */
  @Nullable String label(int state) {
    return labelsByState.get(state);
  }

  Spot spot(GrammarAST node) {
    return merged.spot(node.getLine(), node.getCharPositionInLine());
  }

  /** The automaton's states for the tokens and the references to rules under a node. */
  static List<Integer> states(GrammarAST node) {
    if (node.atnState != null
        && node.getType() != ANTLRParser.BLOCK
        && node.getType() != ANTLRParser.RULE
        && (node.getType() == ANTLRParser.SET
            || node.getType() == ANTLRParser.NOT
            || node.getChildCount() == 0)) {
      return List.of(node.atnState.stateNumber);
    }
    return GrammarFile.children(node).stream().flatMap(child -> states(child).stream()).toList();
  }

  private void defineTokens(Grammar into, GrammarFile keywords) {
    for (int type = 1; type <= CParser.VOCABULARY.getMaxTokenType(); type++) {
      into.defineTokenName(CParser.VOCABULARY.getSymbolicName(type), type);
      if (CParser.VOCABULARY.getLiteralName(type) != null) {
        into.defineStringLiteral(CParser.VOCABULARY.getLiteralName(type), type);
      }
    }
    for (GrammarAST rule : isEdited ? GrammarFile.rules(keywords.parse()) : List.<GrammarAST>of()) {
      List<GrammarAST> literals = rule.getNodesWithType(ANTLRParser.STRING_LITERAL);
      if (!GrammarFile.body(rule).toStringTree().matches("\\(BLOCK \\(ALT '\\S+'\\)\\)")) {
        throw new GrammarFault(keywords.spot(rule), "a rule here must be one text in quotes");
      }
      define(
          into,
          literals.getFirst(),
          into.defineTokenName(GrammarFile.nameOf(rule)),
          keywords.spot(rule));
    }
    for (GrammarAST literal : into.ast.getNodesWithType(ANTLRParser.STRING_LITERAL)) {
      if (!into.stringLiteralToTypeMap.containsKey(literal.getText())) {
        define(into, literal, into.defineTokenName("New" + into.getMaxTokenType()), spot(literal));
      }
    }
  }

  private void define(Grammar into, GrammarAST literal, int type, Spot spot) {
    String quoted = literal.getText();
    String text = quoted.substring(1, quoted.length() - 1);
    if (!text.matches("[A-Za-z_]\\w*|[-+*/%&|^~!<>=?:;,.#@`()\\[\\]{}]+")
        || text.contains("//")
        || text.contains("/*")) {
      throw new GrammarFault(spot, quoted + " is neither a word nor a run of punctuation");
    } else if (!into.stringLiteralToTypeMap.containsKey(quoted)) {
      into.defineStringLiteral(quoted, type);
      newTokens.put(text, type);
    }
  }
}
