package stagcc.linker.macho;

import static stagcc.object.macho.MachO.S_REGULAR;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import stagcc.linker.common.Arguments;
import stagcc.linker.common.LinkContext;
import stagcc.linker.common.LinkerMessage;
import stagcc.linker.macho.input.MachOOptions;
import stagcc.object.ByteWriter;
import stagcc.source.CompilationStopped;

/** Links Mach-O objects into an executable, a dynamic library or a bundle. */
public final class MachOLinker {
  static final String EXECUTABLE_HEADER = "__mh_execute_header";

  private static final Pattern BOUNDARY =
      Pattern.compile("section\\$(start|end)\\$([^$]{1,16})\\$([^$]{1,16})");

  private final MachOLink link;
  private final LinkContext context;

  /** Stands for the image's header, which no section holds. */
  private final Atom header = Atom.made(Atom.Home.text("__text", S_REGULAR), 1, 0, ByteWriter::new);

  private MachOLinker(MachOLink link) {
    this.link = link;
    context = link.context();
  }

  /** Links and writes the output, or throws {@link CompilationStopped}. */
  public static void link(Arguments arguments, LinkContext context) {
    MachOOptions.read(arguments, context)
        .ifPresent(
            options -> {
              byte[] image = new MachOLinker(MachOResolver.resolve(options, context)).linkImage();
              context.stopOnErrors();
              if (options.fatalWarnings) {
                context.stopOnWarnings();
              }
              context.write(options.output, image, true);
            });
  }

  private byte[] linkImage() {
    List<Atom> atoms = readAtoms();
    defineOwnSymbols(atoms);
    link.decideExports();
    List<Atom> live = LiveAtoms.select(atoms, link);
    context.stopOnErrors();
    numberLibraries();

    Slots slots = new Slots(live, link);
    live.addAll(new UnwindIndex(live, slots, header, context).atoms());
    live.addAll(slots.atoms());
    context.stopOnErrors();

    Segments layout = new Segments(live, link);
    header.address = layout.base;
    header.section = 1;
    ImageFile file = new ImageFile(link, layout, slots);
    AtomWriter writer = new AtomWriter(context, layout, slots);
    writer.layOut(file.headerSize());
    return file.write(writer);
  }

  private List<Atom> readAtoms() {
    List<Atom> atoms = new ArrayList<>();
    for (AtomizedObject object : link.objects()) {
      context.inspect(object.name, object::readReferences);
      atoms.addAll(object.atoms());
      atoms.addAll(context.guard(object.name, () -> Unwinding.read(object)));
    }
    return atoms;
  }

  private void defineOwnSymbols(List<Atom> atoms) {
    if (link.isExecutable()) {
      link.globals().computeIfAbsent(EXECUTABLE_HEADER, MachOSymbol::new).define(header, 0).global =
          true;
    }
    for (MachOSymbol symbol : link.globals().values()) {
      Matcher boundary = symbol.defined || symbol.imported ? null : BOUNDARY.matcher(symbol.name);
      if (boundary == null) {
        continue;
      }
      if (Set.of("___dso_handle", "__mh_dylib_header", "__mh_bundle_header")
          .contains(symbol.name)) {
        symbol.define(header, 0).hidden = true;
      } else if (boundary.matches()) {
        Atom.Home home =
            atoms.stream()
                .map(atom -> atom.home)
                .filter(
                    other ->
                        other.segment().equals(boundary.group(2))
                            && other.section().equals(boundary.group(3)))
                .findFirst()
                .orElse(new Atom.Home(boundary.group(2), boundary.group(3), S_REGULAR));
        Atom mark = Atom.made(home, 1, 0, ByteWriter::new);
        atoms.add(boundary.group(1).equals("start") ? 0 : atoms.size(), mark);
        symbol.define(mark, 0).hidden = true;
      }
    }
    MachOSymbol entry = link.isExecutable() ? link.globals().get(link.options().entry) : null;
    if (entry != null && entry.atom == null) {
      throw context.stop(LinkerMessage.UNDEFINED_SYMBOL, "the entry point", entry);
    }
  }

  /** dyld refuses a program without libSystem, so that one always stays. */
  private void numberLibraries() {
    link.libraries()
        .removeIf(
            library ->
                link.options().dropUnusedLibraries
                    && !library.used
                    && !library.dylib.installName().contains("libSystem"));
    if (link.libraries().isEmpty()) {
      throw context.stop(
          LinkerMessage.LIBRARY_NOT_FOUND,
          "libSystem among the inputs; every macOS program needs -lSystem");
    }
    for (int i = 0; i < link.libraries().size(); i++) {
      link.libraries().get(i).ordinal = i + 1;
    }
  }
}
