package stagcc.driver;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import stagcc.driver.options.Input;
import stagcc.driver.options.Request;
import stagcc.driver.options.UsageError;
import stagcc.driver.options.UsageMessage;
import stagcc.host.Failures;
import stagcc.host.Invocation;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.linker.Linker;
import stagcc.linker.common.LinkTimeOptimizer;
import stagcc.middle.lto.LinkTime;
import stagcc.settings.Flag;
import stagcc.source.Diagnostics;
import stagcc.target.Target;
import stagcc.views.View;

/** The last step of a run: links its objects with the other inputs, and perhaps runs the result. */
final class Linking {
  /** An object holds GIMPLE in a format that this release does not read. */
  private static final class OtherRelease extends RuntimeException {}

  private final Job job;
  private final Request request;
  private final Invocation invocation;

  Linking(Job job) {
    this.job = job;
    request = job.request();
    invocation = job.invocation();
  }

  /** Returns the exit status. {@code objects} has what each source file was compiled to. */
  int run(Map<Input, byte[]> objects) {
    Map<String, byte[]> inMemory = new HashMap<>();
    List<String> inputs = new ArrayList<>();
    for (Input input : request.inputs) {
      String name = input.name();
      if (input.kind() == Input.Kind.HEADER) {
        continue;
      } else if (input.isSource()) {
        name =
            input.displayName()
                + "(object"
                + (inMemory.isEmpty() ? "" : " " + (inMemory.size() + 1))
                + ")";
        inMemory.put(name, objects.getOrDefault(input, new byte[0]));
      }
      inputs.add(name);
    }
    String output =
        request.runs() ? temporaryProgram() : Objects.requireNonNullElse(request.output(), "a.out");
    List<String> command =
        LinkCommand.compose(request, job.settings(), job.system(), inputs, output);
    if (request.isVerbose()) {
      invocation
          .err()
          .println(
              " "
                  + Installation.home().resolve("bin/stag-ld")
                  + " "
                  + command.stream()
                      .filter(word -> !RuntimeLibrary.isName(word))
                      .map(word -> word.contains(" ") ? '"' + word + '"' : word)
                      .collect(Collectors.joining(" ")));
    }
    if (request.isDryRun()) {
      return 0;
    }
    for (String word : command) {
      if (RuntimeLibrary.isName(word)) {
        inMemory.put(word, RuntimeLibrary.archive(word, request.target(), invocation));
      }
    }
    Diagnostics diagnostics = job.diagnostics(invocation.err());
    try {
      if (!job.settings().has(Flag.LTO) || !linkWhole(command, inMemory, diagnostics)) {
        Linker.link(command, inMemory, request.target(), invocation, diagnostics);
      }
    } finally {
      job.removeStale(diagnostics.hasErrors() ? output : null);
    }
    return diagnostics.hasErrors() ? 1 : request.runs() ? runProgram(output) : 0;
  }

  /** Links with -flto; or says that it cannot, and that the objects' machine code must serve. */
  private boolean linkWhole(
      List<String> command, Map<String, byte[]> inMemory, Diagnostics diagnostics) {
    try {
      Linker.link(
          command,
          inMemory,
          request.target(),
          invocation,
          diagnostics,
          (units, visible) -> optimizeTogether(units, visible, diagnostics));
      return true;
    } catch (OtherRelease e) {
      return false;
    }
  }

  private byte[] optimizeTogether(
      List<LinkTimeOptimizer.Unit> units, Set<String> visible, Diagnostics diagnostics) {
    Target target = request.target();
    if (!units.stream().allMatch(unit -> LinkTime.canRead(unit.program(), target))) {
      throw new OtherRelease();
    }
    List<byte[]> stored = units.stream().map(LinkTimeOptimizer.Unit::program).toList();
    GimpleUnit whole =
        LinkTime.merge("<link time>", stored, visible, target, diagnostics.sources());
    Lowering lowering =
        new Lowering(whole, LinkTime.settings(job.settings(), stored), job, diagnostics, View.NONE);
    lowering.optimize();
    return lowering.object();
  }

  private String temporaryProgram() {
    if (request.target() != Target.host()) {
      throw new UsageError(UsageMessage.NEEDS_OPTION, "-run", "this machine as its target");
    }
    String directory = invocation.environment().getOrDefault("TMPDIR", "/tmp");
    return invocation
        .resolve(directory)
        .resolve("stagcc-run-" + Long.toHexString(new SplittableRandom().nextLong()))
        .toString();
  }

  private int runProgram(String program) {
    List<String> command = new ArrayList<>(List.of(program));
    command.addAll(request.programArguments);
    invocation.out().flush();
    try {
      return invocation
          .caller()
          .runAndDelete(command, invocation.directory(), invocation.environment());
    } catch (IOException e) {
      throw new UsageError(UsageMessage.CANNOT_READ, program, Failures.reason(e));
    }
  }
}
