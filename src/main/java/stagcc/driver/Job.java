package stagcc.driver;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.assembler.AssemblerTool;
import stagcc.assembler.text.TextOptions;
import stagcc.driver.options.Input;
import stagcc.driver.options.Option;
import stagcc.driver.options.Request;
import stagcc.driver.options.UsageError;
import stagcc.driver.options.UsageMessage;
import stagcc.front.FrontEnd;
import stagcc.front.preprocess.Preprocessor;
import stagcc.front.preprocess.PreprocessorObserver;
import stagcc.front.preprocess.PreprocessorOptions;
import stagcc.host.Caller;
import stagcc.host.Failures;
import stagcc.host.Invocation;
import stagcc.host.Workers;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;

/** What all the steps of one run share. */
record Job(
    Request request,
    Settings settings,
    SystemFiles system,
    Workers workers,
    Invocation invocation) {
  Diagnostics diagnostics(PrintStream err) {
    return new Diagnostics(Tool.STAGCC.command(), new SourceMap(), err, request.messages.options());
  }

  List<PreprocessorOptions.Directory> searchPath() {
    if (settings.has(Flag.HOSTED) && !request.preprocessor.has(Option.NO_STANDARD_INCLUDES)) {
      system.requireHeaders();
    }
    return request.preprocessor.searchPath(system.headerDirectories(), invocation);
  }

  Preprocessor preprocess(
      Input input, byte[] source, Diagnostics diagnostics, PreprocessorObserver observer) {
    List<PreprocessorOptions.Directory> path = searchPath();
    PreprocessorOptions options =
        request.preprocessor.options(
            input, path, request, header -> PrecompiledHeaders.choose(header, path, invocation));
    return new Preprocessor(
            options, settings, FrontEnd.features(settings), invocation, diagnostics, observer)
        .begin(input.displayName(), source);
  }

  /** What the assembler needs for text: that of a file, or of inline assembly. */
  TextOptions textOptions(boolean withLineTable, Diagnostics diagnostics) {
    List<String> options = new ArrayList<>(request.assemblerOptions);
    request
        .preprocessor
        .all(Option.INCLUDE_DIRECTORY)
        .forEach(directory -> Collections.addAll(options, "-I", directory));
    if (withLineTable) {
      options.add("-g");
    }
    return AssemblerTool.textOptions(options, settings.target(), diagnostics);
  }

  byte[] read(String name) {
    try {
      return invocation.read(name);
    } catch (IOException e) {
      throw new UsageError(UsageMessage.CANNOT_READ, name, Failures.reason(e));
    }
  }

  void write(String name, byte[] content) {
    try {
      invocation.write(name, content, false);
    } catch (IOException e) {
      throw new UsageError(UsageMessage.CANNOT_WRITE, name, Failures.reason(e));
    }
  }

  /** After a failure, an older output must not pass for the new one. */
  void removeStale(@Nullable String name) {
    if (name != null && identity(name) != null) {
      invocation.resolve(name).toFile().delete();
    }
  }

  /** What tells a plain file from all others, under any of its names; null if there is none. */
  @Nullable Object identity(@Nullable String name) {
    try {
      if (name == null || name.equals("-") || Caller.isSpecial(invocation.resolve(name))) {
        return null;
      }
      BasicFileAttributes file =
          Files.readAttributes(invocation.resolve(name), BasicFileAttributes.class);
      return file.isRegularFile() ? file.fileKey() : null;
    } catch (IOException e) {
      return null;
    }
  }
}
