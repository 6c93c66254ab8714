package stagcc.middle.lower;

import stagcc.source.Message;
import stagcc.source.Severity;

/** What can be wrong with a function that is about to be emitted. */
public enum LoweringMessage implements Message {
  ARGUMENT_PACK("invalid use of '__builtin_va_arg_pack ()' in '%s', which is not inlined");

  private final Form form;

  LoweringMessage(String format) {
    form = new Form(Severity.ERROR, format, null);
  }

  @Override
  public Form form() {
    return form;
  }
}
