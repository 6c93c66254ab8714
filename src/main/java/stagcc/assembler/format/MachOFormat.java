package stagcc.assembler.format;

import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Contents;
import stagcc.assembler.unit.Definition;
import stagcc.assembler.unit.ObjectFormat;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Section;

/** Mach-O objects. */
public final class MachOFormat implements ObjectFormat {
  @Override
  public Contents.Header header(Section section) {
    return MachOSections.header(section.machOSpecifier());
  }

  @Override
  public Contents.Header frameSection() {
    return MachOSections.header(
        "__TEXT,__eh_frame,coalesced,no_toc+strip_static_syms+live_support");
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
