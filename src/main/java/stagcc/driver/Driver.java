package stagcc.driver;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.assembler.AssemblerTool;
import stagcc.driver.options.Input;
import stagcc.driver.options.Request;
import stagcc.driver.options.Request.Goal;
import stagcc.driver.options.UsageError;
import stagcc.driver.options.UsageMessage;
import stagcc.host.Failures;
import stagcc.host.Invocation;
import stagcc.host.Workers;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;

/** The {@code stagcc} command: takes each input as far as was asked, and links what results. */
public final class Driver {
  private final Job job;
  private final Request request;
  private final Invocation invocation;
  private final Goal goal;

  private Driver(Request request, Invocation invocation) {
    this.request = request;
    this.invocation = invocation;
    Workers workers = new Workers(request.threads(invocation.caller()), invocation.caller());
    job =
        new Job(
            request, request.settings(), new SystemFiles(request, invocation), workers, invocation);
    goal = request.goal();
  }

  static int run(Invocation invocation) {
    try {
      return new Driver(Request.read(invocation), invocation).run();
    } catch (UsageError error) {
      error.reportTo(new Diagnostics(Tool.STAGCC.command(), new SourceMap(), invocation.err()));
      return 1;
    }
  }

  private int run() {
    if (!request.queries.isEmpty()) {
      invocation
          .out()
          .println(Queries.answer(request.queries.getFirst(), request, job.system(), invocation));
      return 0;
    }
    List<Input> sources = request.inputs.stream().filter(Input::isSource).toList();
    if (request.isVerbose()) {
      announce(sources);
    }
    if (request.lab.isUsed() && new Laboratory(job).runInstead(sources)) {
      return 0;
    }
    boolean answered = request.views.answerAtOnce(job.settings(), invocation);
    if (request.inputs.isEmpty()) {
      if (answered || request.isVerbose()) {
        return 0;
      }
      throw new UsageError(UsageMessage.NO_INPUT);
    }
    checkPlan(sources);
    if (!request.assemblerOptions.isEmpty() && goal.compareTo(Goal.ASSEMBLE) >= 0) {
      AssemblerTool.introduce(
          request.assemblerOptions, invocation, job.diagnostics(invocation.err()));
    }
    Map<Input, byte[]> objects = new IdentityHashMap<>();
    if (!request.isDryRun() && !compileAll(sources, objects)) {
      return 1;
    }
    return goal == Goal.LINK ? new Linking(job).run(objects) : 0;
  }

  private void announce(List<Input> sources) {
    invocation.err().println(Queries.banner(request.target()));
    if (!sources.isEmpty()) {
      invocation.err().println(Queries.searchPath(job.searchPath()));
    }
  }

  private void checkPlan(List<Input> sources) {
    String output = request.output();
    if (output != null && sources.size() > 1 && goal != Goal.LINK && goal != Goal.CHECK) {
      throw new UsageError(UsageMessage.ONE_OUTPUT_FOR_MANY);
    } else if (request.views.emitsLlvm() && goal != Goal.COMPILE) {
      throw new UsageError(UsageMessage.NEEDS_OPTION, "-emit-llvm", "-S");
    }
    Object named = job.identity(output);
    for (Input input : request.inputs) {
      Object destination =
          output != null || !input.isSource() ? named : job.identity(outputOf(input));
      if (input.kind() != Input.Kind.LINKER_WORD
          && destination != null
          && destination.equals(job.identity(input.name()))) {
        throw new UsageError(UsageMessage.OUTPUT_IS_INPUT, input.name());
      } else if (input.kind() == Input.Kind.LINKER_FILE && goal != Goal.LINK) {
        if (!invocation.resolve(input.name()).toFile().exists()) {
          throw new UsageError(UsageMessage.CANNOT_READ, input.name(), Failures.NO_SUCH_FILE);
        }
        job.diagnostics(invocation.err())
            .report(UsageMessage.UNUSED_INPUT, SourceMap.NOWHERE, input.name());
      }
    }
  }

  /** Files are compiled side by side, but their messages and outputs come in order. */
  private boolean compileAll(List<Input> sources, Map<Input, byte[]> objects) {
    boolean succeeded = true;
    for (Compilation.Result result :
        job.workers().map(sources, input -> new Compilation(job, input).run())) {
      invocation.err().writeBytes(result.messages());
      result.sideFiles().forEach(job::write);
      String output = outputOf(result.input());
      byte[] product = result.product();
      succeeded &= product != null;
      if (product == null) {
        job.removeStale(goal == Goal.LINK ? request.output() : output);
      } else if (goal == Goal.LINK) {
        objects.put(result.input(), product);
      } else if (output != null) {
        job.write(output, product);
      }
    }
    return succeeded;
  }

  private @Nullable String outputOf(Input input) {
    if (goal == Goal.LINK
        || goal == Goal.CHECK
        || request.dependencies.isOnlyOutput()
        || (goal != Goal.ASSEMBLE && input.kind() == Input.Kind.ASSEMBLY)) {
      return null;
    }
    if (goal == Goal.ASSEMBLE && input.kind() == Input.Kind.HEADER) {
      return Objects.requireNonNullElse(request.output(), input.name() + PrecompiledHeaders.SUFFIX);
    }
    String suffix = goal == Goal.ASSEMBLE ? ".o" : request.views.emitsLlvm() ? ".ll" : ".s";
    boolean isText =
        goal == Goal.PREPROCESS
            || (goal == Goal.COMPILE && input.kind() == Input.Kind.ASSEMBLY_WITH_CPP);
    return Objects.requireNonNullElse(request.output(), isText ? "-" : input.withSuffix(suffix));
  }
}
