package stagcc.driver;

import java.nio.file.InvalidPathException;
import java.util.concurrent.CompletableFuture;
import stagcc.assembler.AssemblerTool;
import stagcc.host.Invocation;
import stagcc.host.Workers;
import stagcc.linker.Linker;
import stagcc.linker.tools.ArchiveTool;
import stagcc.linker.tools.NameTool;
import stagcc.source.CompilationStopped;
import stagcc.source.InternalCompilerError;

/** The programs of the toolchain. */
public enum Tool {
  STAGCC("stagcc"),
  AS("stag-as"),
  LD("stag-ld"),
  AR("stag-ar"),
  RANLIB("stag-ranlib"),
  NM("stag-nm");

  /** The exit status of a fault of ours, as in gcc. */
  public static final int INTERNAL_ERROR = 4;

  private final String command;

  Tool(String command) {
    this.command = command;
  }

  /**
   * The tool that a link of this name stands for: {@code ld} and {@code stag-ld} are the linker.
   */
  public static Tool named(String name) {
    for (Tool tool : values()) {
      if (tool != STAGCC
          && ("-" + name).endsWith(tool.command.substring(tool.command.indexOf('-')))) {
        return tool;
      }
    }
    return STAGCC;
  }

  public String command() {
    return command;
  }

  /** Runs the tool from any thread, and returns its exit status. */
  public int runOnDeepStack(Invocation invocation) {
    return CompletableFuture.supplyAsync(
            () -> {
              try {
                return run(invocation);
              } catch (OutOfMemoryError e) {
                invocation.err().println(command + ": error: out of memory");
                return 1;
              }
            },
            Workers.pool())
        .join();
  }

  /** Runs the tool on one of {@link Workers#pool}'s threads. Only a failure of the JVM escapes. */
  public int run(Invocation invocation) {
    try {
      int status =
          switch (this) {
            case STAGCC -> Driver.run(invocation);
            case AS -> AssemblerTool.run(invocation);
            case LD -> Linker.run(invocation);
            case AR -> ArchiveTool.run(invocation);
            case RANLIB -> ArchiveTool.runRanlib(invocation);
            case NM -> NameTool.run(invocation);
          };
      if (invocation.out().checkError()) {
        invocation.err().println(command + ": error: cannot write the output");
        return 1;
      }
      return status;
    } catch (CompilationStopped e) {
      return 1;
    } catch (InvalidPathException e) {
      invocation.err().println(command + ": error: " + e.getMessage());
      return 1;
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      invocation
          .err()
          .println(
              command
                  + ": internal compiler error: "
                  + (e instanceof InternalCompilerError ? e.getMessage() : e));
      if (invocation.environment().containsKey("STAGCC_TRACE")) {
        e.printStackTrace(invocation.err());
      }
      return INTERNAL_ERROR;
    }
  }
}
