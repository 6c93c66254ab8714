package stagcc.views.llvm;

import stagcc.source.Message;
import stagcc.source.Severity;

/** What LLVM IR cannot express. */
public enum LlvmMessage implements Message {
  INEXPRESSIBLE("'-emit-llvm' cannot express %s");

  private final String format;

  LlvmMessage(String format) {
    this.format = format;
  }

  @Override
  public Severity severity() {
    return Severity.ERROR;
  }

  @Override
  public String format() {
    return format;
  }
}
