package stagcc.front.preprocess;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Definition.Element;
import stagcc.front.preprocess.Definition.Kind;
import stagcc.grammar.PreprocessorLexer;
import stagcc.grammar.PreprocessorParser.ParameterListContext;
import stagcc.grammar.PreprocessorParser.ParametersContext;

/** Checks a {@code #define} (C23 6.10.5) and digests it into a {@link Definition}. */
final class DefinitionReader {
  private static final Element[] NO_ELEMENTS = {};

  private final Inclusion source;
  private final LexedFile file;
  private final boolean assembly;
  private final List<String> parameters = new ArrayList<>();
  private boolean functionLike;
  private boolean variadic;

  DefinitionReader(Inclusion source, boolean assembly) {
    this.source = source;
    this.assembly = assembly;
    file = source.file;
  }

  Definition read(@Nullable ParametersContext head, int start, int end) {
    functionLike = head != null;
    for (ParameterListContext list = head == null ? null : head.parameterList();
        list != null;
        list = list.parameterList()) {
      String name = list.Identifier() == null ? "__VA_ARGS__" : list.Identifier().getText();
      if (parameters.contains(name)) {
        throw new BadDirective(
            PreprocessorMessage.DUPLICATE_MACRO_PARAMETER, list.start.getStartIndex(), name);
      }
      parameters.add(name);
      variadic = list.Ellipsis() != null;
    }
    return new Definition(
        functionLike, List.copyOf(parameters), variadic, start, end, elements(start, end));
  }

  private Element[] elements(int start, int end) {
    List<Element> elements = new ArrayList<>(end - start);
    boolean pasted = false;
    for (int at = start; at < end; at++) {
      if (file.types[at] == PreprocessorLexer.HashHash) {
        if (at == start || at == end - 1) {
          throw new BadDirective(PreprocessorMessage.PASTE_AT_EDGE, source.location(at));
        }
        pasted = true;
        continue;
      }
      int first = at;
      boolean stringized = isStringizing(at, end);
      if (stringized) {
        at++;
      }
      int parameter = parameter(at);
      Kind kind = Kind.TOKEN;
      Element[] content = NO_ELEMENTS;
      if (parameter >= 0) {
        boolean raw = stringized || pasted || file.types[at + 1] == PreprocessorLexer.HashHash;
        kind = raw ? Kind.RAW_ARGUMENT : Kind.EXPANDED_ARGUMENT;
      } else if (isOptional(at)) {
        int close = closingParenthesis(at, end);
        kind = Kind.OPTIONAL;
        content = elements(at + 2, close);
        at = close;
      }
      elements.add(new Element(kind, first, parameter, stringized, pasted, content));
      pasted = false;
    }
    return elements.toArray(NO_ELEMENTS);
  }

  private boolean isStringizing(int at, int end) {
    if (!functionLike || file.types[at] != PreprocessorLexer.Hash) {
      return false;
    }
    boolean operand = at + 1 < end && (parameter(at + 1) >= 0 || isOptional(at + 1));
    if (!operand && !assembly) {
      throw new BadDirective(PreprocessorMessage.STRINGIZING_NO_PARAMETER, source.location(at));
    }
    return operand;
  }

  private int parameter(int at) {
    return file.types[at] == PreprocessorLexer.Identifier ? parameters.indexOf(file.text(at)) : -1;
  }

  private boolean isOptional(int at) {
    return variadic && file.text(at).equals("__VA_OPT__");
  }

  private int closingParenthesis(int keyword, int end) {
    int depth = 0;
    for (int at = keyword + 1; at < end && !isOptional(at); at++) {
      if (file.types[at] == PreprocessorLexer.LeftParen) {
        depth++;
      } else if (depth == 0) {
        break;
      } else if (file.types[at] == PreprocessorLexer.RightParen && --depth == 0) {
        return at;
      }
    }
    throw new BadDirective(PreprocessorMessage.MALFORMED_VA_OPT, source.location(keyword));
  }
}
