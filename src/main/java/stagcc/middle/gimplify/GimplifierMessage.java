package stagcc.middle.gimplify;

import stagcc.source.Message;
import stagcc.source.Severity;

/** What cannot be said in GIMPLE. */
public enum GimplifierMessage implements Message {
  IMPOSSIBLE_ASM_OPERAND("an asm operand of type '%s' must be in memory"),
  OVERALIGNED_VARIABLE_ARGUMENT(
      "a variable argument aligned to more than 16 bytes is not supported"),
  WIDE_VECTOR_IN_CALL(
      "with AVX, passing a 32-byte vector between files is not supported; pass its address"),
  CLEANUP_WITH_EXCEPTIONS(
      "running the cleanup of '%s' when an exception passes is not supported; remove -fexceptions"),
  MISPLACED_ARGUMENT_PACK("__builtin_va_arg_pack () can only be the last argument of a call");

  private final Form form;

  GimplifierMessage(String format) {
    form = new Form(Severity.ERROR, format, null);
  }

  @Override
  public Form form() {
    return form;
  }
}
