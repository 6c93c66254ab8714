package stagcc.back.machine;

import stagcc.source.Message;
import stagcc.source.Severity;

/** The back end's diagnostics. */
public enum BackMessage implements Message {
  ASM_IMPOSSIBLE_CONSTRAINT("impossible constraint '%s' in 'asm'"),
  ASM_OUT_OF_REGISTERS("'asm' operands need more registers than there are"),
  ASM_UNKNOWN_REGISTER("unknown register name '%s' in 'asm'"),
  ASM_RESERVED_REGISTER("'%s' cannot be used in 'asm' here: it is the frame pointer"),
  ASM_BAD_REFERENCE("invalid 'asm': cannot print operand '%s'"),
  FRAME_TOO_LARGE("the local variables of '%s' take more than 2 GB of stack"),
  UNSUPPORTED_ON_TARGET("%s is not supported on %s");

  private final Form form;

  BackMessage(String format) {
    form = new Form(Severity.ERROR, format, null);
  }

  @Override
  public Form form() {
    return form;
  }
}
