package stagcc.linker;

import static stagcc.object.elf.Elf.EI_NIDENT;
import static stagcc.object.elf.Elf.EM_AARCH64;
import static stagcc.object.elf.Elf.FILE_HEADER_SIZE;
import static stagcc.object.macho.MachO.CPU_TYPE_ARM64;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.host.Invocation;
import stagcc.linker.common.Arguments;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkTimeOptimizer;
import stagcc.linker.elf.ElfLinker;
import stagcc.linker.macho.MachOLinker;
import stagcc.object.LittleEndian;
import stagcc.object.macho.MachOFile;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;
import stagcc.target.Target;

/** Links with the linker of a target's object format. */
public final class Linker {
  private Linker() {}

  /**
   * As the other {@code link}, using the machine code of objects that also carry a program for LTO.
   */
  public static void link(
      List<String> arguments,
      Map<String, byte[]> inMemory,
      Target target,
      Invocation invocation,
      Diagnostics diagnostics) {
    link(arguments, inMemory, target, invocation, diagnostics, null);
  }

  /**
   * Links and writes the output, or reports why not and throws {@link CompilationStopped}.
   *
   * @param arguments the command line of GNU ld, or of ld64 for Mach-O
   * @param inMemory the bytes of those inputs that are not files
   */
  public static void link(
      List<String> arguments,
      Map<String, byte[]> inMemory,
      Target target,
      Invocation invocation,
      Diagnostics diagnostics,
      @Nullable LinkTimeOptimizer optimizer) {
    LinkContext context = new LinkContext(target, invocation, diagnostics, inMemory, optimizer);
    switch (target.format()) {
      case ELF -> ElfLinker.link(new Arguments(arguments, context), context);
      case MACH_O -> MachOLinker.link(new Arguments(arguments, context), context);
    }
  }

  /** Runs {@code stag-ld}, and returns its exit status. */
  public static int run(Invocation invocation) {
    Diagnostics diagnostics = new Diagnostics("stag-ld", new SourceMap(), invocation.err());
    try {
      List<String> arguments =
          new Arguments(
                  invocation.arguments(),
                  new LinkContext(Target.host(), invocation, diagnostics, Map.of(), null))
              .remaining();
      link(arguments, Map.of(), guessTarget(arguments, invocation), invocation, diagnostics);
      return 0;
    } catch (CompilationStopped _) {
      return 1;
    }
  }

  /**
   * The target that {@code -m} or {@code -arch} names; else that of the first object; else the
   * host.
   */
  private static Target guessTarget(List<String> arguments, Invocation invocation) {
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      String joined =
          (word.equals("-m") || word.equals("-arch")) && i + 1 < arguments.size()
              ? word + arguments.get(i + 1)
              : word;
      switch (joined) {
        case "-melf_x86_64" -> {
          return Target.X86_64_LINUX;
        }
        case "-maarch64linux", "-maarch64elf" -> {
          return Target.AARCH64_LINUX;
        }
        case "-archx86_64" -> {
          return Target.X86_64_MACOS;
        }
        case "-archarm64" -> {
          return Target.ARM64_MACOS;
        }
        default -> {}
      }
    }
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i).endsWith(".o") && (i == 0 || !arguments.get(i - 1).equals("-o"))) {
        return targetOf(invocation.resolve(arguments.get(i)));
      }
    }
    return Target.host();
  }

  private static Target targetOf(Path object) {
    try (InputStream in = Files.newInputStream(object)) {
      byte[] header = Arrays.copyOf(in.readNBytes(FILE_HEADER_SIZE), FILE_HEADER_SIZE);
      if (MachOFile.isMachO(header)) {
        return LittleEndian.i32(header, Integer.BYTES) == CPU_TYPE_ARM64
            ? Target.ARM64_MACOS
            : Target.X86_64_MACOS;
      }
      return LittleEndian.u16(header, EI_NIDENT + Short.BYTES) == EM_AARCH64
          ? Target.AARCH64_LINUX
          : Target.X86_64_LINUX;
    } catch (IOException _) {
      return Target.host(); // The link itself will say what is wrong with the file.
    }
  }
}
