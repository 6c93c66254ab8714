package stagcc.middle.lower;

import stagcc.source.Message;
import stagcc.source.Severity;
import stagcc.source.Warning;

/** What can be wrong with a function that is about to be emitted. */
public enum LoweringMessage implements Message {
  ARGUMENT_PACK("invalid use of '__builtin_va_arg_pack ()' in '%s', which is not inlined"),
  FORBIDDEN_CALL("call to '%s', which has the attribute 'error': %s"),
  DISCOURAGED_CALL(
      "call to '%s', which has the attribute 'warning': %s", Warning.ATTRIBUTE_WARNING);

  private final Form form;

  LoweringMessage(String format) {
    form = new Form(Severity.ERROR, format, null);
  }

  LoweringMessage(String format, Warning warning) {
    form = new Form(Severity.WARNING, format, warning);
  }

  @Override
  public Form form() {
    return form;
  }
}
