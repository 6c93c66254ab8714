package stagcc.linker.elf;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import stagcc.assembler.AssemblerTool;
import stagcc.assembler.Toolbox;
import stagcc.linker.Linker;
import stagcc.target.Target;
import stagcc.testing.Tools;

/**
 * A directory in which gcc compiles, and our linker runs the command line that gcc would give to
 * ld.
 */
record Workshop(Path directory, Target target) {
  /** Compiles or assembles a text with gcc, into an object of the same stem. */
  void compile(String name, String options, String text) {
    Toolbox.write(directory.resolve(name), text + "\n");
    outside("gcc", "-w -c " + options + " " + name);
  }

  /** As {@link #compile}, but our assembler makes the object from gcc's text. */
  void compileThroughText(String name, String options, String text) {
    String stem = name.substring(0, name.indexOf('.'));
    compile(name, options + " -S", text);
    Toolbox.run(
            AssemblerTool::run,
            directory,
            "--target " + target.triple() + " " + stem + ".s -o " + stem + ".o")
        .succeeded();
  }

  String outside(String tool, String arguments) {
    return Toolbox.outside(directory, Toolbox.gnu(target, tool) + " " + arguments);
  }

  Tools.Result tryLink(String driver, String arguments) {
    String plan =
        Tools.run(
                directory,
                Map.of(),
                Toolbox.words(Toolbox.gnu(target, driver) + " -### " + arguments))
            .err();
    List<String> words =
        Toolbox.words(
            plan.lines()
                .filter(line -> line.contains("collect2"))
                .findFirst()
                .orElseThrow()
                .replace("\"", ""));
    return Toolbox.run(Linker::run, directory, words.subList(1, words.size()));
  }

  Tools.Result tryLink(String arguments) {
    return tryLink("gcc", arguments);
  }

  String link(String arguments) {
    Tools.Result result = tryLink(arguments);
    assertThat(result.err()).isEmpty();
    return result.succeeded();
  }

  /** Links a program, and returns what it prints. */
  String run(String arguments) {
    link(arguments + " -Wl,-rpath," + directory);
    return execute();
  }

  String execute() {
    return Toolbox.outside(directory, Toolbox.runner(target) + "./a.out");
  }
}
