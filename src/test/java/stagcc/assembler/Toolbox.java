package stagcc.assembler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import stagcc.host.Caller;
import stagcc.host.FileCache;
import stagcc.host.Invocation;
import stagcc.object.elf.ElfFile;
import stagcc.object.elf.SectionHeader;
import stagcc.target.Target;
import stagcc.testing.Tools;

/** Runs our binary tools in this process, as their commands would. */
public final class Toolbox {
  private static final FileCache CACHE = new FileCache();

  private Toolbox() {}

  public static Invocation invocation(
      Path directory,
      List<String> arguments,
      ByteArrayOutputStream out,
      ByteArrayOutputStream err) {
    return new Invocation(
        arguments,
        directory,
        Map.of(),
        InputStream.nullInputStream(),
        new PrintStream(out, true, UTF_8),
        new PrintStream(err, true, UTF_8),
        false,
        Caller.SELF,
        CACHE);
  }

  public static Tools.Result run(
      ToIntFunction<Invocation> tool, Path directory, List<String> arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = tool.applyAsInt(invocation(directory, arguments, out, err));
    return new Tools.Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs a tool on arguments that spaces separate. */
  public static Tools.Result run(ToIntFunction<Invocation> tool, Path directory, String arguments) {
    return run(tool, directory, words(arguments));
  }

  /** Runs an outside command whose words spaces separate, and returns what it printed. */
  public static String outside(Path directory, String command) {
    Tools.require(
        words(command).getFirst().startsWith("./")
            ? directory.resolve(words(command).getFirst()).toString()
            : words(command).getFirst());
    return Tools.run(directory, Map.of("LC_ALL", "C"), words(command)).succeeded();
  }

  public static List<String> words(String text) {
    return List.of(text.trim().split("\\s+", -1));
  }

  /** The name of one of the GNU tools for a Linux target. */
  public static String gnu(Target target, String tool) {
    return Tools.require(target.triple() + "-" + tool);
  }

  /** The command that runs a Linux program of a target here. */
  public static String runner(Target target) {
    return target == Target.host()
        ? ""
        : "qemu-" + target.triple().split("-", -1)[0] + " -L /usr/" + target.triple() + " ";
  }

  public static void write(Path file, String text) {
    write(file, text.getBytes(UTF_8));
  }

  public static void write(Path file, byte[] bytes) {
    try {
      Files.createDirectories(file.getParent());
      Files.write(file, bytes);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The content of a section of an ELF file. */
  public static byte[] section(Path file, String name) {
    ElfFile elf = ElfFile.read(read(file), 0);
    SectionHeader section =
        elf.sections().stream()
            .filter(header -> header.name().equals(name))
            .findFirst()
            .orElseThrow();
    return Arrays.copyOfRange(
        elf.bytes(), section.offset(), section.offset() + (int) section.size());
  }

  /** Assembles lines with our assembler and with GNU's, and says which of them differ. */
  public static List<String> differences(
      Path directory, Target target, List<String> lines, String gnuOptions) {
    int stride = 16;
    write(
        directory.resolve("rows.s"),
        lines.stream()
            .map(line -> line + "; .balign " + stride + ",0\n")
            .collect(Collectors.joining()));
    Tools.Result ours =
        run(AssemblerTool::run, directory, "--target " + target.triple() + " rows.s -o ours.o");
    Tools.Result theirs =
        Tools.run(
            directory,
            Map.of(),
            words(gnu(target, "as") + " " + gnuOptions + " rows.s -o theirs.o"));
    if (ours.status() != 0 || theirs.status() != 0) {
      return (ours.err() + theirs.err())
          .lines()
          .filter(line -> line.contains("rror"))
          .map(line -> line + " <" + lines.get(Integer.parseInt(line.split(":", -1)[1]) - 1) + ">")
          .limit(40)
          .toList();
    }
    byte[] mine = section(directory.resolve("ours.o"), ".text");
    byte[] reference = section(directory.resolve("theirs.o"), ".text");
    HexFormat hex = HexFormat.of();
    return IntStream.range(0, lines.size())
        .mapToObj(
            i ->
                List.of(
                    lines.get(i),
                    hex.formatHex(mine, i * stride, (i + 1) * stride),
                    hex.formatHex(reference, i * stride, (i + 1) * stride)))
        .filter(row -> !row.get(1).equals(row.get(2)))
        .map(row -> String.join(" ", row).replaceAll("(00){4,}\\b", ""))
        .limit(40)
        .toList();
  }
}
