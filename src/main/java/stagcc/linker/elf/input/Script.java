package stagcc.linker.elf.input;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import stagcc.grammar.LinkerScriptLexer;
import stagcc.grammar.LinkerScriptParser;
import stagcc.grammar.LinkerScriptParser.ArgumentContext;
import stagcc.grammar.LinkerScriptParser.CallContext;
import stagcc.grammar.LinkerScriptParser.CommandContext;
import stagcc.grammar.LinkerScriptParser.EntryContext;
import stagcc.grammar.LinkerScriptParser.NameContext;
import stagcc.grammar.LinkerScriptParser.ScopeContext;
import stagcc.grammar.LinkerScriptParser.VersionContext;
import stagcc.grammar.LinkerScriptParser.VersionsContext;
import stagcc.linker.common.Glob;
import stagcc.linker.common.Scripts;
import stagcc.object.DamagedFileException;

/** A script that stands in for a library. */
public record Script(
    List<Entry> inputs, Map<String, List<String>> settings, List<VersionNode> versions)
    implements LoadedFile {
  /** A name in {@code INPUT} or {@code GROUP}. */
  public record Entry(String name, boolean asNeeded) {}

  /** One version: its name, empty if it has none, and the symbols that it shows and hides. */
  public record VersionNode(
      String name, List<String> parents, List<Glob> globals, List<Glob> locals) {}

  private static final Set<String> SETTINGS =
      Set.of("OUTPUT_FORMAT", "OUTPUT_ARCH", "TARGET", "SEARCH_DIR", "ENTRY", "EXTERN");

  /** Reads a script; throws {@link DamagedFileException}. */
  static Script read(String text) {
    Script script = new Script(new ArrayList<>(), new HashMap<>(), new ArrayList<>());
    for (CommandContext command : parse(text, LinkerScriptParser::script).command()) {
      if (command instanceof VersionsContext versions) {
        versions.version().forEach(version -> script.versions.add(node(version)));
      } else if (command instanceof CallContext call) {
        String word = call.NAME().getText();
        if (word.equals("INPUT") || word.equals("GROUP")) {
          script.addInputs(call.argument(), false);
        } else {
          DamagedFileException.require(
              SETTINGS.contains(word), "the script command " + word + " is not supported");
          call.argument()
              .forEach(
                  argument ->
                      script
                          .settings
                          .computeIfAbsent(word, _ -> new ArrayList<>())
                          .add(unquoted(argument.name())));
        }
      }
    }
    return script;
  }

  /** Reads a version script or a dynamic list; throws {@link DamagedFileException}. */
  static List<VersionNode> readVersions(String text) {
    return parse(text, LinkerScriptParser::versionScript).version().stream()
        .map(Script::node)
        .toList();
  }

  public List<String> setting(String command) {
    return settings.getOrDefault(command, List.of());
  }

  private void addInputs(List<ArgumentContext> arguments, boolean asNeeded) {
    for (ArgumentContext argument : arguments) {
      if (argument.open == null) {
        inputs.add(new Entry(unquoted(argument.name()), asNeeded));
      } else {
        addInputs(argument.argument(), true);
      }
    }
  }

  private static VersionNode node(VersionContext version) {
    VersionNode node =
        new VersionNode(
            version.node == null ? "" : version.node.getText(),
            version.parents.stream().map(Token::getText).toList(),
            new ArrayList<>(),
            new ArrayList<>());
    List<Glob> patterns = node.globals;
    for (ParseTree child : version.children) {
      if (child instanceof ScopeContext scope) {
        patterns = scope.global != null ? node.globals : node.locals;
      } else if (child instanceof EntryContext entry) {
        DamagedFileException.require(
            entry.language == null || entry.language.getText().equals("\"C\""),
            "only extern \"C\" is supported in a version script");
        patterns.addAll(entry.name().stream().map(name -> new Glob(unquoted(name))).toList());
      }
    }
    return node;
  }

  private static String unquoted(NameContext name) {
    return name.getText().replace("\"", "");
  }

  private static <T> T parse(String text, Function<LinkerScriptParser, T> rule) {
    LinkerScriptLexer lexer = new LinkerScriptLexer(CharStreams.fromString(text));
    lexer.removeErrorListeners();
    DamagedFileException.require(
        !Pattern.compile("(?m)^\\s*(SECTIONS|MEMORY|PHDRS)\\s*\\{").matcher(text).find(),
        "linker scripts with SECTIONS, MEMORY or PHDRS are not supported");
    return Scripts.parse(
        new LinkerScriptParser(new CommonTokenStream(lexer)), rule, "linker script");
  }
}
