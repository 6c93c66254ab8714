package stagcc.linker.macho.input;

import static stagcc.object.macho.MachO.LC_ID_DYLIB;
import static stagcc.object.macho.MachO.LC_REEXPORT_DYLIB;
import static stagcc.object.macho.MachO.MH_DYLIB;
import static stagcc.object.macho.MachO.MH_OBJECT;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.StaticLibrary;
import stagcc.object.ByteReader;
import stagcc.object.DamagedFileException;
import stagcc.object.archive.Archive;
import stagcc.object.macho.ExportTrie;
import stagcc.object.macho.MachO;
import stagcc.object.macho.MachOFile;
import stagcc.target.Target;

/** An input as it was read. It never changes, so that a resident compiler can keep it. */
public sealed interface MachOInput
    permits MachOInput.Relocatable, MachOInput.Library, MachOInput.Dylib {
  /** An object. */
  record Relocatable(MachOFile file) implements MachOInput {}

  /** An archive. */
  record Library(StaticLibrary<MachOFile> archive) implements MachOInput {}

  /**
   * A dynamic library, or its text stub.
   *
   * @param exports the flags of each symbol, as in an export trie
   * @param reexported the install names of the libraries whose symbols it passes on
   */
  record Dylib(
      int cpuType,
      String installName,
      int version,
      int compatibility,
      Map<String, Integer> exports,
      List<String> reexported)
      implements MachOInput {}

  /** What a file is for each CPU, worked out when first asked. */
  final class Universal {
    private final byte[] bytes;
    private final Map<Target.Cpu, MachOInput> parts = new EnumMap<>(Target.Cpu.class);

    public Universal(byte[] bytes) {
      this.bytes = bytes;
    }

    /** Throws {@link DamagedFileException}. */
    public synchronized MachOInput part(Target.Cpu cpu) {
      return parts.computeIfAbsent(cpu, _ -> read(MachOFile.slice(bytes, MachO.cpuType(cpu)), cpu));
    }

    private static MachOInput read(byte[] bytes, Target.Cpu cpu) {
      if (Archive.isArchive(bytes)) {
        return new Library(new StaticLibrary<>(Archive.read(bytes), MachOFile::read));
      }
      if (!MachOFile.isMachO(bytes)) {
        return TextStubs.read(LinkContext.text(bytes), cpu);
      }
      MachOFile file = MachOFile.read(bytes);
      return file.fileType() == MH_OBJECT ? new Relocatable(file) : dylib(file);
    }

    private static Dylib dylib(MachOFile file) {
      List<MachOFile.Command> identities = file.commands(LC_ID_DYLIB);
      DamagedFileException.require(
          file.fileType() == MH_DYLIB && identities.size() == 1,
          "it is neither an object nor a dynamic library");
      ByteReader identity = file.body(identities.getFirst());
      identity.skip(2 * Integer.BYTES); // the name and the time
      return new Dylib(
          file.cpuType(),
          file.path(identities.getFirst()),
          identity.i32(),
          identity.i32(),
          ExportTrie.read(file),
          file.commands(LC_REEXPORT_DYLIB).stream().map(file::path).toList());
    }
  }
}
