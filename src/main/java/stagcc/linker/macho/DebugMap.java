package stagcc.linker.macho;

import static stagcc.object.macho.MachO.N_FUN;
import static stagcc.object.macho.MachO.N_GSYM;
import static stagcc.object.macho.MachO.N_OSO;
import static stagcc.object.macho.MachO.N_SO;
import static stagcc.object.macho.MachO.N_STSYM;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import stagcc.host.Caller;
import stagcc.linker.common.LinkContext;
import stagcc.object.macho.MachO;
import stagcc.object.macho.MachOFile;

/**
 * The symbols that lead a debugger to the DWARF, which on macOS stays in the objects. An object
 * that exists only in memory is saved in the directory {@code OUTPUT.dSYM/objects} for that.
 */
final class DebugMap {
  private DebugMap() {}

  static List<MachOFile.Entry> entries(MachOLink link) {
    List<MachOFile.Entry> entries = new ArrayList<>();
    for (AtomizedObject object :
        link.options().stripDebugMap ? List.<AtomizedObject>of() : link.objects()) {
      if (object.find("__debug_info").isEmpty()) {
        continue;
      }
      entries.add(
          new MachOFile.Entry(
              link.context().guard(object.name, () -> UnitName.of(object)), N_SO, 0, 0, 0));
      // A time of 0 tells debuggers not to compare it, and keeps the output reproducible.
      entries.add(
          new MachOFile.Entry(path(object, link), N_OSO, MachO.cpuSubtype(link.cpu()), 1, 0));
      for (MachOSymbol symbol : object.symbols) {
        Atom atom = symbol.atom;
        if (atom == null || !atom.file.equals(object.name) || !SymbolList.isListed(symbol)) {
          continue;
        }
        int section = atom.placed().section;
        if (atom.home.isCode()) {
          entries.add(new MachOFile.Entry(symbol.name, N_FUN, section, 0, symbol.address()));
          entries.add(new MachOFile.Entry("", N_FUN, 0, 0, atom.size - symbol.offset));
        } else {
          entries.add(
              symbol.exported
                  ? new MachOFile.Entry(symbol.name, N_GSYM, 0, 0, 0)
                  : new MachOFile.Entry(symbol.name, N_STSYM, section, 0, symbol.address()));
        }
      }
      entries.add(new MachOFile.Entry("", N_SO, 1, 0, 0));
    }
    return entries;
  }

  private static String path(AtomizedObject object, MachOLink link) {
    LinkContext context = link.context();
    String name = object.name;
    if ((context.isInMemory(name) || name.startsWith("<"))
        && !Caller.isSpecial(context.invocation().resolve(link.options().output))) {
      String directory = link.options().output + ".dSYM/objects";
      context.guard(
          directory, () -> Files.createDirectories(context.invocation().resolve(directory)));
      name = directory + "/" + link.objects().indexOf(object) + ".o";
      context.write(name, object.file.bytes(), false);
    }
    return name.startsWith("/") ? name : context.invocation().directory() + "/" + name;
  }
}
