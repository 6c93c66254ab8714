package stagcc.driver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import stagcc.driver.options.LinkChoices;
import stagcc.driver.options.LinkChoices.Product;
import stagcc.driver.options.Option;
import stagcc.driver.options.Request;
import stagcc.driver.options.UsageError;
import stagcc.driver.options.UsageMessage;
import stagcc.settings.Settings;
import stagcc.target.Target;

/** Composes the linker's command line: the user's inputs, amid the system's and our own. */
final class LinkCommand {
  /** Libraries of gcc's whose contents are in our runtime library. */
  private static final Set<String> SUPPLIED =
      Set.of("-lgcc", "-latomic", "-lssp", "-lssp_nonshared");

  private static final Set<String> GCC_LIBRARIES =
      Set.of("-lstdc++", "-lsupc++", "-lgcc_s", "-lgcc_eh", "-lgomp", "-lquadmath");

  private final List<String> words = new ArrayList<>();
  private final LinkChoices choices;
  private final Settings settings;
  private final SystemFiles system;

  private LinkCommand(Request request, Settings settings, SystemFiles system) {
    choices = request.link;
    this.settings = settings;
    this.system = system;
  }

  static List<String> compose(
      Request request, Settings settings, SystemFiles system, List<String> inputs, String output) {
    LinkCommand command = new LinkCommand(request, settings, system);
    command.add("-o", output);
    command.words.addAll(request.link.options());
    request.link.directories().forEach(directory -> command.add("-L" + directory));
    system.libraryDirectories().forEach(directory -> command.add("-L" + directory));
    List<String> ours =
        inputs.stream().map(word -> SUPPLIED.contains(word) ? RuntimeLibrary.NAME : word).toList();
    switch (settings.target().format()) {
      case ELF -> command.elf(ours);
      case MACH_O -> command.machO(ours);
    }
    return command.words;
  }

  private void elf(List<String> inputs) {
    Product product = choices.product();
    boolean isStatic = product == Product.STATIC_EXECUTABLE || product == Product.STATIC_PIE;
    String loader =
        settings.target().cpu() == Target.Cpu.X86_64
            ? "/lib64/ld-linux-x86-64.so.2"
            : "/lib/ld-linux-aarch64.so.1";
    switch (product) {
      case PIE -> add("-pie", "-dynamic-linker", loader);
      case FIXED_EXECUTABLE -> add("-dynamic-linker", loader);
      case STATIC_EXECUTABLE -> add("-static");
      case STATIC_PIE -> add("-static", "-pie", "--no-dynamic-linker");
      case SHARED_LIBRARY -> add("-shared");
      case OBJECT -> add("-r");
    }
    addIf(product != Product.OBJECT, "--build-id", "--eh-frame-hdr", "--as-needed");
    addIf(!system.root().isEmpty(), "--sysroot=" + system.root());
    addIf(choices.has(Option.EXPORT_DYNAMIC), "--export-dynamic");
    addIf(choices.has(Option.STRIP), "-s");
    boolean usesGcc = inputs.stream().anyMatch(GCC_LIBRARIES::contains);
    if (usesGcc) {
      system.gccDirectory().ifPresent(directory -> add("-L" + directory));
    }
    if (choices.wantsStartFiles()) {
      if (product != Product.SHARED_LIBRARY) {
        addSystemFile(
            product == Product.PIE
                ? "Scrt1.o"
                : product == Product.STATIC_PIE ? "rcrt1.o" : "crt1.o");
      }
      addSystemFile("crti.o");
    }
    words.addAll(inputs);
    if (choices.wantsDefaultLibraries()) {
      // C++ needs a real unwinder. Ours, which only static glibc gets, unwinds nothing.
      addIf(usesGcc, isStatic ? "-lgcc_eh" : "-lgcc_s");
      add("--start-group", RuntimeLibrary.NAME, "-lc");
      addIf(isStatic && usesGcc, "-lgcc_eh");
      addIf(isStatic, RuntimeLibrary.STATIC_NAME);
      add("--end-group");
      if (!isStatic && !usesGcc) {
        // glibc depends on this unwinder, so it is there even where gcc is not.
        system
            .findLibrary("libgcc_s.so.1")
            .ifPresent(unwinder -> add("--push-state", "--as-needed", unwinder, "--pop-state"));
      }
    }
    if (choices.wantsStartFiles()) {
      addSystemFile("crtn.o");
    }
  }

  private void machO(List<String> inputs) {
    switch (choices.product()) {
      case SHARED_LIBRARY -> add("-dylib");
      case OBJECT -> add("-r");
      case PIE -> {}
      default ->
          throw new UsageError(
              UsageMessage.NEEDS_OPTION, "a static or fixed-address executable", "a Linux target");
    }
    system.requireHeaders();
    add("-arch", settings.target().cpu() == Target.Cpu.X86_64 ? "x86_64" : "arm64");
    add("-platform_version", "macos", settings.macosVersion(), settings.macosVersion());
    add("-syslibroot", system.root());
    addIf(choices.has(Option.EXPORT_DYNAMIC), "-export_dynamic");
    addIf(choices.has(Option.STRIP), "-S", "-x");
    inputs.stream()
        .filter(word -> !word.equals("-lm") && !word.equals("-lpthread") && !word.equals("-ldl"))
        .forEach(this::add);
    addIf(choices.wantsDefaultLibraries(), RuntimeLibrary.NAME, "-lSystem");
  }

  private void addSystemFile(String name) {
    add(system.findLibrary(name).orElseThrow(system::missing));
  }

  private void addIf(boolean condition, String... more) {
    if (condition) {
      add(more);
    }
  }

  private void add(String... more) {
    Collections.addAll(words, more);
  }
}
