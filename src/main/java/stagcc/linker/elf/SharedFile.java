package stagcc.linker.elf;

import stagcc.linker.elf.input.SharedLibrary;

/** A shared library's part in one link. */
final class SharedFile {
  final String name;

  /** What {@code DT_NEEDED} calls it. */
  final String soname;

  final SharedLibrary library;
  boolean needed;

  SharedFile(String name, String soname, SharedLibrary library, boolean needed) {
    this.name = name;
    this.soname = soname;
    this.library = library;
    this.needed = needed;
  }
}
