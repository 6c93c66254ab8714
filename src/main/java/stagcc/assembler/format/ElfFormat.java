package stagcc.assembler.format;

import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Contents;
import stagcc.assembler.unit.Definition;
import stagcc.assembler.unit.ObjectFormat;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Section;
import stagcc.settings.Visibility;

/** ELF objects. */
public final class ElfFormat implements ObjectFormat {
  @Override
  public Contents.Header header(Section section) {
    Section.Kind kind = section.kind();
    return ElfSections.header(section.elfName(), kind.elfFlags(), kind.elfType(), kind.entrySize());
  }

  @Override
  public Contents.Header frameSection() {
    return ElfSections.header(".eh_frame", "a", "", 0);
  }

  @Override
  public void markCompiled(Assembly assembly) {
    assembly.section(ElfSections.header(".note.GNU-stack", "", "", 0));
  }

  /** As in GNU as, a jump to a global of the same section is direct unless it asks for the PLT. */
  @Override
  public boolean bindsLocally(Definition symbol, Modifier modifier, boolean isJump) {
    if ((modifier != Modifier.NONE && modifier != Modifier.PLT)
        || symbol.kind == Definition.Kind.INDIRECT_FUNCTION) {
      return false;
    }
    return !symbol.isExternal()
        || (isJump
            && symbol.binding == Definition.Binding.GLOBAL
            && (modifier == Modifier.NONE || symbol.visibility != Visibility.DEFAULT));
  }

  @Override
  public byte[] write(Assembly assembly) {
    return new ElfObject(assembly).write();
  }
}
