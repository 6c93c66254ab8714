package stagcc.assembler.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static stagcc.source.SourceMap.NOWHERE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Rejection;
import stagcc.host.Failures;
import stagcc.host.Invocation;
import stagcc.source.SourceFile;
import stagcc.source.SourceText;

/**
 * Reads text into a unit, statement by statement: labels, conditionals, macros, then directives and
 * instructions.
 */
public final class TextReader {
  private static final int DEEPEST_NESTING = 256;

  /** Stops a macro that multiplies itself, long before memory runs out. */
  private static final long MOST_EXPANDED_CHARACTERS = 1L << 28;

  /** What an expansion counts for at least, so that empty ones are limited too. */
  private static final int EXPANSION_OVERHEAD = 16;

  private final Assembly assembly;
  private final Syntax syntax;
  private final Invocation invocation;
  private final TextOptions options;
  private final Operands operands;
  private final Conditionals conditionals;
  private final Directives directives;
  private final Map<String, Macro> macros = new HashMap<>();
  private final Vocabulary vocabulary = new Vocabulary();
  private @Nullable TextLines lines;
  private int depth;
  private int expansions;
  private long expandedCharacters;
  private int lastLocation;

  public TextReader(Assembly assembly, Syntax syntax, Invocation invocation, TextOptions options) {
    this.assembly = assembly;
    this.syntax = syntax;
    this.invocation = invocation;
    this.options = options;
    operands = new Operands(assembly);
    conditionals = new Conditionals(operands, assembly);
    directives = new Directives(assembly, operands, syntax, this::load, options.fatalWarnings());
    for (String statement : options.preamble()) {
      expand(asBytes(statement), NOWHERE);
    }
  }

  public void readFile(String name, byte[] bytes) {
    // A compiler's output brings debug information of its own.
    if (options.describeText()
        && !Pattern.compile("\\.file\\s+[0-9]").matcher(new String(bytes, ISO_8859_1)).find()) {
      lines = new TextLines(assembly, invocation.directory().toString());
    }
    readFile(name, bytes, NOWHERE);
  }

  public void readInline(String text, int location) {
    operands.setInline(true);
    read(new Splitter(text.getBytes(ISO_8859_1), assembly.target(), null, location));
  }

  /** Reports what was left open. */
  public void finish() {
    if (conditionals.depth() > 0) {
      assembly
          .diagnostics()
          .report(AssemblerMessage.UNBALANCED_DIRECTIVE, lastLocation, ".if", ".endif");
    }
    operands.finish(lastLocation);
    syntax.finish(assembly);
    if (lines != null) {
      lines.finish();
    }
  }

  private static String asBytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  private void readFile(String name, byte[] bytes, int includedAt) {
    SourceFile file =
        assembly.diagnostics().sources().addFile(name, new SourceText(bytes), includedAt, false);
    read(new Splitter(bytes, assembly.target(), file, NOWHERE));
  }

  private void expand(String text, int location) {
    expandedCharacters += text.length() + EXPANSION_OVERHEAD;
    if (expandedCharacters > MOST_EXPANDED_CHARACTERS) {
      throw assembly
          .diagnostics()
          .stop(AssemblerMessage.ASSEMBLY_TOO_LARGE, location, "macros expand to too much text");
    }
    read(new Splitter(text.getBytes(ISO_8859_1), assembly.target(), null, location));
  }

  private void read(Splitter splitter) {
    if (++depth > DEEPEST_NESTING) {
      throw assembly
          .diagnostics()
          .stop(
              AssemblerMessage.ASSEMBLY_TOO_LARGE,
              lastLocation,
              "macros or included files nest too deeply");
    }
    int openConditionals = conditionals.depth();
    while (splitter.advance()) {
      int location = splitter.location();
      lastLocation = location;
      try {
        Statement statement =
            takeLabels(splitter.statement(vocabulary), !conditionals.isSkipping());
        if (statement.word().equalsIgnoreCase(".exitm") && !conditionals.isSkipping()) {
          conditionals.unwindTo(openConditionals);
          break;
        }
        perform(statement, splitter);
      } catch (Rejection rejection) {
        rejection.report(assembly.diagnostics(), location);
      }
    }
    depth--;
  }

  private Statement takeLabels(Statement statement, boolean define) {
    while (statement.continuesWith(':') && !statement.word().isEmpty()) {
      if (define && Character.isDigit(statement.word().charAt(0))) {
        operands.defineNumericLabel(Literals.integer(statement.word()));
      } else if (define) {
        assembly.define(operands.symbol(statement.word()));
      }
      statement = Statement.of(statement.rest().substring(1).trim(), statement.location());
    }
    return statement;
  }

  private void perform(Statement statement, Splitter splitter) {
    String name = statement.name();
    boolean directive = !name.isEmpty() && name.charAt(0) == '.';
    if ((directive && conditionals.handle(name, statement)) || conditionals.isSkipping()) {
      return;
    }
    if (name.isEmpty()) {
      if (!statement.rest().isEmpty() && !statement.continuesWith('#')) {
        throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("an instruction, a directive or a label");
      }
      return;
    }
    Macro macro = macros.get(name);
    if (statement.continuesWith('=')) {
      directives.assign(
          statement.word(),
          statement.rest().substring(statement.rest().startsWith("==") ? 2 : 1).trim(),
          statement.location());
    } else if (macro != null) {
      expand(
          macro.expand(statement.rest(), expansions++, assembly.target().isApple()),
          statement.location());
    } else if (!directive) {
      if (lines != null) {
        lines.mark(statement.location());
      }
      syntax.instruction(statement, operands, assembly);
    } else if (!directives.perform(name, statement)
        && !syntax.directive(statement, operands, assembly)) {
      performOnText(name, statement, splitter);
    }
  }

  /** The directives that work on text rather than on the unit. */
  private void performOnText(String name, Statement statement, Splitter splitter) {
    int location = statement.location();
    Statement first = Statement.of(statement.rest(), location);
    String others = first.rest().startsWith(",") ? first.rest().substring(1).trim() : first.rest();
    switch (name) {
      case ".macro" -> {
        Macro macro =
            Macro.define(
                others, collect(splitter, name, Set.of(".macro"), Set.of(".endm", ".endmacro")));
        if (macros.putIfAbsent(first.name(), macro) != null) {
          throw AssemblerMessage.SYMBOL_ALREADY_DEFINED.reject(first.word());
        }
      }
      case ".purgem" -> macros.remove(first.name());
      case ".rept", ".rep" -> {
        String body = collectRepetition(splitter, name);
        for (long count = operands.constant(statement.rest());
            count > 0 && !assembly.diagnostics().hasErrors();
            count--) {
          expand(body, location);
        }
      }
      case ".irp", ".irpc" -> {
        String body = collectRepetition(splitter, name);
        List<String> values =
            name.equals(".irp")
                ? Macro.values(others)
                : Macro.unquote(others).chars().mapToObj(Character::toString).toList();
        for (String value : values.isEmpty() ? List.of("") : values) {
          expand(Macro.substitute(body, Map.of(first.word(), value), expansions), location);
        }
      }
      case ".include" -> {
        String file = Literals.name(statement.rest());
        readFile(file, load(file), location);
      }
      case ".end" -> splitter.abandon();
      case ".endm", ".endmacro" ->
          throw AssemblerMessage.UNBALANCED_DIRECTIVE.reject(name, ".macro");
      case ".endr" -> throw AssemblerMessage.UNBALANCED_DIRECTIVE.reject(name, ".rept");
      default -> throw AssemblerMessage.UNKNOWN_DIRECTIVE.reject(Literals.name(statement.word()));
    }
  }

  private String collectRepetition(Splitter splitter, String name) {
    return collect(splitter, name, Set.of(".rept", ".rep", ".irp", ".irpc"), Set.of(".endr"));
  }

  /** The statements up to the directive that closes this one. */
  private String collect(Splitter splitter, String name, Set<String> openers, Set<String> closers) {
    StringBuilder body = new StringBuilder();
    int nesting = 1;
    while (splitter.advance()) {
      String text = splitter.text();
      Statement statement = takeLabels(Statement.of(text, NOWHERE), false);
      nesting +=
          openers.contains(statement.name()) ? 1 : closers.contains(statement.name()) ? -1 : 0;
      if (nesting == 0) {
        return body.append(text, 0, text.lastIndexOf(statement.word())).toString();
      }
      body.append(text).append('\n');
    }
    throw AssemblerMessage.UNBALANCED_DIRECTIVE.reject(name, Collections.min(closers));
  }

  private byte[] load(String name) {
    try {
      for (String directory : options.includeDirectories()) {
        Path candidate = invocation.resolve(directory).resolve(name);
        if (!Files.exists(invocation.resolve(name)) && Files.exists(candidate)) {
          return Files.readAllBytes(candidate);
        }
      }
      return invocation.read(name);
    } catch (IOException failure) {
      throw AssemblerMessage.ASSEMBLY_CANNOT_READ.reject(name, Failures.reason(failure));
    } catch (InvalidPathException failure) {
      throw AssemblerMessage.ASSEMBLY_CANNOT_READ.reject(name, failure.getReason());
    }
  }
}
