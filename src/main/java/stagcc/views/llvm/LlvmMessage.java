package stagcc.views.llvm;

import stagcc.source.Message;
import stagcc.source.Severity;

/** What LLVM IR cannot express. */
public enum LlvmMessage implements Message {
  INEXPRESSIBLE("'-emit-llvm' cannot express %s");

  private final Form form;

  LlvmMessage(String format) {
    form = new Form(Severity.ERROR, format, null);
  }

  @Override
  public Form form() {
    return form;
  }
}
