package stagcc.ir.rtl;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Slot;

/**
 * For debug information, a list of where variables are just before an instruction.
 *
 * @param place a hard register or a frame slot
 */
public record Whereabout(Slot variable, Rtx place, @Nullable Whereabout next) {}
