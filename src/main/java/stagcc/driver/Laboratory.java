package stagcc.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import stagcc.driver.options.Input;
import stagcc.driver.options.LabChoices;
import stagcc.driver.options.Option;
import stagcc.driver.options.Request;
import stagcc.driver.options.UsageError;
import stagcc.driver.options.UsageMessage;
import stagcc.front.preprocess.PreprocessorObserver;
import stagcc.front.preprocess.Tokens;
import stagcc.host.FileCache;
import stagcc.lab.Coverage;
import stagcc.lab.Decisions;
import stagcc.lab.Dialect;
import stagcc.lab.Difference;
import stagcc.lab.Experiment;
import stagcc.lab.GrammarFile;
import stagcc.lab.Profile;
import stagcc.lab.Railroad;
import stagcc.lab.Session;
import stagcc.lab.Survey;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.views.View;

/** Carries out the options of the grammar laboratory. */
final class Laboratory {
  private static final List<String> FIXED_GRAMMARS =
      List.of("PreprocessorLexer.g4", "PreprocessorParser.g4");
  private static final List<String> COPIED =
      List.of(
          Dialect.PARSER,
          Dialect.KEYWORDS,
          "extensions/Unless.g4",
          "extensions/ForEach.g4",
          "extensions/Pipeline.g4",
          "extensions/Datatype.g4");

  private final Job job;
  private final LabChoices choices;

  Laboratory(Job job) {
    this.job = job;
    choices = job.request().lab;
  }

  /** Does what takes the place of compiling, if any such thing was asked for. */
  boolean runInstead(List<Input> sources) {
    Diagnostics diagnostics = job.diagnostics(job.invocation().err());
    String copy = choices.get(Option.GRAMMAR_INIT);
    if (copy != null) {
      writeCopy(copy);
    } else if (has(Option.GRAMMAR_HTML)) {
      job.write(
          Objects.requireNonNullElse(job.request().output(), "grammar.html"),
          Railroad.page(dialect(diagnostics)).getBytes(UTF_8));
    } else if (has(Option.GRAMMAR_PROFILE)) {
      survey(new Profile(dialect(diagnostics), stock(diagnostics)), sources);
    } else if (has(Option.GRAMMAR_COVERAGE)) {
      survey(new Coverage(dialect(diagnostics)), sources);
    } else if (has(Option.GRAMMAR_DIFF)) {
      survey(new Difference(dialect(diagnostics), stock(diagnostics)), sources);
    } else {
      return false;
    }
    return true;
  }

  /** The tokens for the front end; or null for a fragment, which goes no further than its tree. */
  @Nullable Tokens filter(Tokens tokens, View view, Diagnostics diagnostics) {
    Dialect dialect = dialect(diagnostics);
    IntPredicate shown =
        has(Option.GRAMMAR_AMBIGUITIES)
            ? _ -> true
            : has(Option.GRAMMAR)
                ? new Decisions(dialect).notIn(new Decisions(stock(diagnostics)))
                : _ -> false;
    Session session = new Session(dialect, tokens, shown, job.settings(), diagnostics);
    String rule = choices.get(Option.START_RULE);
    if (rule != null) {
      session.parseFragment(rule, view);
      return null;
    }
    return new Experiment(session, view, job.request().goal() != Request.Goal.CHECK);
  }

  private Dialect dialect(Diagnostics diagnostics) {
    List<GrammarFile> extensions = choices.extensions().stream().map(this::extension).toList();
    String directory = choices.get(Option.GRAMMAR);
    FileCache cache = job.invocation().cache();
    if (directory == null) {
      return has(Option.GRAMMAR_AMBIGUITIES)
          ? Dialect.edited(
              GrammarFile.stock(Dialect.PARSER),
              GrammarFile.stock(Dialect.KEYWORDS),
              extensions,
              cache,
              diagnostics)
          : Dialect.extended(extensions, cache, diagnostics);
    }
    for (String fixed : FIXED_GRAMMARS) {
      if (!readOrStock(directory, fixed).text().equals(GrammarFile.stock(fixed).text())) {
        throw new UsageError(
            UsageMessage.OTHER_LANGUAGE, directory + "/" + fixed, "an edited preprocessor");
      }
    }
    return Dialect.edited(
        read(directory + "/" + Dialect.PARSER),
        readOrStock(directory, Dialect.KEYWORDS),
        extensions,
        cache,
        diagnostics);
  }

  private Dialect stock(Diagnostics diagnostics) {
    return Dialect.extended(List.of(), job.invocation().cache(), diagnostics);
  }

  /** A file; or, if there is none of that name, one of the extensions that we ship. */
  private GrammarFile extension(String name) {
    String shipped = "extensions/" + name.replaceFirst("^(grammar/)?extensions/", "");
    return !exists(name) && COPIED.contains(shipped) ? GrammarFile.stock(shipped) : read(name);
  }

  private GrammarFile readOrStock(String directory, String name) {
    return exists(directory + "/" + name) ? read(directory + "/" + name) : GrammarFile.stock(name);
  }

  private GrammarFile read(String name) {
    return GrammarFile.of(name, job.read(name));
  }

  private void writeCopy(String directory) {
    COPIED.stream()
        .map(name -> directory + "/" + name)
        .filter(this::exists)
        .findFirst()
        .ifPresent(
            name -> {
              throw new UsageError(UsageMessage.CANNOT_WRITE, name, "File exists");
            });
    job.invocation().resolve(directory).resolve("extensions").toFile().mkdirs();
    COPIED.forEach(
        name -> job.write(directory + "/" + name, GrammarFile.stock(name).text().getBytes(UTF_8)));
  }

  /** Syntax errors are what some surveys look for, so only those that end a file are shown. */
  private void survey(Survey survey, List<Input> sources) {
    if (sources.isEmpty()) {
      throw new UsageError(UsageMessage.NO_INPUT);
    }
    for (Input input : sources) {
      byte[] source = job.read(input.name());
      ByteArrayOutputStream messages = new ByteArrayOutputStream();
      try {
        survey.add(
            dialect -> {
              messages.reset();
              Diagnostics quiet = job.diagnostics(new PrintStream(messages, true, UTF_8));
              return new Session(
                  dialect,
                  job.preprocess(input, source, quiet, PreprocessorObserver.NONE),
                  _ -> false,
                  job.settings(),
                  quiet);
            });
      } catch (CompilationStopped stopped) {
        job.invocation().err().writeBytes(messages.toByteArray());
        throw stopped;
      }
    }
    job.invocation().out().print(survey.report());
  }

  private boolean exists(String name) {
    return job.invocation().resolve(name).toFile().exists();
  }

  private boolean has(Option option) {
    return choices.get(option) != null;
  }
}
