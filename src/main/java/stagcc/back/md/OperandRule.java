package stagcc.back.md;

import stagcc.ir.rtl.Form;
import stagcc.target.Mode;

/**
 * What a pattern asks of one operand.
 *
 * @param mode VOID if any will do
 * @param tiedTo the output whose register it must arrive in, or {@link #NONE}
 * @param register the one hard register that it must be in, or {@link #NONE}
 * @param mayBeSpilled whether the allocator may leave it in memory
 * @param isScratch whether it is a temporary, and no part of the meaning
 */
public record OperandRule(
    Mode mode,
    Predicate predicate,
    Form.Role role,
    int tiedTo,
    int register,
    boolean mayBeSpilled,
    boolean isScratch) {
  public static final int NONE = -1;
}
