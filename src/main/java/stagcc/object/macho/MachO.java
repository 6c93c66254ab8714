package stagcc.object.macho;

import stagcc.target.Target;

/** The constants of Mach-O, under the names that Apple's headers give them. */
public final class MachO {
  public static final int MH_MAGIC_64 = 0xfeedfacf;
  public static final int FAT_MAGIC = 0xcafebabe;
  public static final int CPU_TYPE_X86_64 = 0x01000007;
  public static final int CPU_TYPE_ARM64 = 0x0100000c;
  public static final int CPU_SUBTYPE_X86_64_ALL = 3;
  public static final int CPU_SUBTYPE_ARM64_ALL = 0;

  public static final int MACH_HEADER_SIZE = 32;
  public static final int NLIST_SIZE = 16;
  public static final int RELOCATION_INFO_SIZE = 8;
  public static final int NAME_WIDTH = 16;

  public static final int MH_OBJECT = 1;
  public static final int MH_EXECUTE = 2;
  public static final int MH_DYLIB = 6;
  public static final int MH_BUNDLE = 8;

  public static final int MH_NOUNDEFS = 0x1;
  public static final int MH_DYLDLINK = 0x4;
  public static final int MH_TWOLEVEL = 0x80;
  public static final int MH_SUBSECTIONS_VIA_SYMBOLS = 0x2000;
  public static final int MH_WEAK_DEFINES = 0x8000;
  public static final int MH_BINDS_TO_WEAK = 0x10000;
  public static final int MH_NO_REEXPORTED_DYLIBS = 0x100000;
  public static final int MH_PIE = 0x200000;
  public static final int MH_HAS_TLV_DESCRIPTORS = 0x800000;

  public static final int LC_SYMTAB = 0x2;
  public static final int LC_DYSYMTAB = 0xb;
  public static final int LC_LOAD_DYLIB = 0xc;
  public static final int LC_ID_DYLIB = 0xd;
  public static final int LC_LOAD_DYLINKER = 0xe;
  public static final int LC_LOAD_WEAK_DYLIB = 0x80000018;
  public static final int LC_SEGMENT_64 = 0x19;
  public static final int LC_UUID = 0x1b;
  public static final int LC_RPATH = 0x8000001c;
  public static final int LC_CODE_SIGNATURE = 0x1d;
  public static final int LC_REEXPORT_DYLIB = 0x8000001f;
  public static final int LC_DYLD_INFO_ONLY = 0x80000022;
  public static final int LC_FUNCTION_STARTS = 0x26;
  public static final int LC_MAIN = 0x80000028;
  public static final int LC_DATA_IN_CODE = 0x29;
  public static final int LC_BUILD_VERSION = 0x32;
  public static final int LC_DYLD_EXPORTS_TRIE = 0x80000033;
  public static final int LC_DYLD_CHAINED_FIXUPS = 0x80000034;
  public static final int PLATFORM_MACOS = 1;

  public static final int VM_PROT_READ = 1;
  public static final int VM_PROT_WRITE = 2;
  public static final int VM_PROT_EXECUTE = 4;
  public static final int SG_READ_ONLY = 0x10;

  public static final int SECTION_TYPE = 0xff;
  public static final int S_REGULAR = 0x0;
  public static final int S_ZEROFILL = 0x1;
  public static final int S_CSTRING_LITERALS = 0x2;
  public static final int S_4BYTE_LITERALS = 0x3;
  public static final int S_8BYTE_LITERALS = 0x4;
  public static final int S_LITERAL_POINTERS = 0x5;
  public static final int S_NON_LAZY_SYMBOL_POINTERS = 0x6;
  public static final int S_SYMBOL_STUBS = 0x8;
  public static final int S_MOD_INIT_FUNC_POINTERS = 0x9;
  public static final int S_MOD_TERM_FUNC_POINTERS = 0xa;
  public static final int S_COALESCED = 0xb;
  public static final int S_INTERPOSING = 0xd;
  public static final int S_16BYTE_LITERALS = 0xe;
  public static final int S_THREAD_LOCAL_REGULAR = 0x11;
  public static final int S_THREAD_LOCAL_ZEROFILL = 0x12;
  public static final int S_THREAD_LOCAL_VARIABLES = 0x13;
  public static final int S_INIT_FUNC_OFFSETS = 0x16;

  public static final int S_ATTR_PURE_INSTRUCTIONS = 0x80000000;
  public static final int S_ATTR_NO_TOC = 0x40000000;
  public static final int S_ATTR_STRIP_STATIC_SYMS = 0x20000000;
  public static final int S_ATTR_NO_DEAD_STRIP = 0x10000000;
  public static final int S_ATTR_LIVE_SUPPORT = 0x08000000;
  public static final int S_ATTR_DEBUG = 0x02000000;
  public static final int S_ATTR_SOME_INSTRUCTIONS = 0x400;

  public static final int N_STAB = 0xe0;
  public static final int N_PEXT = 0x10;
  public static final int N_TYPE = 0x0e;
  public static final int N_EXT = 0x01;
  public static final int N_UNDF = 0x0;
  public static final int N_ABS = 0x2;
  public static final int N_SECT = 0xe;
  public static final int N_GSYM = 0x20;
  public static final int N_FUN = 0x24;
  public static final int N_STSYM = 0x26;
  public static final int N_SO = 0x64;
  public static final int N_OSO = 0x66;
  public static final int MAX_SECT = 255;

  public static final int REFERENCED_DYNAMICALLY = 0x10;
  public static final int N_NO_DEAD_STRIP = 0x20;
  public static final int N_WEAK_REF = 0x40;
  public static final int N_WEAK_DEF = 0x80;
  public static final int N_ALT_ENTRY = 0x200;
  public static final int INDIRECT_SYMBOL_LOCAL = 0x80000000;

  /** A plain address, on either CPU. */
  public static final int RELOC_UNSIGNED = 0;

  public static final int X86_64_RELOC_SIGNED = 1;
  public static final int X86_64_RELOC_BRANCH = 2;
  public static final int X86_64_RELOC_GOT_LOAD = 3;
  public static final int X86_64_RELOC_GOT = 4;
  public static final int X86_64_RELOC_SUBTRACTOR = 5;
  public static final int X86_64_RELOC_SIGNED_1 = 6;
  public static final int X86_64_RELOC_SIGNED_2 = 7;
  public static final int X86_64_RELOC_SIGNED_4 = 8;
  public static final int X86_64_RELOC_TLV = 9;

  public static final int ARM64_RELOC_SUBTRACTOR = 1;
  public static final int ARM64_RELOC_BRANCH26 = 2;
  public static final int ARM64_RELOC_PAGE21 = 3;
  public static final int ARM64_RELOC_PAGEOFF12 = 4;
  public static final int ARM64_RELOC_GOT_LOAD_PAGE21 = 5;
  public static final int ARM64_RELOC_GOT_LOAD_PAGEOFF12 = 6;
  public static final int ARM64_RELOC_POINTER_TO_GOT = 7;
  public static final int ARM64_RELOC_TLVP_LOAD_PAGE21 = 8;
  public static final int ARM64_RELOC_TLVP_LOAD_PAGEOFF12 = 9;
  public static final int ARM64_RELOC_ADDEND = 10;

  public static final int EXPORT_SYMBOL_FLAGS_KIND_THREAD_LOCAL = 0x1;
  public static final int EXPORT_SYMBOL_FLAGS_KIND_ABSOLUTE = 0x2;
  public static final int EXPORT_SYMBOL_FLAGS_WEAK_DEFINITION = 0x4;

  public static final int BIND_SPECIAL_DYLIB_FLAT_LOOKUP = -2;
  public static final int BIND_SPECIAL_DYLIB_WEAK_LOOKUP = -3;
  public static final int DYLD_CHAINED_PTR_64 = 2;
  public static final int DYLD_CHAINED_PTR_64_OFFSET = 6;
  public static final int DYLD_CHAINED_PTR_START_NONE = 0xffff;
  public static final int DYLD_CHAINED_IMPORT = 1;
  public static final int DYLD_CHAINED_IMPORT_ADDEND = 2;
  public static final int DYLD_CHAINED_IMPORT_ADDEND64 = 3;

  /** macOS 11, the first that loads chained fixups. Versions are packed as {@code xxxx.yy.zz}. */
  public static final int OLDEST_DEPLOYMENT_VERSION = 11 << 16;

  public static final int DEFAULT_DEPLOYMENT_VERSION = 12 << 16;

  private static final int UNWIND_X86_64_MODE_DWARF = 0x04000000;
  private static final int UNWIND_ARM64_MODE_DWARF = 0x03000000;

  private MachO() {}

  /** The compact unwind encoding that refers to {@code __eh_frame}. */
  public static int dwarfUnwindMode(int cpuType) {
    return cpuType == CPU_TYPE_X86_64 ? UNWIND_X86_64_MODE_DWARF : UNWIND_ARM64_MODE_DWARF;
  }

  public static int cpuType(Target.Cpu cpu) {
    return cpu == Target.Cpu.X86_64 ? CPU_TYPE_X86_64 : CPU_TYPE_ARM64;
  }

  public static int cpuSubtype(Target.Cpu cpu) {
    return cpu == Target.Cpu.X86_64 ? CPU_SUBTYPE_X86_64_ALL : CPU_SUBTYPE_ARM64_ALL;
  }

  /** Whether a section with these flags holds strings or constants that a linker may merge. */
  public static boolean isLiteral(int flags) {
    return (flags & SECTION_TYPE) == S_CSTRING_LITERALS || literalSize(flags) > 0;
  }

  /** The size of each constant in a section with these flags; 0 if it is no such section. */
  public static int literalSize(int flags) {
    return switch (flags & SECTION_TYPE) {
      case S_4BYTE_LITERALS -> Integer.BYTES;
      case S_8BYTE_LITERALS -> Long.BYTES;
      case S_16BYTE_LITERALS -> 2 * Long.BYTES;
      default -> 0;
    };
  }

  /** Whether a section with these flags takes no room in the file. */
  public static boolean isZeroFill(int flags) {
    return (flags & SECTION_TYPE) == S_ZEROFILL
        || (flags & SECTION_TYPE) == S_THREAD_LOCAL_ZEROFILL;
  }
}
