package stagcc.linker.macho;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import stagcc.assembler.Toolbox;
import stagcc.target.Target;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/** A large program of our compiler's, through all three linkers, under the loader. */
final class WholeProgramTest {
  @ParameterizedTest
  @EnumSource(names = {"X86_64_MACOS", "ARM64_MACOS"})
  void duktapeRunsAScript(Target target, @TempDir Path directory) {
    Toolbox.write(
        directory.resolve("js.c"),
        """
        #include "%s"
        int main(int argc, char **argv) {
          duk_context *context = duk_create_heap_default();
          duk_peval_string(context, argv[1]);
          printf("%%s\\n", duk_safe_to_string(context, -1));
        }\
        """
            .formatted(Tools.require("/usr/share/duktape/duktape.c")));
    String compile = String.join(" ", MacOs.options(target));
    Stagcc.run(directory, Toolbox.words(compile + " -w -O1 -g -c js.c")).succeeded();
    Stagcc.run(directory, Toolbox.words(compile + " js.o -o ours")).succeeded();
    Toolbox.outside(
        directory,
        MacOs.tool("ld") + MacOs.linkOptions(target) + "-fatal_warnings -dead_strip js.o -o apple");
    Toolbox.outside(
        directory,
        "ld64.lld-19" + MacOs.linkOptions(target) + "-fatal_warnings -dead_strip js.o -o lld");
    String script =
        "try { null.x } catch (e) { JSON.stringify([e.name, [3, 1, 2].sort(), Math.pow(2,"
            + " 0.5).toFixed(4), /b+/.exec('abbc')[0]]) }";
    for (String program : List.of("ours", "apple", "lld")) {
      assertThat(MacOs.run(target, directory.resolve(program), script).succeeded())
          .as(program)
          .isEqualTo("[\"TypeError\",[1,2,3],\"1.4142\",\"bb\"]\n");
    }
  }
}
