package stagcc.linker.macho.input;

import static stagcc.object.macho.MachO.EXPORT_SYMBOL_FLAGS_KIND_THREAD_LOCAL;
import static stagcc.object.macho.MachO.EXPORT_SYMBOL_FLAGS_WEAK_DEFINITION;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;
import stagcc.grammar.TextStubLexer;
import stagcc.grammar.TextStubParser;
import stagcc.grammar.TextStubParser.DocumentContext;
import stagcc.grammar.TextStubParser.EntryContext;
import stagcc.linker.common.Scripts;
import stagcc.object.DamagedFileException;
import stagcc.object.macho.MachO;
import stagcc.target.Target;

/**
 * Reads a {@code .tbd} file. Its first document is the library; the others are libraries that it
 * may pass on.
 */
final class TextStubs {
  private static final int FIRST_VERSION = 1 << 16;

  private final Target.Cpu cpu;
  private final Map<String, Integer> exports = new HashMap<>();
  private final List<String> reexported = new ArrayList<>();
  private String installName = "";
  private int version = FIRST_VERSION;
  private int compatibility = FIRST_VERSION;
  private boolean supported;

  private TextStubs(Target.Cpu cpu) {
    this.cpu = cpu;
  }

  /** Throws {@link DamagedFileException}. */
  static MachOInput.Dylib read(String text, Target.Cpu cpu) {
    DamagedFileException.require(
        text.stripLeading().startsWith("---"),
        text.contains("tapi_tbd_version")
            ? "text stubs in JSON are not supported"
            : "file format not recognized");
    TextStubLexer lexer = new TextStubLexer(CharStreams.fromString(text));
    lexer.removeErrorListeners();
    List<TextStubs> libraries = new ArrayList<>();
    for (DocumentContext document :
        Scripts.parse(
                new TextStubParser(new CommonTokenStream(lexer)), TextStubParser::file, "text stub")
            .document()) {
      libraries.add(new TextStubs(cpu));
      libraries.getLast().read(document);
    }
    TextStubs main = libraries.removeFirst();
    DamagedFileException.require(!main.installName.isEmpty(), "it has no install name");
    for (int i = 0; i < main.reexported.size(); i++) {
      String name = main.reexported.get(i);
      Optional<TextStubs> inlined =
          libraries.stream().filter(library -> library.installName.equals(name)).findFirst();
      if (inlined.isPresent()) {
        main.exports.putAll(inlined.get().exports);
        main.reexported.remove(i--);
        main.reexported.addAll(inlined.get().reexported);
        libraries.remove(inlined.get());
      }
    }
    return new MachOInput.Dylib(
        main.supported ? MachO.cpuType(cpu) : 0,
        main.installName,
        main.version,
        main.compatibility,
        main.exports,
        main.reexported);
  }

  private void read(DocumentContext document) {
    boolean applies = false;
    boolean imports = false;
    for (EntryContext entry : document.entry()) {
      String key = entry.KEY().getText().strip();
      List<String> values = entry.values.stream().map(TextStubs::unquoted).toList();
      imports = key.equals("undefineds:") || (imports && !key.endsWith("exports:"));
      List<String> ours = applies && !imports ? values : List.of();
      switch (key) {
        case "targets:", "archs:" -> {
          applies = values.stream().anyMatch(this::isOurs);
          supported |= applies;
        }
        case "install-name:" -> installName = String.join(" ", values);
        case "current-version:" -> version = version(values);
        case "compatibility-version:" -> compatibility = version(values);
        case "libraries:", "re-exports:" -> reexported.addAll(ours);
        case "symbols:" -> ours.forEach(name -> exports.put(name, 0));
        case "weak-symbols:", "weak-def-symbols:" ->
            ours.forEach(name -> exports.put(name, EXPORT_SYMBOL_FLAGS_WEAK_DEFINITION));
        case "thread-local-symbols:" ->
            ours.forEach(name -> exports.put(name, EXPORT_SYMBOL_FLAGS_KIND_THREAD_LOCAL));
        case "objc-classes:" ->
            ours.forEach(
                name ->
                    exports.putAll(
                        Map.of("_OBJC_CLASS_$_" + name, 0, "_OBJC_METACLASS_$_" + name, 0)));
        default -> {}
      }
    }
  }

  /** Apple's newer stubs list only arm64e, whose libraries arm64 programs use too. */
  private boolean isOurs(String target) {
    String architecture =
        target.endsWith("-macos") ? target.substring(0, target.indexOf('-')) : target;
    return cpu == Target.Cpu.X86_64
        ? architecture.equals("x86_64")
        : architecture.equals("arm64") || architecture.equals("arm64e");
  }

  private static int version(List<String> values) {
    return MachOOptions.version(String.join(" ", values))
        .orElseThrow(() -> new DamagedFileException("a version in it is malformed"));
  }

  private static String unquoted(Token token) {
    String text = token.getText();
    return text.startsWith("'") || text.startsWith("\"")
        ? text.substring(1, text.length() - 1)
        : text;
  }
}
