package stagcc.front.preprocess;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.PreprocessorLexer;
import stagcc.host.Invocation;
import stagcc.settings.Settings.PrefixMap;
import stagcc.source.SourceMap;

/** Computes {@code __LINE__}, {@code __has_include} and the other built-in macros. */
final class BuiltinMacros {
  private final FileStack files;
  private final MacroExpander expander;
  private final Embedding embedding;
  private final Features features;
  private final SourceMap sources;
  private final List<PrefixMap> prefixes;
  private final Invocation invocation;
  private final long startMillis = System.currentTimeMillis();
  private int counter;

  BuiltinMacros(
      FileStack files,
      MacroExpander expander,
      Embedding embedding,
      Features features,
      SourceMap sources,
      List<PrefixMap> prefixes,
      Invocation invocation) {
    this.files = files;
    this.expander = expander;
    this.embedding = embedding;
    this.features = features;
    this.sources = sources;
    this.prefixes = prefixes;
    this.invocation = invocation;
  }

  PpToken replace(BuiltinMacro macro, PpToken name) {
    int at = name.location;
    return switch (macro) {
      case FILE -> string(name, PrefixMap.apply(prefixes, sources.position(at).file()));
      case FILE_NAME -> string(name, sources.position(at).file().replaceFirst(".*/", ""));
      case BASE_FILE -> string(name, PrefixMap.apply(prefixes, files.bottom().header.name()));
      case LINE -> number(name, sources.position(at).line());
      case COUNTER -> number(name, counter++);
      case INCLUDE_LEVEL -> number(name, files.depth());
      case DATE -> time(name, "MMM ppd yyyy", startMillis);
      case TIME -> time(name, "HH:mm:ss", startMillis);
      case TIMESTAMP ->
          time(
              name,
              "EEE MMM ppd HH:mm:ss yyyy",
              invocation.resolve(files.top().header.name()).toFile().lastModified());
      case HAS_INCLUDE, HAS_INCLUDE_NEXT -> {
        HeaderOperand operand = HeaderOperand.read(operand(name), expander, at);
        yield truth(name, files.exists(operand.name(), macro == BuiltinMacro.HAS_INCLUDE_NEXT));
      }
      case HAS_EMBED -> {
        HeaderOperand operand = HeaderOperand.read(operand(name), expander, at);
        yield number(name, embedding.probe(operand.name(), operand.rest(), at));
      }
      case HAS_ATTRIBUTE -> {
        String attribute = word(name);
        yield attribute.contains(":")
            ? number(name, features.standardAttributeVersion(attribute))
            : truth(name, features.hasAttribute(attribute));
      }
      case HAS_C_ATTRIBUTE -> number(name, features.standardAttributeVersion(word(name)));
      case HAS_BUILTIN -> truth(name, features.hasBuiltin(word(name)));
      case HAS_FEATURE, HAS_EXTENSION -> {
        operand(name);
        yield truth(name, false);
      }
      case PRAGMA, POISONED -> name;
    };
  }

  /** The tokens between the parentheses that follow a name. */
  List<PpToken> operand(PpToken name) {
    List<PpToken> tokens = new ArrayList<>();
    if (expander.next().getType() == PreprocessorLexer.LeftParen) {
      int depth = 0;
      for (PpToken token = expander.nextUnexpanded();
          token.getType() != Token.EOF;
          token = expander.nextUnexpanded()) {
        if (token.getType() == PreprocessorLexer.RightParen && depth-- == 0) {
          return tokens;
        }
        depth += token.getType() == PreprocessorLexer.LeftParen ? 1 : 0;
        tokens.add(token);
      }
    }
    throw new BadDirective(
        PreprocessorMessage.MALFORMED_OPERAND, name.location, name, "an operand in parentheses");
  }

  private String word(PpToken name) {
    return Spellings.join(expander.expand(operand(name))).replace(" ", "");
  }

  private PpToken time(PpToken name, String pattern, long millis) {
    ZonedDateTime moment;
    String epoch = invocation.environment().get("SOURCE_DATE_EPOCH");
    if (epoch == null) {
      moment = Instant.ofEpochMilli(millis).atZone(zone(invocation.environment().get("TZ")));
    } else if (epoch.matches("[0-9]{1,11}")) {
      moment = Instant.ofEpochSecond(Long.parseLong(epoch)).atZone(ZoneOffset.UTC);
    } else {
      throw new BadDirective(
          PreprocessorMessage.MALFORMED_OPERAND,
          name.location,
          "SOURCE_DATE_EPOCH",
          "a number of seconds");
    }
    return string(name, DateTimeFormatter.ofPattern(pattern, Locale.US).format(moment));
  }

  private static ZoneId zone(@Nullable String name) {
    return name != null && ZoneId.getAvailableZoneIds().contains(name)
        ? ZoneId.of(name)
        : ZoneId.systemDefault();
  }

  private static PpToken truth(PpToken name, boolean value) {
    return number(name, value ? 1 : 0);
  }

  private static PpToken number(PpToken name, int value) {
    return token(name, PreprocessorLexer.Number, Integer.toString(value));
  }

  private static PpToken string(PpToken name, String value) {
    return token(name, PreprocessorLexer.StringLiteral, Spellings.quote(value));
  }

  private static PpToken token(PpToken name, int type, String text) {
    PpToken token = new PpToken(type, name.location, text, null);
    token.flags = name.flags;
    return token;
  }
}
