package stagcc.front.preprocess;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.tree.ParseTree;
import stagcc.front.preprocess.HeaderSearch.HeaderName;
import stagcc.grammar.PreprocessorLexer;
import stagcc.grammar.PreprocessorParser;
import stagcc.grammar.PreprocessorParser.EmbedParameterContext;

/** {@code #embed} and {@code __has_embed} (C23 6.10.4). */
final class Embedding {
  private static final Set<String> PARAMETERS = Set.of("limit", "prefix", "suffix", "if_empty");
  private static final int MAX_BYTES = 64 << 20;
  private static final int NOT_FOUND = 0;
  private static final int FOUND = 1;
  private static final int EMPTY = 2;

  private final FileStack files;
  private final LineParser parser;
  private final Condition condition;

  Embedding(FileStack files, LineParser parser, Condition condition) {
    this.files = files;
    this.parser = parser;
    this.condition = condition;
  }

  /** The tokens that stand for a resource. */
  List<PpToken> embed(HeaderName name, List<PpToken> parameterTokens, int location) {
    Map<String, List<PpToken>> parameters = parameters(parameterTokens, location);
    for (String parameter : parameters.keySet()) {
      if (!PARAMETERS.contains(parameter)) {
        throw new BadDirective(PreprocessorMessage.INVALID_EMBED_PARAMETER, location, parameter);
      }
    }
    byte[] bytes = files.read(name, limit(parameters, MAX_BYTES + 1, location), location);
    if (bytes.length > MAX_BYTES) {
      throw new BadDirective(
          PreprocessorMessage.EMBED_TOO_LARGE, location, name.text(), MAX_BYTES >> 20);
    } else if (bytes.length == 0) {
      return parameters.getOrDefault("if_empty", List.of());
    }
    String[] numbers = new String[1 << Byte.SIZE];
    Arrays.setAll(numbers, Integer::toString);
    List<PpToken> tokens = new ArrayList<>(parameters.getOrDefault("prefix", List.of()));
    for (int i = 0; i < bytes.length; i++) {
      if (i > 0) {
        tokens.add(new PpToken(PreprocessorLexer.Comma, location, ",", null));
      }
      tokens.add(new PpToken(PreprocessorLexer.Number, location, numbers[bytes[i] & 0xFF], null));
    }
    tokens.addAll(parameters.getOrDefault("suffix", List.of()));
    return tokens;
  }

  /** The value of {@code __has_embed}. */
  int probe(HeaderName name, List<PpToken> parameterTokens, int location) {
    Map<String, List<PpToken>> parameters = parameters(parameterTokens, location);
    if (!PARAMETERS.containsAll(parameters.keySet()) || !files.exists(name, false)) {
      return NOT_FOUND;
    }
    return files.read(name, limit(parameters, 1, location), location).length == 0 ? EMPTY : FOUND;
  }

  private int limit(Map<String, List<PpToken>> parameters, int wanted, int location) {
    List<PpToken> limit = parameters.get("limit");
    long most = limit == null ? wanted : condition.evaluate(limit, location);
    if (most < 0) {
      throw new BadDirective(PreprocessorMessage.INVALID_EMBED_PARAMETER, location, "limit");
    }
    return (int) Math.min(most, wanted);
  }

  private Map<String, List<PpToken>> parameters(List<PpToken> tokens, int location) {
    Map<String, List<PpToken>> parameters = new HashMap<>();
    PreprocessorMessage complaint = PreprocessorMessage.INVALID_CONDITION;
    for (EmbedParameterContext parameter :
        parser
            .parse(tokens, location, PreprocessorParser::embedParameters, complaint)
            .embedParameter()) {
      String name = parameter.Identifier().getLast().getText().replaceAll("^__(.*)__$", "$1");
      if (parameter.Identifier().size() > 1) {
        name = parameter.start.getText() + "::" + name;
      }
      List<PpToken> clause = new ArrayList<>();
      if (parameter.balanced() != null) {
        collect(parameter.balanced(), clause);
      }
      if (parameters.put(name, clause) != null) {
        throw new BadDirective(PreprocessorMessage.INVALID_EMBED_PARAMETER, location, name);
      }
    }
    return parameters;
  }

  private static void collect(ParseTree tree, List<PpToken> tokens) {
    if (tree.getPayload() instanceof PpToken token) {
      tokens.add(token);
    }
    for (int i = 0; i < tree.getChildCount(); i++) {
      collect(tree.getChild(i), tokens);
    }
  }
}
