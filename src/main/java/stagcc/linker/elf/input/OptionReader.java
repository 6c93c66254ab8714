package stagcc.linker.elf.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static stagcc.object.elf.Elf.DF_1_GLOBAL;
import static stagcc.object.elf.Elf.DF_1_INITFIRST;
import static stagcc.object.elf.Elf.DF_1_INTERPOSE;
import static stagcc.object.elf.Elf.DF_1_NODEFLIB;
import static stagcc.object.elf.Elf.DF_1_NODELETE;
import static stagcc.object.elf.Elf.DF_1_NOOPEN;
import static stagcc.object.elf.Elf.DF_1_NOW;
import static stagcc.object.elf.Elf.DF_1_ORIGIN;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.linker.common.Arguments;
import stagcc.linker.common.Glob;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.target.Target;

/**
 * Reads GNU ld's command line. The order of its words matters, and a long option takes one dash or
 * two, so a general library does not fit.
 */
public final class OptionReader {
  /** Build systems look for these words, and take the number after the brackets for the version. */
  private static final String VERSION = "GNU ld (compatible; stag-ld of stagcc) 2.40";

  private static final String LETTERS_WITH_VALUES = "lLoemuyhzRITOG";

  private static final Set<String> IGNORED =
      Set.of(
          "EL",
          "g",
          "Qy",
          "warn-common",
          "no-warn-mismatch",
          "no-warn-search-mismatch",
          "warn-once",
          "sort-common",
          "no-copy-dt-needed-entries",
          "no-add-needed",
          "no-keep-memory",
          "reduce-memory-overheads",
          "no-undefined-version",
          "undefined-version",
          "demangle",
          "no-demangle",
          "X",
          "discard-locals",
          "discard-none",
          "d",
          "dc",
          "dp",
          "color-diagnostics",
          "no-color-diagnostics",
          "no-threads",
          "threads",
          "warn-rwx-segments",
          "no-warn-rwx-segments",
          "check-sections",
          "no-check-sections",
          "fix-cortex-a53-835769",
          "build-id-none",
          "warn-shared-textrel",
          "warn-textrel",
          "stats",
          "warn-section-align",
          "warn-alternate-em",
          "warn-multiple-gp",
          "no-map-whole-files",
          "no-ld-generated-unwind-info",
          "print-memory-usage",
          "cref",
          "Bgroup");

  private static final Set<String> IGNORED_WITH_VALUE =
      Set.of(
          "O",
          "G",
          "plugin",
          "plugin-opt",
          "rpath-link",
          "hash-size",
          "sort-section",
          "compress-debug-sections",
          "thread-count",
          "orphan-handling",
          "spare-dynamic-tags",
          "icf");

  private static final Set<String> IGNORED_KEYWORDS =
      Set.of(
          "combreloc",
          "nocombreloc",
          "nopack-relative-relocs",
          "pack-relative-relocs",
          "nostart-stop-gc",
          "cet-report=none",
          "keep-text-section-prefix",
          "nokeep-text-section-prefix");

  private final ElfOptions options = new ElfOptions();
  private final Arguments arguments;
  private final LinkContext context;
  private final Deque<Input.Mode> saved = new ArrayDeque<>();
  private Input.Mode mode = new Input.Mode(false, false, false);
  private int group;
  private int groups;
  private boolean finished;
  private boolean raw;

  /** The option being read, and the value that was joined to it. */
  private String word = "";

  private @Nullable String joined;

  private OptionReader(Arguments arguments, LinkContext context) {
    this.arguments = arguments;
    this.context = context;
  }

  /** The options; empty if they only asked a question, which has been answered. */
  public static Optional<ElfOptions> read(Arguments arguments, LinkContext context) {
    OptionReader reader = new OptionReader(arguments, context);
    while (arguments.hasNext() && !reader.finished) {
      reader.readWord(arguments.next());
    }
    ElfOptions options = reader.options;
    if (reader.finished || (options.inputs.isEmpty() && options.has(Switch.PRINTED_VERSION))) {
      return Optional.empty();
    }
    if (options.inputs.isEmpty()) {
      throw context.stop(LinkerMessage.NO_LINKER_INPUTS);
    }
    return Optional.of(options);
  }

  private void readWord(String next) {
    word = next;
    if (!word.startsWith("-") || word.length() == 1) {
      options.inputs.add(new Input(word, false, mode, group, raw));
      return;
    }
    int start = word.startsWith("--") ? 2 : 1;
    int equals = word.indexOf('=');
    joined = equals < 0 ? null : word.substring(equals + 1);
    boolean isLibrary = start == 1 && word.length() > 2 && word.charAt(1) == 'l';
    if (!isLibrary && perform(word.substring(start, equals < start ? word.length() : equals))) {
      return;
    }
    joined = word.substring(2);
    if (start == 2
        || LETTERS_WITH_VALUES.indexOf(word.charAt(1)) < 0
        || !perform(word.substring(1, 2))) {
      throw context.stop(LinkerMessage.UNKNOWN_LINKER_OPTION, word);
    }
  }

  private boolean perform(String name) {
    if (IGNORED_WITH_VALUE.contains(name)) {
      value();
      return true;
    }
    return IGNORED.contains(name)
        || inputs(name)
        || product(name)
        || symbols(name)
        || switches(name)
        || reports(name);
  }

  private String value() {
    return joined != null ? joined : arguments.value(word);
  }

  private boolean inputs(String name) {
    switch (name) {
      case "l", "library" -> options.inputs.add(new Input(value(), true, mode, group, false));
      case "T", "script" -> options.inputs.add(new Input(value(), false, mode, group, false));
      case "L", "library-path" -> options.libraryDirectories.add(value());
      case "b", "format" ->
          raw =
              choice(List.of("binary", "default", "elf", "elf64-x86-64", "elf64-littleaarch64"))
                  .equals("binary");
      case "sysroot" -> options.sysroot = value();
      case "nostdlib" -> set(Switch.NO_DEFAULT_DIRECTORIES, true);
      case "as-needed", "no-as-needed" ->
          mode = new Input.Mode(name.equals("as-needed"), mode.wholeArchive(), mode.staticOnly());
      case "whole-archive", "no-whole-archive" ->
          mode = new Input.Mode(mode.asNeeded(), name.equals("whole-archive"), mode.staticOnly());
      case "static", "Bstatic", "dn", "non_shared" ->
          mode = new Input.Mode(mode.asNeeded(), mode.wholeArchive(), true);
      case "Bdynamic", "dy", "call_shared" ->
          mode = new Input.Mode(mode.asNeeded(), mode.wholeArchive(), false);
      case "push-state" -> saved.push(mode);
      case "pop-state" -> mode = saved.isEmpty() ? mode : saved.pop();
      case "(", "start-group" -> group = ++groups;
      case ")", "end-group" -> group = 0;
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean product(String name) {
    switch (name) {
      case "o", "output" -> options.output = value();
      case "m" ->
          choice(
              context.target().cpu() == Target.Cpu.X86_64
                  ? List.of("elf_x86_64")
                  : List.of("aarch64linux", "aarch64elf"));
      case "shared", "Bshareable" -> options.product = ElfOptions.Product.SHARED_LIBRARY;
      case "pie", "pic-executable" ->
          options.product =
              options.isShared()
                  ? options.product
                  : ElfOptions.Product.POSITION_INDEPENDENT_EXECUTABLE;
      case "no-pie" ->
          options.product = options.isShared() ? options.product : ElfOptions.Product.EXECUTABLE;
      case "r", "i", "Ur", "relocatable" -> options.product = ElfOptions.Product.OBJECT;
      case "h", "soname" -> options.soname = value();
      case "R", "rpath" -> options.runPaths.add(value());
      case "I", "dynamic-linker" -> options.interpreter = value();
      case "Ttext-segment", "image-base" ->
          options.baseAddress = number("0x" + value().replaceFirst("^0[xX]", ""));
      case "Ttext",
          "Tdata",
          "Tbss",
          "section-start",
          "oformat",
          "emit-relocs",
          "q",
          "N",
          "omagic",
          "n",
          "nmagic",
          "just-symbols",
          "retain-symbols-file",
          "default-symver" ->
          throw context.stop(LinkerMessage.UNSUPPORTED_BY_LINKER, "option '" + word + "'");
      case "z" -> keyword(value());
      case "hash-style" -> {
        String style = choice(List.of("sysv", "gnu", "both"));
        set(Switch.SYSV_HASH, !style.equals("gnu"));
        set(Switch.NO_GNU_HASH, style.equals("sysv"));
      }
      case "build-id" -> options.buildId = buildId(joined == null ? "sha1" : joined);
      default -> {
        return false;
      }
    }
    return true;
  }

  private String buildId(String style) {
    return switch (style) {
      case "none" -> "";
      case "sha1", "tree", "fast" -> "SHA-1";
      case "md5", "uuid" -> "MD5";
      default -> {
        if (!style.matches("0x(\\p{XDigit}{2})+")) {
          throw context.stop(LinkerMessage.BAD_LINKER_OPTION_VALUE, style, "--build-id");
        }
        yield style;
      }
    };
  }

  private boolean symbols(String name) {
    switch (name) {
      case "e", "entry" -> options.entry = value();
      case "init" -> options.initializer = value();
      case "fini" -> options.finalizer = value();
      case "u", "undefined" -> options.roots.add(value());
      case "require-defined" -> {
        options.required.add(value());
        options.roots.add(options.required.getLast());
      }
      case "wrap" -> options.wrapped.add(value());
      case "defsym" -> {
        String[] sides = value().split("=", 2);
        if (sides.length < 2) {
          throw context.stop(LinkerMessage.BAD_LINKER_OPTION_VALUE, sides[0], "--defsym");
        }
        options.assignments.put(sides[0].trim(), sides[1].trim());
      }
      case "version-script" -> options.versions.addAll(versions(value()));
      case "dynamic-list", "export-dynamic-symbol-list" -> {
        versions(value()).forEach(node -> options.dynamicList.addAll(node.globals()));
        set(Switch.SYMBOLIC, options.has(Switch.SYMBOLIC) || name.equals("dynamic-list"));
      }
      case "export-dynamic-symbol" -> options.dynamicList.add(new Glob(value()));
      case "exclude-libs" -> options.excludedLibraries.addAll(List.of(value().split("[,:]", -1)));
      case "unresolved-symbols" -> {
        String method =
            choice(
                List.of(
                    "ignore-all", "report-all", "ignore-in-object-files", "ignore-in-shared-libs"));
        set(
            Switch.ALLOW_UNDEFINED,
            method.equals("ignore-all") || method.equals("ignore-in-object-files"));
        set(Switch.NO_UNDEFINED, !options.has(Switch.ALLOW_UNDEFINED));
        set(
            Switch.ALLOW_LIBRARY_UNDEFINED,
            method.equals("ignore-all") || method.equals("ignore-in-shared-libs"));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private List<Script.VersionNode> versions(String file) {
    return context.guard(file, () -> Script.readVersions(context.readText(file)));
  }

  private boolean switches(String name) {
    boolean positive = !name.startsWith("no-");
    switch (positive ? name : name.substring("no-".length())) {
      case "E", "export-dynamic" -> set(Switch.EXPORT_DYNAMIC, positive);
      case "gc-sections" -> set(Switch.GC_SECTIONS, positive);
      case "print-gc-sections" -> set(Switch.PRINT_GC_SECTIONS, positive);
      case "s", "strip-all" -> set(Switch.STRIP_ALL, true);
      case "S", "strip-debug" -> set(Switch.STRIP_DEBUG, true);
      case "x", "discard-all" -> set(Switch.DISCARD_LOCALS, true);
      case "undefined" -> set(Switch.NO_UNDEFINED, true);
      case "warn-unresolved-symbols", "error-unresolved-symbols" ->
          set(Switch.WARN_UNDEFINED, name.startsWith("warn"));
      case "allow-shlib-undefined" ->
          either(Switch.ALLOW_LIBRARY_UNDEFINED, Switch.FORBID_LIBRARY_UNDEFINED, positive);
      case "allow-multiple-definition" -> set(Switch.MULTIPLE_DEFINITIONS, positive);
      case "Bsymbolic" -> set(Switch.SYMBOLIC, true);
      case "Bsymbolic-functions" -> set(Switch.SYMBOLIC_FUNCTIONS, true);
      case "Bno-symbolic" ->
          options.switches.removeAll(Set.of(Switch.SYMBOLIC, Switch.SYMBOLIC_FUNCTIONS));
      case "fatal-warnings" -> set(Switch.FATAL_WARNINGS, positive);
      case "dynamic-linker" -> set(Switch.NO_INTERPRETER, true);
      case "enable-new-dtags", "disable-new-dtags" ->
          set(Switch.OLD_RPATH, name.startsWith("disable"));
      case "relax" -> set(Switch.NO_RELAX, !positive);
      case "eh-frame-hdr" -> set(Switch.NO_FRAME_HEADER, !positive);
      case "warn-execstack" -> set(Switch.QUIET_STACK, !positive);
      case "fix-cortex-a53-843419" -> set(Switch.FIX_CORTEX_A53, positive);
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean reports(String name) {
    switch (name) {
      case "Map" -> options.map = value();
      case "M", "print-map" -> options.map = "-";
      case "t", "trace", "verbose" -> set(Switch.TRACE, true);
      case "y", "trace-symbol" -> options.traced.add(value());
      case "v", "V", "version" -> {
        context.invocation().out().println(VERSION);
        set(Switch.PRINTED_VERSION, true);
        finished = name.equals("version");
      }
      case "help" -> {
        context.invocation().out().print(context.guard("ld.txt", OptionReader::help));
        finished = true;
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static String help() throws IOException {
    try (InputStream in = requireNonNull(OptionReader.class.getResourceAsStream("ld.txt"))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private void keyword(String keyword) {
    String[] sides = keyword.split("=", 2);
    switch (sides[0]) {
      case "now" -> options.loaderFlags |= DF_1_NOW;
      case "lazy" -> options.loaderFlags &= ~DF_1_NOW;
      case "origin" -> options.loaderFlags |= DF_1_ORIGIN;
      case "global" -> options.loaderFlags |= DF_1_GLOBAL;
      case "nodelete" -> options.loaderFlags |= DF_1_NODELETE;
      case "nodlopen" -> options.loaderFlags |= DF_1_NOOPEN;
      case "initfirst" -> options.loaderFlags |= DF_1_INITFIRST;
      case "interpose" -> options.loaderFlags |= DF_1_INTERPOSE;
      case "nodefaultlib" -> options.loaderFlags |= DF_1_NODEFLIB;
      case "relro", "norelro" -> set(Switch.NO_RELRO, keyword.equals("norelro"));
      case "defs", "undefs" ->
          either(Switch.NO_UNDEFINED, Switch.ALLOW_UNDEFINED, keyword.equals("defs"));
      case "execstack", "noexecstack" ->
          either(Switch.EXECUTABLE_STACK, Switch.PLAIN_STACK, keyword.equals("execstack"));
      case "text", "notext", "textoff" ->
          either(
              Switch.FORBID_TEXT_RELOCATIONS,
              Switch.ALLOW_TEXT_RELOCATIONS,
              keyword.equals("text"));
      case "separate-code", "noseparate-code" ->
          set(Switch.SEPARATE_CODE, keyword.equals("separate-code"));
      case "muldefs" -> set(Switch.MULTIPLE_DEFINITIONS, true);
      case "nocopyreloc" -> set(Switch.NO_COPY_RELOCATIONS, true);
      case "stack-size" -> options.stackSize = number(sides[sides.length - 1]);
      case "max-page-size", "common-page-size" -> {
        long size = number(sides[sides.length - 1]);
        if (Long.bitCount(size) != 1) {
          throw context.stop(LinkerMessage.BAD_LINKER_OPTION_VALUE, size, "-z " + sides[0]);
        }
        options.pageSize = keyword.startsWith("max") ? size : options.pageSize;
      }
      case "ibt", "ibtplt", "shstk", "force-bti", "pac-plt" ->
          throw context.stop(LinkerMessage.UNSUPPORTED_BY_LINKER, "option '-z " + keyword + "'");
      default -> {
        if (!IGNORED_KEYWORDS.contains(keyword)) {
          context.report(LinkerMessage.IGNORED_LINKER_KEYWORD, keyword);
        }
      }
    }
  }

  private String choice(List<String> choices) {
    String value = value();
    if (!choices.contains(value)) {
      throw context.stop(LinkerMessage.BAD_LINKER_OPTION_VALUE, value, word);
    }
    return value;
  }

  private long number(String text) {
    try {
      return Objects.checkIndex(Long.decode(text), Long.MAX_VALUE);
    } catch (NumberFormatException | IndexOutOfBoundsException _) {
      throw context.stop(LinkerMessage.BAD_LINKER_OPTION_VALUE, text, word);
    }
  }

  private void set(Switch option, boolean on) {
    if (on) {
      options.switches.add(option);
    } else {
      options.switches.remove(option);
    }
  }

  private void either(Switch first, Switch second, boolean wantsFirst) {
    set(first, wantsFirst);
    set(second, !wantsFirst);
  }
}
