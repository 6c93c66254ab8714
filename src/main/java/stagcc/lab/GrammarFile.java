package stagcc.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiFunction;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.CommonToken;
import org.antlr.v4.Tool;
import org.antlr.v4.parse.ANTLRParser;
import org.antlr.v4.tool.ANTLRMessage;
import org.antlr.v4.tool.ANTLRToolListener;
import org.antlr.v4.tool.ast.GrammarAST;
import org.antlr.v4.tool.ast.GrammarRootAST;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import stagcc.source.SourceMap;
import stagcc.source.SourceText;

/** The text of a {@code .g4} file. */
public record GrammarFile(String name, String text) {
  /** A line of a grammar, and a column counted from 0. */
  record Spot(GrammarFile file, int line, int column) {
    int location(SourceMap sources) {
      SourceText bytes = new SourceText(file.text.getBytes(UTF_8));
      int row = Math.clamp(line, 1, bytes.lineCount());
      int offset = Math.min(bytes.lineStart(row) + Math.max(0, column), bytes.lineEnd(row));
      return sources.addFile(file.name, bytes, SourceMap.NOWHERE, false).base() + offset;
    }

    @Override
    public String toString() {
      return file.name + ":" + line;
    }
  }

  public static GrammarFile of(String name, byte[] content) {
    return new GrammarFile(
        name, new String(content, UTF_8).replace("\uFEFF", "").replace("\r\n", "\n"));
  }

  /** A file of {@code grammar/}, as it was when stagcc was built. */
  public static GrammarFile stock(String name) {
    try {
      return of(name, IOUtils.resourceToByteArray("/grammar/" + name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** An ANTLR tool whose first error or warning throws, at the spot that {@code spots} gives. */
  static Tool strictTool(BiFunction<Integer, Integer, Spot> spots) {
    Tool tool = new Tool();
    tool.addListener(
        new ANTLRToolListener() {
          private @Nullable GrammarFault first;

          @Override
          public void info(String message) {}

          @Override
          public void error(ANTLRMessage message) {
            // Parts of ANTLR catch what we throw, and come back with an internal error.
            if (first == null) {
              first =
                  new GrammarFault(
                      spots.apply(message.line, message.charPosition),
                      message.getMessageTemplate(false).render());
            }
            throw first;
          }

          @Override
          public void warning(ANTLRMessage message) {
            error(message);
          }
        });
    return tool;
  }

  GrammarRootAST parse() {
    return parse(strictTool((line, column) -> new Spot(this, line, column)));
  }

  GrammarRootAST parse(Tool tool) {
    GrammarRootAST root = tool.parse(name, new ANTLRStringStream(text));
    if (root == null || root.getFirstChildWithType(ANTLRParser.RULES) == null) {
      throw new GrammarFault(new Spot(this, 1, 0), "this is not a grammar");
    }
    return root;
  }

  static List<GrammarAST> children(GrammarAST node) {
    return node.getChildCount() == 0 ? List.of() : List.of(node.getChildrenAsArray());
  }

  static List<GrammarAST> rules(GrammarRootAST root) {
    return children((GrammarAST) root.getFirstChildWithType(ANTLRParser.RULES));
  }

  static GrammarAST body(GrammarAST rule) {
    return (GrammarAST) rule.getFirstChildWithType(ANTLRParser.BLOCK);
  }

  static String nameOf(GrammarAST rule) {
    return rule.getChild(0).getText();
  }

  /** The token of the grammar's own text with this index. */
  static CommonToken token(GrammarRootAST root, int index) {
    return (CommonToken) root.tokenStream.get(index);
  }

  Spot spot(GrammarAST node) {
    return new Spot(this, node.getLine(), node.getCharPositionInLine());
  }

  Spot spot(CommonToken token) {
    return new Spot(this, token.getLine(), token.getCharPositionInLine());
  }
}
