package stagcc.linker.elf;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import stagcc.linker.common.LinkContext;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.linker.elf.input.Input;
import stagcc.linker.elf.input.LoadedFile;
import stagcc.linker.elf.input.RawData;
import stagcc.linker.elf.input.SharedLibrary;
import stagcc.object.elf.Elf;
import stagcc.target.Target;

/** Finds the files that a link names, and reads each of them once. */
final class InputFiles {
  private static final int FILES_WORTH_THREADS = 8;

  private final ElfOptions options;
  private final LinkContext context;
  private final Map<String, LoadedFile> loaded = new ConcurrentHashMap<>();

  InputFiles(ElfOptions options, LinkContext context) {
    this.options = options;
    this.context = context;
  }

  void readAhead() {
    List<String> names = new ArrayList<>();
    for (Input input : options.inputs) {
      if (!input.searched() && !input.raw() && context.exists(input.name())) {
        names.add(input.name());
      }
    }
    LinkContext.workers(names.size() > FILES_WORTH_THREADS ? Long.MAX_VALUE : 0)
        .forEach(names, this::load);
  }

  LoadedFile load(String name) {
    LoadedFile file = loaded.get(name);
    if (file == null) {
      file = context.load(name, LoadedFile.class, LoadedFile::read);
      loaded.put(name, file);
    }
    return file;
  }

  LoadedFile loadRaw(String name) {
    return new LoadedFile.Relocatable(
        RawData.wrap(name, context.guard(name, () -> context.invocation().read(name)), machine()));
  }

  @Nullable String search(Input input) {
    String name = input.name();
    boolean staticOnly = input.mode().staticOnly() || options.product == ElfOptions.Product.OBJECT;
    return search(
        name.startsWith(":")
            ? List.of(name.substring(1))
            : staticOnly
                ? List.of("lib" + name + ".a")
                : List.of("lib" + name + ".so", "lib" + name + ".a"));
  }

  private @Nullable String search(List<String> candidates) {
    List<String> directories = new ArrayList<>(options.libraryDirectories);
    if (!options.has(Switch.NO_DEFAULT_DIRECTORIES)) {
      String triple = context.target().triple();
      directories.addAll(
          List.of(
              "=/usr/local/lib/" + triple,
              "=/lib/" + triple,
              "=/usr/lib/" + triple,
              "=/usr/" + triple + "/lib"));
      if (context.target() == Target.host()) {
        directories.addAll(
            List.of(
                "=/usr/local/lib64",
                "=/lib64",
                "=/usr/lib64",
                "=/usr/local/lib",
                "=/lib",
                "=/usr/lib"));
      }
    }
    for (String directory : directories) {
      for (String candidate : candidates) {
        String path =
            (directory.startsWith("=") ? options.sysroot + directory.substring(1) : directory)
                + "/"
                + candidate;
        if (context.exists(path)
            && !(load(path) instanceof SharedLibrary library && library.machine() != machine())) {
          return path;
        }
      }
    }
    return null;
  }

  int machine() {
    return Elf.machine(context.target().cpu());
  }

  /**
   * The file that a script means: within the system root, beside the script, here, or among the
   * libraries.
   */
  String locate(String name, String script) {
    if (name.startsWith("=") || name.startsWith("/")) {
      String rooted = options.sysroot + name.substring(name.startsWith("=") ? 1 : 0);
      return context.exists(rooted) ? rooted : name;
    }
    String beside = script.substring(0, script.lastIndexOf('/') + 1) + name;
    return context.exists(beside)
        ? beside
        : context.exists(name) ? name : Objects.requireNonNullElse(search(List.of(name)), name);
  }
}
