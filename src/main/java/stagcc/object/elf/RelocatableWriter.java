package stagcc.object.elf;

import static stagcc.object.elf.Elf.ET_REL;
import static stagcc.object.elf.Elf.FILE_HEADER_SIZE;
import static stagcc.object.elf.Elf.GRP_COMDAT;
import static stagcc.object.elf.Elf.RELA_SIZE;
import static stagcc.object.elf.Elf.SECTION_HEADER_SIZE;
import static stagcc.object.elf.Elf.SHF_GNU_RETAIN;
import static stagcc.object.elf.Elf.SHF_GROUP;
import static stagcc.object.elf.Elf.SHF_INFO_LINK;
import static stagcc.object.elf.Elf.SHN_LORESERVE;
import static stagcc.object.elf.Elf.SHT_GROUP;
import static stagcc.object.elf.Elf.SHT_RELA;
import static stagcc.object.elf.Elf.SHT_STRTAB;
import static stagcc.object.elf.Elf.SHT_SYMTAB;
import static stagcc.object.elf.Elf.SHT_SYMTAB_SHNDX;
import static stagcc.object.elf.Elf.STB_GNU_UNIQUE;
import static stagcc.object.elf.Elf.STB_LOCAL;
import static stagcc.object.elf.Elf.STT_GNU_IFUNC;
import static stagcc.object.elf.Elf.SYMBOL_SIZE;

import java.util.ArrayList;
import java.util.List;
import stagcc.object.ByteWriter;
import stagcc.object.Field;
import stagcc.object.LittleEndian;
import stagcc.object.StringTable;

/**
 * Writes an ELF object, for the assembler and for {@code ld -r}. Add the sections, then the
 * symbols, in any order of binding.
 */
public final class RelocatableWriter {
  /** A section and its relocations. */
  public static final class Part {
    private final SectionHeader header;
    private final byte[] bytes;
    private final int index;
    private final ByteWriter relocations = new ByteWriter(0);
    private final List<Part> members = new ArrayList<>();
    private int signature;
    private int link;
    private int relocationIndex;

    private Part(SectionHeader header, byte[] bytes, int index) {
      this.header = header;
      this.bytes = bytes;
      this.index = index;
    }

    public int index() {
      return index;
    }

    /** Adds a relocation against a symbol that {@link #addSymbol} numbered. */
    public void relocate(long offset, int type, int symbol, long addend) {
      relocations.u64(offset).u32(type).u32(symbol).u64(addend);
    }

    /** For a group: adds a member. */
    public void include(Part member) {
      members.add(member);
    }

    /** For a group: names the symbol that identifies it. */
    public void sign(int symbol) {
      signature = symbol;
    }

    /** For {@code SHF_LINK_ORDER}: names the section that this one describes. */
    public void linkTo(Part other) {
      link = other.index;
    }
  }

  private static final int SYMBOL_IN_RELOCATION = 12;

  private final int machine;
  private final List<Part> parts = new ArrayList<>();
  private final List<ElfSymbol> symbols = new ArrayList<>(List.of(ElfSymbol.NULL));
  private final List<SectionHeader> headers = new ArrayList<>();
  private ByteWriter out = new ByteWriter(0);
  private int locals = 1;
  private boolean usesGnuFeatures;

  public RelocatableWriter(int machine) {
    this.machine = machine;
  }

  public Part addSection(
      String name, int type, long flags, long alignment, long entrySize, byte[] bytes, long size) {
    Part part =
        new Part(
            new SectionHeader(name, type, flags, 0, 0, size, 0, 0, alignment, entrySize),
            bytes,
            parts.size() + 1);
    parts.add(part);
    usesGnuFeatures |= (flags & SHF_GNU_RETAIN) != 0;
    return part;
  }

  /** Adds a section group, which must come before its members. */
  public Part addGroup(boolean comdat) {
    return addSection(
        ".group",
        SHT_GROUP,
        0,
        Integer.BYTES,
        Integer.BYTES,
        new ByteWriter().u32(comdat ? GRP_COMDAT : 0).toArray(),
        0);
  }

  /** Returns the number by which relocations name the symbol. */
  public int addSymbol(ElfSymbol symbol) {
    symbols.add(symbol);
    locals += symbol.binding() == STB_LOCAL ? 1 : 0;
    usesGnuFeatures |= symbol.type() == STT_GNU_IFUNC || symbol.binding() == STB_GNU_UNIQUE;
    return symbols.size() - 1;
  }

  public byte[] write() {
    int symbolTable = parts.size() + 1;
    int capacity = symbols.size() * 2 * SYMBOL_SIZE + Field.PAGE;
    for (Part part : parts) {
      part.relocationIndex = part.relocations.size() > 0 ? symbolTable++ : 0;
      capacity += part.bytes.length + part.relocations.size() + 4 * SECTION_HEADER_SIZE;
    }
    out = new ByteWriter(capacity).zeros(FILE_HEADER_SIZE);
    int[] numbers = numberLocalsFirst();
    for (Part part : parts) {
      writePart(part, symbolTable, numbers);
    }
    for (Part part : parts) {
      if (part.relocationIndex != 0) {
        writeRelocations(part, symbolTable, numbers);
      }
    }
    writeSymbols(symbolTable, numbers);
    return writeHeaders();
  }

  private int[] numberLocalsFirst() {
    int[] numbers = new int[symbols.size()];
    int local = 0;
    int global = locals;
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = symbols.get(i).binding() == STB_LOCAL ? local++ : global++;
    }
    return numbers;
  }

  private void writePart(Part part, int symbolTable, int[] numbers) {
    SectionHeader header = part.header;
    int offset = out.align(Math.min(header.alignment(), Field.PAGE)).size();
    out.bytes(part.bytes);
    for (Part member : part.members) {
      out.u32(member.index);
      if (member.relocationIndex != 0) {
        out.u32(member.relocationIndex);
      }
    }
    boolean group = header.type() == SHT_GROUP;
    headers.add(
        new SectionHeader(
            header.name(),
            header.type(),
            header.flags(),
            0,
            offset,
            group ? out.size() - offset : header.size(),
            group ? symbolTable : part.link,
            numbers[part.signature],
            header.alignment(),
            header.entrySize()));
  }

  private void writeRelocations(Part part, int symbolTable, int[] numbers) {
    ByteWriter entries = part.relocations;
    for (int at = SYMBOL_IN_RELOCATION; at < entries.size(); at += RELA_SIZE) {
      entries.patch32(at, numbers[LittleEndian.i32(entries.array(), at)]);
    }
    table(
        ".rela" + part.header.name(),
        SHT_RELA,
        SHF_INFO_LINK | part.header.flags() & SHF_GROUP,
        entries,
        symbolTable,
        part.index,
        RELA_SIZE);
  }

  private void writeSymbols(int symbolTable, int[] numbers) {
    ElfSymbol[] ordered = new ElfSymbol[numbers.length];
    for (int i = 0; i < numbers.length; i++) {
      ordered[numbers[i]] = symbols.get(i);
    }
    StringTable names = new StringTable();
    ByteWriter entries = new ByteWriter(ordered.length * SYMBOL_SIZE);
    for (ElfSymbol symbol : ordered) {
      symbol.write(entries, names.add(symbol.name()));
    }
    table(".symtab", SHT_SYMTAB, 0, entries, symbolTable + 1, locals, SYMBOL_SIZE);
    table(".strtab", SHT_STRTAB, 0, names.bytes(), 0, 0, 0);
    if (parts.size() + 1 >= SHN_LORESERVE) {
      ByteWriter indices = new ByteWriter();
      for (ElfSymbol symbol : ordered) {
        indices.u32(symbol.section() >= SHN_LORESERVE ? symbol.section() : 0);
      }
      table(".symtab_shndx", SHT_SYMTAB_SHNDX, 0, indices, symbolTable, 0, Integer.BYTES);
    }
  }

  private byte[] writeHeaders() {
    StringTable names = new StringTable();
    names.intern(".shstrtab");
    headers.forEach(header -> names.intern(header.name()));
    table(".shstrtab", SHT_STRTAB, 0, names.bytes(), 0, 0, 0);
    FileHeader file =
        new FileHeader(
            ET_REL,
            machine,
            usesGnuFeatures,
            0,
            0,
            out.align(Long.BYTES).size(),
            headers.size() + 1);
    file.firstSection().write(out, 0);
    headers.forEach(header -> header.write(out, names.intern(header.name())));
    System.arraycopy(file.toBytes(), 0, out.array(), 0, FILE_HEADER_SIZE);
    return out.toArray();
  }

  private void table(
      String name, int type, long flags, ByteWriter content, int link, int info, int entrySize) {
    int alignment = Math.clamp(entrySize, 1, Long.BYTES);
    headers.add(
        new SectionHeader(
            name,
            type,
            flags,
            0,
            out.align(alignment).size(),
            content.size(),
            link,
            info,
            alignment,
            entrySize));
    out.bytes(content);
  }
}
