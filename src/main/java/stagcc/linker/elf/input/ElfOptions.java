package stagcc.linker.elf.input;

import static stagcc.object.elf.Elf.DF_1_NOW;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.linker.common.Glob;

/** What a command line asks of an ELF link. {@link OptionReader} fills it in. */
public final class ElfOptions {
  /** What the link makes. */
  public enum Product {
    EXECUTABLE,
    POSITION_INDEPENDENT_EXECUTABLE,
    SHARED_LIBRARY,
    OBJECT
  }

  /** The options that are simply on or off. */
  public enum Switch {
    EXPORT_DYNAMIC,
    GC_SECTIONS,
    PRINT_GC_SECTIONS,
    STRIP_ALL,
    STRIP_DEBUG,
    DISCARD_LOCALS,
    NO_UNDEFINED,
    ALLOW_UNDEFINED,
    WARN_UNDEFINED,
    ALLOW_LIBRARY_UNDEFINED,
    FORBID_LIBRARY_UNDEFINED,
    MULTIPLE_DEFINITIONS,
    SYMBOLIC,
    SYMBOLIC_FUNCTIONS,
    FATAL_WARNINGS,
    TRACE,
    NO_INTERPRETER,
    OLD_RPATH,
    SYSV_HASH,
    NO_GNU_HASH,
    NO_RELRO,
    NO_RELAX,
    EXECUTABLE_STACK,
    PLAIN_STACK,
    QUIET_STACK,
    FORBID_TEXT_RELOCATIONS,
    ALLOW_TEXT_RELOCATIONS,
    SEPARATE_CODE,
    NO_COPY_RELOCATIONS,
    NO_FRAME_HEADER,
    NO_DEFAULT_DIRECTORIES,
    PRINTED_VERSION,
    FIX_CORTEX_A53
  }

  public final List<Input> inputs = new ArrayList<>();
  public final List<String> libraryDirectories = new ArrayList<>();
  public final Set<String> runPaths = new LinkedHashSet<>();

  /** Symbols to load from archives and to keep, and those of them that must be found. */
  public final List<String> roots = new ArrayList<>();

  public final List<String> required = new ArrayList<>();

  public final Set<String> wrapped = new LinkedHashSet<>();
  public final Set<String> traced = new HashSet<>();
  public final Set<String> excludedLibraries = new HashSet<>();
  public final Map<String, String> assignments = new LinkedHashMap<>();
  public final List<Script.VersionNode> versions = new ArrayList<>();
  public final List<Glob> dynamicList = new ArrayList<>();
  final Set<Switch> switches = EnumSet.noneOf(Switch.class);

  public Product product = Product.EXECUTABLE;
  public String output = "a.out";
  public String sysroot = "";
  public String soname = "";
  public String initializer = "_init";
  public String finalizer = "_fini";
  public @Nullable String entry;
  public @Nullable String interpreter;
  public @Nullable String map;

  /** A digest's name, {@code 0x} and the id itself, or empty for none. */
  public String buildId = "";

  public long baseAddress = -1;
  public long pageSize;
  public long stackSize;

  /** The bits of {@code DT_FLAGS_1}. */
  public int loaderFlags;

  public boolean has(Switch option) {
    return switches.contains(option);
  }

  public boolean isShared() {
    return product == Product.SHARED_LIBRARY;
  }

  public boolean isPositionIndependent() {
    return product != Product.EXECUTABLE;
  }

  public boolean bindsNow() {
    return (loaderFlags & DF_1_NOW) != 0;
  }

  public String entrySymbol() {
    return entry != null ? entry : "_start";
  }
}
