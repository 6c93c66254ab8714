package stagcc.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.assembler.Assembler;
import stagcc.driver.options.DependencyChoices;
import stagcc.driver.options.Input;
import stagcc.driver.options.Option;
import stagcc.driver.options.PreprocessorChoices;
import stagcc.driver.options.Request;
import stagcc.driver.options.Request.Goal;
import stagcc.driver.options.UsageError;
import stagcc.front.FrontEnd;
import stagcc.front.preprocess.PreprocessedText;
import stagcc.front.preprocess.Preprocessor;
import stagcc.front.preprocess.PreprocessorObserver;
import stagcc.front.preprocess.ReadAhead;
import stagcc.front.preprocess.Tokens;
import stagcc.grammar.CParser;
import stagcc.ir.generic.TranslationUnit;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.text.GimpleReader;
import stagcc.middle.gimplify.Gimplifier;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.source.InternalCompilerError;
import stagcc.views.View;
import stagcc.views.llvm.LlvmPrinter;

/** Takes one source file through the stages. */
final class Compilation {
  /**
   * What became of an input.
   *
   * @param product its text or its object; null if it has errors
   * @param sideFiles dependency rules, dumps and saved temporaries, by name
   */
  record Result(
      Input input, byte @Nullable [] product, Map<String, byte[]> sideFiles, byte[] messages) {}

  private static final byte[] NOTHING = {};

  /** From this many bytes on, it pays to preprocess on a second thread. */
  private static final int LARGE_SOURCE = 100_000;

  private final Job job;
  private final Request request;
  private Settings settings;
  private final Input input;
  private final Goal goal;
  private final ByteArrayOutputStream messages = new ByteArrayOutputStream();
  private final Map<String, byte[]> sideFiles = new LinkedHashMap<>();
  private final Diagnostics diagnostics;
  private final View view;

  Compilation(Job job, Input input) {
    this.job = job;
    this.input = input;
    request = job.request();
    settings = job.settings();
    goal = request.goal();
    diagnostics = job.diagnostics(new PrintStream(messages, true, UTF_8));
    view = request.views.view(diagnostics.sources(), settings, input, request.output());
  }

  Result run() {
    byte[] product = null;
    try {
      product = translate(job.read(input.name()));
      stopOnErrors(diagnostics);
    } catch (UsageError error) {
      error.reportTo(diagnostics);
    } catch (CompilationStopped e) {
      product = null;
    } catch (InternalCompilerError fault) {
      view.write(this::addText); // The dumps so far show what the pass was given.
      sideFiles.forEach(job::write);
      throw fault;
    }
    view.write(this::addText);
    diagnostics.finish();
    return new Result(input, product, sideFiles, messages.toByteArray());
  }

  private byte[] translate(byte[] source) {
    return switch (input.kind()) {
      case C, HEADER, PREPROCESSED_C ->
          goal == Goal.PREPROCESS ? preprocess(source) : compileC(source);
      case GIMPLE ->
          compile(GimpleReader.read(input.displayName(), source, settings.target(), diagnostics));
      case ASSEMBLY_WITH_CPP -> assemble(preprocess(source));
      case ASSEMBLY -> assemble(source);
      case LINKER_FILE, LINKER_WORD -> throw new IllegalArgumentException(input + " is no source");
    };
  }

  private byte[] preprocess(byte[] source) {
    PreprocessorChoices choices = request.preprocessor;
    boolean listsMacros = choices.has(Option.LIST_MACROS);
    boolean assembly = input.kind() == Input.Kind.ASSEMBLY_WITH_CPP;
    PreprocessedText text =
        new PreprocessedText(
            diagnostics.sources(),
            !choices.has(Option.NO_LINE_MARKERS),
            choices.has(Option.KEEP_DEFINITIONS),
            assembly);
    boolean wantsText = !listsMacros && !request.dependencies.isOnlyOutput();
    Preprocessor preprocessor =
        job.preprocess(
            input,
            source,
            diagnostics,
            view.preprocessing().and(wantsText ? text : PreprocessorObserver.NONE));
    byte[] output = wantsText ? text.write(view.tokens(preprocessor)) : NOTHING;
    preprocessor.skipToEnd();
    addDependencies(preprocessor);
    return listsMacros
        ? (String.join("\n", preprocessor.definitions()) + "\n").getBytes(ISO_8859_1)
        : output;
  }

  private byte[] compileC(byte[] source) {
    if (request.savesTemporaries() && input.kind() == Input.Kind.C) {
      savePreprocessed(source);
    }
    Preprocessor preprocessor = job.preprocess(input, source, diagnostics, view.preprocessing());
    TranslationUnit tree = analyze(preprocessor, source.length);
    if (tree == null) {
      return NOTHING;
    }
    addDependencies(preprocessor);
    view.generic(tree);
    settings = tree.adjust(settings);
    if (input.kind() == Input.Kind.HEADER && goal.compareTo(Goal.ASSEMBLE) >= 0) {
      return PrecompiledHeaders.of(input.name(), job.invocation());
    }
    return goal == Goal.CHECK
        ? NOTHING
        : compile(Gimplifier.lower(input.displayName(), tree, settings, diagnostics));
  }

  /** Null if the laboratory parses only a fragment. */
  private @Nullable TranslationUnit analyze(Preprocessor preprocessor, int size) {
    if (request.lab.isUsed()) {
      Tokens plainC = new Laboratory(job).filter(view.tokens(preprocessor), view, diagnostics);
      return plainC == null
          ? null
          : FrontEnd.analyze(view.rewritten(plainC), settings, diagnostics);
    } else if (view == View.NONE && size > LARGE_SOURCE && job.workers().threads() > 1) {
      try (ReadAhead tokens = new ReadAhead(preprocessor)) {
        return FrontEnd.analyze(tokens, settings, diagnostics);
      }
    }
    if (view == View.NONE) {
      return FrontEnd.analyze(preprocessor, settings, diagnostics);
    }
    Tokens tokens = view.rewritten(view.tokens(preprocessor));
    return FrontEnd.analyze(
        tokens, settings, diagnostics, tree -> view.parsed(tree, CParser.ruleNames));
  }

  private byte[] compile(GimpleUnit unit) {
    stopOnErrors(diagnostics);
    settings = settings.with(settings.level(), settings.flags(), unit.fixedRegisters());
    Lowering lowering = new Lowering(unit, settings, job, diagnostics, view);
    if (settings.has(Flag.LTO)) {
      lowering.keepForLinkTime();
    }
    lowering.optimize();
    if (goal.compareTo(Goal.COMPILE) < 0) {
      return NOTHING;
    } else if (request.views.emitsLlvm()) {
      return LlvmPrinter.print(unit, diagnostics).getBytes(UTF_8);
    }
    boolean plainAssembler = request.assemblerOptions.stream().allMatch("--noexecstack"::equals);
    boolean needsText = goal == Goal.COMPILE || request.savesTemporaries() || !plainAssembler;
    return needsText ? assemble(saved(".s", lowering.text())) : lowering.object();
  }

  private byte[] saved(String suffix, byte[] content) {
    if (request.savesTemporaries() && !input.name().endsWith(suffix)) {
      sideFiles.put(input.withSuffix(suffix), content);
    }
    return content;
  }

  private byte[] assemble(byte[] text) {
    stopOnErrors(diagnostics);
    if (goal.compareTo(Goal.ASSEMBLE) < 0) {
      return text;
    }

    boolean isHandWritten =
        input.kind() == Input.Kind.ASSEMBLY || input.kind() == Input.Kind.ASSEMBLY_WITH_CPP;
    Assembler assembler = new Assembler(settings.target(), diagnostics, job.invocation());
    return saved(
        ".o",
        assembler.assemble(
            input.displayName(),
            text,
            job.textOptions(isHandWritten && settings.has(Flag.DEBUG_INFO), diagnostics)));
  }

  /** This is a run of its own, whose messages the real one repeats. */
  private void savePreprocessed(byte[] source) {
    Diagnostics silent = job.diagnostics(new PrintStream(OutputStream.nullOutputStream()));
    PreprocessedText text = new PreprocessedText(silent.sources(), true, false, false);
    try {
      sideFiles.put(
          input.withSuffix(".i"), text.write(job.preprocess(input, source, silent, text)));
    } catch (CompilationStopped e) {
      sideFiles.remove(input.withSuffix(".i"));
    }
  }

  private void addDependencies(Preprocessor preprocessor) {
    stopOnErrors(diagnostics);
    DependencyChoices choices = request.dependencies;
    if (choices.isWanted()) {
      String object = goal == Goal.PREPROCESS ? null : request.output();
      addText(
          choices.file(input, request.output()),
          choices.rule(input, object, preprocessor.dependencies()));
    }
  }

  private void addText(String file, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    if (file.equals(View.STANDARD_ERROR)) {
      messages.writeBytes(bytes);
    } else {
      sideFiles.merge(
          file,
          bytes,
          (first, second) ->
              ByteBuffer.allocate(first.length + second.length).put(first).put(second).array());
    }
  }

  static void stopOnErrors(Diagnostics diagnostics) {
    if (diagnostics.hasErrors()) {
      throw new CompilationStopped();
    }
  }
}
