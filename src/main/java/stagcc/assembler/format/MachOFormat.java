package stagcc.assembler.format;

import static stagcc.source.SourceMap.NOWHERE;

import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Contents;
import stagcc.assembler.unit.Definition;
import stagcc.assembler.unit.ObjectFormat;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Section;
import stagcc.object.macho.MachO;

/** Mach-O objects. */
public final class MachOFormat implements ObjectFormat {
  private static final Section COMPACT_UNWIND =
      Section.named("__LD,__compact_unwind,regular,debug", Section.Kind.DEBUG);

  @Override
  public Contents.Header header(Section section) {
    return MachOSections.header(section.machOSpecifier());
  }

  @Override
  public Contents.Header frameSection() {
    return MachOSections.header(
        "__TEXT,__eh_frame,coalesced,no_toc+strip_static_syms+live_support");
  }

  /**
   * A compact entry that says to use DWARF. Without one, Apple's linker tries to make its own, and
   * warns when it cannot.
   */
  @Override
  public void indexFrame(Assembly assembly, Label function, long size) {
    assembly.enter(assembly.section(COMPACT_UNWIND));
    assembly.align(Long.BYTES, 0, 0);
    Assembly.value(assembly, Long.BYTES, function.reference(), NOWHERE);
    assembly
        .bytes()
        .u32(size)
        .u32(MachO.dwarfUnwindMode(MachO.cpuType(assembly.target().cpu())))
        .u64(0)
        .u64(0);
    assembly.enter(assembly.previous());
  }

  @Override
  public void markCompiled(Assembly assembly) {
    assembly.splitAtSymbols();
  }

  /** A linker may move or drop whatever starts at a symbol, so only a temporary label stays put. */
  @Override
  public boolean bindsLocally(Definition symbol, Modifier modifier, boolean isJump) {
    return symbol.isTemporary() && (modifier == Modifier.NONE || modifier == Modifier.PLT);
  }

  @Override
  public byte[] write(Assembly assembly) {
    return new MachOObject(assembly).write();
  }
}
