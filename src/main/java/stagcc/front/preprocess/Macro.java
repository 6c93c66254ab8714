package stagcc.front.preprocess;

import java.util.List;

/** What a name means to the preprocessor. */
sealed interface Macro permits Macro.Defined, BuiltinMacro {

  /** A macro from a {@code #define}. */
  final class Defined implements Macro {
    final Name name;
    final int location;
    final Definition definition;
    final Inclusion source;

    /** Whether its replacement is being rescanned, during which its name is not replaced. */
    boolean active;

    Defined(Name name, int location, Definition definition, Inclusion source) {
      this.name = name;
      this.location = location;
      this.definition = definition;
      this.source = source;
    }

    /** The line that defines it. Two definitions are the same if these are (C23 6.10.5). */
    String spelling() {
      StringBuilder line = new StringBuilder("#define ").append(name.text());
      if (definition.functionLike()) {
        List<String> parameters = definition.parameters();
        String list = String.join(",", parameters) + (definition.variadic() ? "..." : "");
        line.append('(').append(list.replace("__VA_ARGS__...", "...")).append(')');
      }
      List<PpToken> body = source.tokens(definition.bodyStart(), definition.bodyEnd());
      return Spellings.encode(line.toString()) + ' ' + Spellings.join(body);
    }
  }
}
