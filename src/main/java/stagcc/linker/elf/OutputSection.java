package stagcc.linker.elf;

import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHF_COMPRESSED;
import static stagcc.object.elf.Elf.SHF_EXECINSTR;
import static stagcc.object.elf.Elf.SHF_GNU_RETAIN;
import static stagcc.object.elf.Elf.SHF_GROUP;
import static stagcc.object.elf.Elf.SHF_LINK_ORDER;
import static stagcc.object.elf.Elf.SHF_MERGE;
import static stagcc.object.elf.Elf.SHF_STRINGS;
import static stagcc.object.elf.Elf.SHF_TLS;
import static stagcc.object.elf.Elf.SHF_WRITE;
import static stagcc.object.elf.Elf.SHT_NOBITS;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.object.LittleEndian;

/** A section of the output, and the input sections in it. */
final class OutputSection {
  final String name;
  final List<InputSection> members = new ArrayList<>();
  int type;
  long flags;
  long entrySize;
  long alignment = 1;
  long address;
  long offset;
  long size;

  /** The index in the section table. */
  int index;

  @Nullable InputSection link;
  int info;

  OutputSection(String name, InputSection first) {
    this.name = name;
    type = first.type;
    entrySize = first.entrySize;
    flags = first.flags & ~(SHF_GROUP | SHF_COMPRESSED | SHF_GNU_RETAIN | SHF_LINK_ORDER);
  }

  void add(InputSection member) {
    members.add(member);
    member.output = this;
    alignment = Math.max(alignment, member.alignment);
    type = type == SHT_NOBITS ? member.type : type;
    flags |= member.flags & (SHF_WRITE | SHF_ALLOC | SHF_EXECINSTR | SHF_TLS);
    if (member.entrySize != entrySize || !member.has(SHF_MERGE)) {
      flags &= ~(SHF_MERGE | SHF_STRINGS);
    }
    entrySize = member.entrySize == entrySize ? entrySize : 0;
  }

  boolean has(long flag) {
    return (flags & flag) != 0;
  }

  long end() {
    return address + size;
  }

  /** Puts the section at an address, and its members one after another. */
  void place(long start) {
    address = start;
    long next = start;
    for (InputSection member : members) {
      member.address = LittleEndian.alignUp(next, member.alignment);
      next = member.address + member.size;
    }
    size = next - start;
  }
}
