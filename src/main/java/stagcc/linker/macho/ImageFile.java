package stagcc.linker.macho;

import static java.util.Objects.requireNonNull;
import static stagcc.object.macho.MachO.EXPORT_SYMBOL_FLAGS_KIND_ABSOLUTE;
import static stagcc.object.macho.MachO.EXPORT_SYMBOL_FLAGS_KIND_THREAD_LOCAL;
import static stagcc.object.macho.MachO.EXPORT_SYMBOL_FLAGS_WEAK_DEFINITION;
import static stagcc.object.macho.MachO.INDIRECT_SYMBOL_LOCAL;
import static stagcc.object.macho.MachO.LC_CODE_SIGNATURE;
import static stagcc.object.macho.MachO.LC_DATA_IN_CODE;
import static stagcc.object.macho.MachO.LC_DYLD_CHAINED_FIXUPS;
import static stagcc.object.macho.MachO.LC_DYLD_EXPORTS_TRIE;
import static stagcc.object.macho.MachO.LC_FUNCTION_STARTS;
import static stagcc.object.macho.MachO.LC_ID_DYLIB;
import static stagcc.object.macho.MachO.LC_LOAD_DYLIB;
import static stagcc.object.macho.MachO.LC_LOAD_DYLINKER;
import static stagcc.object.macho.MachO.LC_LOAD_WEAK_DYLIB;
import static stagcc.object.macho.MachO.LC_MAIN;
import static stagcc.object.macho.MachO.LC_RPATH;
import static stagcc.object.macho.MachO.LC_UUID;
import static stagcc.object.macho.MachO.MH_BINDS_TO_WEAK;
import static stagcc.object.macho.MachO.MH_DYLDLINK;
import static stagcc.object.macho.MachO.MH_DYLIB;
import static stagcc.object.macho.MachO.MH_HAS_TLV_DESCRIPTORS;
import static stagcc.object.macho.MachO.MH_NOUNDEFS;
import static stagcc.object.macho.MachO.MH_NO_REEXPORTED_DYLIBS;
import static stagcc.object.macho.MachO.MH_PIE;
import static stagcc.object.macho.MachO.MH_TWOLEVEL;
import static stagcc.object.macho.MachO.MH_WEAK_DEFINES;
import static stagcc.object.macho.MachO.SG_READ_ONLY;
import static stagcc.object.macho.MachO.S_THREAD_LOCAL_VARIABLES;
import static stagcc.object.macho.MachO.VM_PROT_READ;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import stagcc.linker.common.Digests;
import stagcc.linker.common.LinkContext;
import stagcc.linker.macho.input.MachOInput;
import stagcc.linker.macho.input.MachOOptions;
import stagcc.object.ByteWriter;
import stagcc.object.LittleEndian;
import stagcc.object.macho.ExportTrie;
import stagcc.object.macho.LoadCommands;
import stagcc.object.macho.MachOFile;

/**
 * Puts the output together: the load commands, the segments, and {@code __LINKEDIT} in the order
 * that Apple's tools insist on.
 */
final class ImageFile {
  private static final int UUID_SIZE = 16;
  private static final int UUID_VERSION_BYTE = 6;
  private static final int UUID_VARIANT_BYTE = 8;
  private static final int UUID_NAME_BASED = 0x30;
  private static final int UUID_STANDARD_VARIANT = 0x80;

  /** The pieces of {@code __LINKEDIT}, in order. */
  private enum Piece {
    FIXUPS,
    EXPORTS,
    FUNCTION_STARTS,
    DATA_IN_CODE,
    SYMBOLS,
    INDIRECT_SYMBOLS,
    STRINGS,
    SIGNATURE
  }

  private final MachOLink link;
  private final MachOOptions options;
  private final Segments layout;
  private final Slots slots;
  private final long[] offsets = new long[Piece.values().length];
  private final int[] sizes = new int[offsets.length];
  private LoadCommands.SymbolTables symbolTables =
      new LoadCommands.SymbolTables(0, 0, 0, 0, 0, 0, 0, 0);
  private int uuidOffset;

  ImageFile(MachOLink link, Segments layout, Slots slots) {
    this.link = link;
    this.layout = layout;
    this.slots = slots;
    options = link.options();
  }

  /** The room that the header needs, which does not depend on the layout. */
  long headerSize() {
    return commands().size() + (long) options.headerPadding;
  }

  byte[] write(AtomWriter writer) {
    ChainedFixups fixups = new ChainedFixups(link, layout);
    SymbolList symbols = new SymbolList(link, fixups.boundSymbols());
    ByteWriter indirect = new ByteWriter();
    slots
        .indirectSymbols()
        .forEach(
            symbol ->
                indirect.u32(
                    symbol.imported || symbol.exported ? symbol.number : INDIRECT_SYMBOL_LOCAL));
    List<ByteWriter> pieces =
        List.of(
            fixups.table().align(Long.BYTES),
            exportTrie(symbols).align(Long.BYTES),
            functionStarts().align(Long.BYTES),
            new ByteWriter(),
            symbols.entries,
            indirect,
            symbols.names.bytes());
    long end = layout.endOffset();
    for (int i = 0; i < pieces.size(); i++) {
      ByteWriter piece = pieces.get(i);
      if (i == Piece.STRINGS.ordinal()) {
        piece.zeros((int) (-(end + piece.size()) & CodeSignature.ALIGNMENT - 1));
      }
      offsets[i] = end;
      sizes[i] = piece.size();
      end += piece.size();
    }
    CodeSignature signature =
        new CodeSignature(options.output, (int) Math.min(end, Integer.MAX_VALUE));
    offsets[Piece.SIGNATURE.ordinal()] = end;
    sizes[Piece.SIGNATURE.ordinal()] = signature.size();
    symbolTables =
        new LoadCommands.SymbolTables(
            offset(Piece.SYMBOLS),
            symbols.locals,
            symbols.exports.size(),
            symbols.imports.size(),
            offset(Piece.STRINGS),
            size(Piece.STRINGS),
            indirect.size() == 0 ? 0 : offset(Piece.INDIRECT_SYMBOLS),
            indirect.size() / Integer.BYTES);

    byte[] image = link.context().allocate(end + signature.size());
    LinkContext.workers(image.length)
        .forEach(
            layout.sections.stream().flatMap(section -> section.atoms.stream()).toList(),
            atom -> writer.write(atom, image));
    fixups.writePointers(image);
    for (int i = 0; i < pieces.size(); i++) {
      System.arraycopy(pieces.get(i).array(), 0, image, (int) offsets[i], sizes[i]);
    }
    commands().writeTo(image, link.cpu(), options.fileType, flags(symbols));
    stampUuid(image);
    signature.write(image, layout.segments.getFirst().fileSize, link.isExecutable());
    return image;
  }

  private long offset(Piece piece) {
    return offsets[piece.ordinal()];
  }

  private int size(Piece piece) {
    return sizes[piece.ordinal()];
  }

  private ByteWriter exportTrie(SymbolList symbols) {
    return ExportTrie.write(
        symbols.exports.stream()
            .map(
                symbol -> {
                  int kind =
                      symbol.atom == null
                          ? EXPORT_SYMBOL_FLAGS_KIND_ABSOLUTE
                          : symbol.isThreadLocal() ? EXPORT_SYMBOL_FLAGS_KIND_THREAD_LOCAL : 0;
                  return new ExportTrie.Export(
                      symbol.name,
                      kind | (symbol.weak ? EXPORT_SYMBOL_FLAGS_WEAK_DEFINITION : 0),
                      symbol.address() - (symbol.atom == null ? 0 : layout.base));
                })
            .toList());
  }

  private ByteWriter functionStarts() {
    ByteWriter out = new ByteWriter();
    long last = layout.base;
    for (Segments.OutputSection section : layout.sections) {
      for (Atom atom : section.atoms) {
        if (atom.home.isCode() && !atom.name.isEmpty() && atom.size > 0) {
          out.uleb128(atom.address - last);
          last = atom.address;
        }
      }
    }
    return out.u8(0);
  }

  private int flags(SymbolList symbols) {
    boolean threadLocals =
        layout.sections.stream()
            .anyMatch(section -> section.home.type() == S_THREAD_LOCAL_VARIABLES);
    boolean weak =
        symbols.exports.stream().anyMatch(symbol -> symbol.weak || link.overridesWeak(symbol));
    boolean searched = symbols.imports.stream().anyMatch(symbol -> symbol.library == null);
    return MH_DYLDLINK
        | MH_TWOLEVEL
        | (searched ? 0 : MH_NOUNDEFS)
        | (link.isExecutable() ? MH_PIE : 0)
        | (options.fileType == MH_DYLIB ? MH_NO_REEXPORTED_DYLIBS : 0)
        | (threadLocals ? MH_HAS_TLV_DESCRIPTORS : 0)
        | (weak ? MH_WEAK_DEFINES | MH_BINDS_TO_WEAK : 0);
  }

  /** A version 3 UUID, from a hash of the rest. */
  private void stampUuid(byte[] image) {
    byte[] hash = Digests.identity("SHA-256", image);
    hash[UUID_VERSION_BYTE] = (byte) (hash[UUID_VERSION_BYTE] & 0x0f | UUID_NAME_BASED);
    hash[UUID_VARIANT_BYTE] = (byte) (hash[UUID_VARIANT_BYTE] & 0x3f | UUID_STANDARD_VARIANT);
    System.arraycopy(hash, 0, image, uuidOffset, UUID_SIZE);
  }

  private LoadCommands commands() {
    LoadCommands commands = new LoadCommands();
    addSegments(commands);
    if (options.fileType == MH_DYLIB) {
      commands.addWithPath(
          LC_ID_DYLIB,
          new ByteWriter().u32(1).u32(options.currentVersion).u32(options.compatibilityVersion),
          Objects.requireNonNullElse(options.installName, options.output));
    }
    addPiece(commands, LC_DYLD_CHAINED_FIXUPS, Piece.FIXUPS);
    addPiece(commands, LC_DYLD_EXPORTS_TRIE, Piece.EXPORTS);
    commands.addSymbolTables(symbolTables);
    if (link.isExecutable()) {
      commands.addWithPath(LC_LOAD_DYLINKER, new ByteWriter(), "/usr/lib/dyld");
    }
    uuidOffset = commands.add(LC_UUID, new ByteWriter().zeros(UUID_SIZE));
    commands.addBuildVersion(
        options.deploymentVersion,
        options.sdkVersion != 0 ? options.sdkVersion : options.deploymentVersion);
    if (link.isExecutable()) {
      commands.add(
          LC_MAIN,
          new ByteWriter()
              .u64(requireNonNull(link.globals().get(options.entry)).address() - layout.base)
              .u64(options.stackSize));
    }
    for (LinkedLibrary library : link.libraries()) {
      MachOInput.Dylib dylib = library.dylib;
      commands.addWithPath(
          library.weak ? LC_LOAD_WEAK_DYLIB : LC_LOAD_DYLIB,
          new ByteWriter().u32(2).u32(dylib.version()).u32(dylib.compatibility()),
          dylib.installName());
    }
    options.runPaths.forEach(path -> commands.addWithPath(LC_RPATH, new ByteWriter(), path));
    addPiece(commands, LC_FUNCTION_STARTS, Piece.FUNCTION_STARTS);
    addPiece(commands, LC_DATA_IN_CODE, Piece.DATA_IN_CODE);
    addPiece(commands, LC_CODE_SIGNATURE, Piece.SIGNATURE);
    return commands;
  }

  private void addPiece(LoadCommands commands, int type, Piece piece) {
    commands.add(type, new ByteWriter().u32(offset(piece)).u32(size(piece)));
  }

  private void addSegments(LoadCommands commands) {
    if (link.isExecutable()) {
      commands.addSegment(
          new MachOFile.Segment("__PAGEZERO", 0, layout.base, 0, 0, 0, 0, 0, 0), List.of());
    }
    for (Segments.OutputSegment segment : layout.segments) {
      List<MachOFile.SectionEntry> entries = new ArrayList<>();
      for (Segments.OutputSection section : segment.sections) {
        int offset =
            section.isZeroFill() ? 0 : (int) (segment.offset + section.address - segment.address);
        entries.add(
            new MachOFile.SectionEntry(
                section.home.section(),
                segment.name,
                section.address,
                section.size,
                offset,
                Long.numberOfTrailingZeros(section.alignment),
                0,
                0,
                section.home.flags(),
                section.home == Slots.TABLE ? slots.stubCount() : 0,
                section.home == Slots.STUBS ? slots.stubSize() : 0));
      }
      commands.addSegment(
          new MachOFile.Segment(
              segment.name,
              segment.address,
              segment.size,
              segment.fileSize == 0 ? 0 : segment.offset,
              segment.fileSize,
              segment.protection(),
              segment.protection(),
              entries.size(),
              segment.name.equals("__DATA_CONST") ? SG_READ_ONLY : 0),
          entries);
    }
    long size = offset(Piece.SIGNATURE) + size(Piece.SIGNATURE) - layout.endOffset();
    commands.addSegment(
        new MachOFile.Segment(
            "__LINKEDIT",
            layout.endAddress(),
            LittleEndian.alignUp(size, layout.pageSize),
            layout.endOffset(),
            size,
            VM_PROT_READ,
            VM_PROT_READ,
            0,
            0),
        List.of());
  }
}
