package stagcc.linker.elf;

import static java.util.Objects.requireNonNull;
import static stagcc.object.elf.Elf.ELFCOMPRESS_ZLIB;
import static stagcc.object.elf.Elf.GRP_COMDAT;
import static stagcc.object.elf.Elf.RELA_SIZE;
import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_COMPRESSED;
import static stagcc.object.elf.Elf.SHF_EXCLUDE;
import static stagcc.object.elf.Elf.SHF_EXECINSTR;
import static stagcc.object.elf.Elf.SHF_LINK_ORDER;
import static stagcc.object.elf.Elf.SHT_DYNAMIC;
import static stagcc.object.elf.Elf.SHT_DYNSYM;
import static stagcc.object.elf.Elf.SHT_GROUP;
import static stagcc.object.elf.Elf.SHT_NOBITS;
import static stagcc.object.elf.Elf.SHT_NOTE;
import static stagcc.object.elf.Elf.SHT_NULL;
import static stagcc.object.elf.Elf.SHT_PROGBITS;
import static stagcc.object.elf.Elf.SHT_REL;
import static stagcc.object.elf.Elf.SHT_RELA;
import static stagcc.object.elf.Elf.SHT_STRTAB;
import static stagcc.object.elf.Elf.SHT_SYMTAB;
import static stagcc.object.elf.Elf.SHT_SYMTAB_SHNDX;
import static stagcc.object.elf.Elf.SHT_X86_64_UNWIND;
import static stagcc.object.elf.Elf.STT_SECTION;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;
import stagcc.object.ByteReader;
import stagcc.object.DamagedFileException;
import stagcc.object.Field;
import stagcc.object.elf.ElfFile;
import stagcc.object.elf.ElfSymbol;
import stagcc.object.elf.SectionHeader;

/** An object's part in one link. */
final class ObjectFile {
  /** A section group that was kept. */
  record Group(String signature, boolean comdat, List<InputSection> members) {}

  private static final int COMPRESSION_HEADER_SIZE = 24;

  /** Deflate shrinks nothing by more than this. */
  private static final int BEST_COMPRESSION = 1032;

  final String name;
  final ElfFile elf;

  /** The archive that it came from and the reference that loaded it, or empty. */
  final String archive;

  final String reason;

  /** By their indices; null for those that are not placed, such as symbol tables. */
  final @Nullable InputSection[] sections;

  final LinkSymbol[] symbols;
  final List<Group> groups = new ArrayList<>(0);
  boolean needsExecutableStack;
  @Nullable SectionHeader program;

  ObjectFile(String name, ElfFile elf, String archive, String reason) {
    this.name = name;
    this.elf = elf;
    this.archive = archive;
    this.reason = reason;
    sections = new InputSection[elf.sections().size()];
    symbols = new LinkSymbol[elf.symbols().length];
  }

  /** Makes the sections, and discards the groups that an earlier object brought too. */
  void readSections(Set<String> signatures, boolean stripDebug) {
    List<SectionHeader> headers = elf.sections();
    for (int i = 1; i < sections.length; i++) {
      SectionHeader header = headers.get(i);
      if (isPlaced(header)) {
        InputSection section = read(header);
        sections[i] = section;
        section.live =
            !(stripDebug && header.name().startsWith(".debug"))
                && (!header.name().startsWith(".gnu.linkonce.") || signatures.add(header.name()));
      }
    }
    for (int i = 1; i < sections.length; i++) {
      SectionHeader header = headers.get(i);
      InputSection section = sections[i];
      if (header.type() == SHT_GROUP) {
        readGroup(header, signatures);
      } else if (header.type() == SHT_RELA && sections[header.info()] != null) {
        attachRelocations(header, requireNonNull(sections[header.info()]));
      } else if (section != null
          && section.has(SHF_LINK_ORDER)
          && sections[header.link()] != null) {
        requireNonNull(sections[header.link()]).keepWith(section);
      }
    }
  }

  /** The live sections. */
  List<InputSection> liveSections() {
    List<InputSection> live = new ArrayList<>(sections.length);
    for (InputSection section : sections) {
      if (section != null && section.live) {
        live.add(section);
      }
    }
    return live;
  }

  private boolean isPlaced(SectionHeader header) {
    String title = header.name();
    switch (header.type()) {
      case SHT_NULL, SHT_SYMTAB, SHT_STRTAB, SHT_RELA, SHT_GROUP, SHT_SYMTAB_SHNDX -> {
        return false;
      }
      case SHT_REL, SHT_DYNAMIC, SHT_DYNSYM ->
          throw new DamagedFileException(
              "section '" + title + "' has a type that objects for this CPU do not have");
      default -> {}
    }
    if (title.equals(".note.GNU-stack")) {
      needsExecutableStack = header.has(SHF_EXECINSTR);
      return false;
    }
    if (title.equals(".stagcc.lto") && header.type() == SHT_PROGBITS) {
      program = header;
    }
    if (!header.has(SHF_ALLOC)) {
      return (header.type() == SHT_PROGBITS || header.type() == SHT_NOTE)
          && !header.has(SHF_EXCLUDE)
          && !title.startsWith(".gnu.warning")
          && !title.equals(".gnu_debuglink");
    }
    // Our stubs have no landing pads, so the output may not claim the properties of its inputs.
    return !title.equals(".note.gnu.property") && !title.equals(".note.gnu.build-id");
  }

  private InputSection read(SectionHeader header) {
    int type = header.type() == SHT_X86_64_UNWIND ? SHT_PROGBITS : header.type();
    InputSection section =
        new InputSection(
            this, header.name(), type, header.flags(), header.alignment(), header.entrySize());
    section.size = header.size();
    if (type != SHT_NOBITS) {
      section.bytes = elf.bytes();
      section.start = header.offset();
      if (header.has(SHF_COMPRESSED)) {
        inflate(section);
      }
    }
    return section;
  }

  private static void inflate(InputSection section) {
    ByteReader in = new ByteReader(section.bytes, section.start);
    DamagedFileException.require(
        in.i32() == ELFCOMPRESS_ZLIB,
        "section '" + section.name + "' is compressed, and not with zlib");
    in.skip(Integer.BYTES);
    byte[] plain = new byte[(int) Objects.checkIndex(in.size64(), section.size * BEST_COMPRESSION)];
    section.alignment = Math.clamp(Long.lowestOneBit(in.i64()), 1, Field.PAGE);
    try (Inflater inflater = new Inflater()) {
      inflater.setInput(section.bytes, in.position(), (int) section.size - COMPRESSION_HEADER_SIZE);
      DamagedFileException.require(
          inflater.inflate(plain) == plain.length,
          "section '" + section.name + "' is shorter than it claims");
    } catch (DataFormatException _) {
      throw new DamagedFileException("section '" + section.name + "' cannot be decompressed");
    }
    section.bytes = plain;
    section.start = 0;
    section.size = plain.length;
  }

  private void attachRelocations(SectionHeader table, InputSection section) {
    DamagedFileException.require(
        section.type != SHT_NOBITS, "a section without content has relocations");
    section.relocations = elf.bytes();
    section.relocationStart = table.offset();
    section.relocationCount = (int) (table.size() / RELA_SIZE);
  }

  private void readGroup(SectionHeader header, Set<String> signatures) {
    ElfSymbol symbol = elf.symbols()[header.info()];
    String signature =
        symbol.type() == STT_SECTION ? elf.sections().get(symbol.section()).name() : symbol.name();
    ByteReader in = new ByteReader(elf.bytes(), header.offset());
    Group group = new Group(signature, (in.i32() & GRP_COMDAT) != 0, new ArrayList<>());
    boolean kept = !group.comdat || signatures.add(signature);
    for (long left = header.size() / Integer.BYTES - 1; left > 0; left--) {
      InputSection member = sections[in.i32()];
      if (member != null) {
        member.live &= kept;
        group.members.add(member);
      }
    }
    for (int i = 0; kept && group.members.size() > 1 && i < group.members.size(); i++) {
      group.members.get(i).keepWith(group.members.get((i + 1) % group.members.size()));
    }
    if (kept) {
      groups.add(group);
    }
  }
}
