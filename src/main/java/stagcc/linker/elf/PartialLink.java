package stagcc.linker.elf;

import static java.util.Objects.requireNonNull;
import static stagcc.object.elf.Elf.SHF_COMPRESSED;
import static stagcc.object.elf.Elf.SHF_EXECINSTR;
import static stagcc.object.elf.Elf.SHF_GROUP;
import static stagcc.object.elf.Elf.SHF_LINK_ORDER;
import static stagcc.object.elf.Elf.SHN_ABS;
import static stagcc.object.elf.Elf.SHN_COMMON;
import static stagcc.object.elf.Elf.SHN_UNDEF;
import static stagcc.object.elf.Elf.SHT_NOBITS;
import static stagcc.object.elf.Elf.SHT_PROGBITS;
import static stagcc.object.elf.Elf.STB_GLOBAL;
import static stagcc.object.elf.Elf.STB_LOCAL;
import static stagcc.object.elf.Elf.STB_WEAK;
import static stagcc.object.elf.Elf.STT_NOTYPE;
import static stagcc.object.elf.Elf.STT_SECTION;
import static stagcc.object.elf.Elf.STV_DEFAULT;

import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.object.elf.Elf;
import stagcc.object.elf.ElfSymbol;
import stagcc.object.elf.RelocatableWriter;

/** {@code -r}: joins objects into one object, keeping their relocations for a later link. */
final class PartialLink {
  /**
   * Sections are joined if all of this agrees. Members of groups stay apart, so that a later link
   * can drop them.
   */
  private record Identity(
      String name, int type, long flags, long entrySize, @Nullable InputSection alone) {}

  private final Link link;
  private final RelocatableWriter writer;
  private final Map<OutputSection, RelocatableWriter.Part> parts = new LinkedHashMap<>();
  private final Map<ObjectFile.Group, RelocatableWriter.Part> groups = new IdentityHashMap<>();

  private PartialLink(Link link) {
    this.link = link;
    writer = new RelocatableWriter(Elf.machine(link.context().target().cpu()));
  }

  static byte[] write(Link link) {
    new UnwindTables(link).prune();
    PartialLink partial = new PartialLink(link);
    partial.addSections();
    partial.addSymbols();
    partial.parts.forEach(
        (output, part) ->
            output.members.forEach(
                section ->
                    link.context()
                        .inspect(
                            section.object().name, () -> partial.addRelocations(section, part))));
    return partial.writer.write();
  }

  private void addSections() {
    Map<Identity, OutputSection> outputs = new LinkedHashMap<>();
    boolean executableStack = link.options().has(Switch.EXECUTABLE_STACK);
    for (ObjectFile file : link.objects()) {
      executableStack |= file.needsExecutableStack && !link.options().has(Switch.PLAIN_STACK);
      file.groups.forEach(group -> groups.put(group, writer.addGroup(group.comdat())));
      for (InputSection section : file.liveSections()) {
        Identity identity =
            new Identity(
                section.name,
                section.type,
                section.flags & ~SHF_COMPRESSED,
                section.entrySize,
                section.has(SHF_GROUP | SHF_LINK_ORDER) ? section : null);
        OutputSection output =
            outputs.computeIfAbsent(identity, _ -> new OutputSection(section.name, section));
        output.add(section);
      }
    }
    outputs.forEach(
        (identity, output) -> {
          output.place(0);
          byte[] bytes = link.context().allocate(output.type == SHT_NOBITS ? 0 : output.size);
          for (InputSection member :
              output.type == SHT_NOBITS ? List.<InputSection>of() : output.members) {
            System.arraycopy(
                member.bytes, member.start, bytes, (int) member.address, (int) member.size);
          }
          RelocatableWriter.Part part =
              writer.addSection(
                  output.name,
                  output.type,
                  identity.flags,
                  output.alignment,
                  identity.entrySize,
                  bytes,
                  output.size);
          parts.put(output, part);
          output.index = part.index();
          output.info =
              writer.addSymbol(
                  new ElfSymbol("", STB_LOCAL, STT_SECTION, STV_DEFAULT, part.index(), 0, 0));
        });
    writer.addSection(
        ".note.GNU-stack",
        SHT_PROGBITS,
        executableStack ? SHF_EXECINSTR : 0,
        1,
        0,
        InputSection.EMPTY,
        0);
  }

  private RelocatableWriter.Part part(InputSection section) {
    return requireNonNull(parts.get(section.output()));
  }

  private void addSymbols() {
    for (ObjectFile file : link.objects()) {
      for (LinkSymbol symbol : file.symbols) {
        if (symbol.binding == STB_LOCAL
            && symbol.type != STT_SECTION
            && !symbol.name.isEmpty()
            && (symbol.section == null || symbol.section.live)) {
          add(symbol);
        }
      }
    }
    link.symbols().all().forEach(this::add);
    for (ObjectFile file : link.objects()) {
      for (ObjectFile.Group group : file.groups) {
        RelocatableWriter.Part part = requireNonNull(groups.get(group));
        group.members().stream()
            .filter(member -> member.live)
            .forEach(member -> part.include(part(member)));
        LinkSymbol signature = link.symbols().find(group.signature());
        part.sign(
            signature != null
                ? signature.number
                : writer.addSymbol(
                    new ElfSymbol(
                        group.signature(),
                        STB_LOCAL,
                        STT_NOTYPE,
                        STV_DEFAULT,
                        part.index(),
                        0,
                        0)));
      }
      for (InputSection section : file.liveSections()) {
        section.companions.stream()
            .filter(other -> other.live && other.has(SHF_LINK_ORDER))
            .forEach(other -> part(other).linkTo(part(section)));
      }
    }
  }

  private void add(LinkSymbol symbol) {
    String name =
        symbol.version.isEmpty() || symbol.name.indexOf('@') >= 0
            ? symbol.name
            : symbol.name + "@@" + symbol.version;
    int binding =
        !symbol.isUndefined()
            ? symbol.binding
            : symbol.usedStrongly || !symbol.usedByObject ? STB_GLOBAL : STB_WEAK;
    int section =
        symbol.section != null
            ? symbol.section.output().index
            : symbol.isUndefined() ? SHN_UNDEF : symbol.isDefined() ? SHN_ABS : SHN_COMMON;
    symbol.number =
        writer.addSymbol(
            new ElfSymbol(
                name,
                binding,
                symbol.type,
                symbol.visibility,
                section,
                symbol.isDefined() ? symbol.address(0) : symbol.value,
                symbol.size));
  }

  private void addRelocations(InputSection section, RelocatableWriter.Part part) {
    for (int i = 0; i < section.relocationCount; i++) {
      LinkSymbol symbol = section.relocationSymbol(i);
      long offset = section.address + section.relocationOffset(i);
      if (symbol.section == null || (symbol.number != 0 && symbol.section.live)) {
        part.relocate(
            offset, section.relocationType(i), symbol.number, section.relocationAddend(i));
      } else if (symbol.section.live) {
        part.relocate(
            offset,
            section.relocationType(i),
            symbol.section.output().info,
            symbol.address(section.relocationAddend(i)));
      }
    }
  }
}
