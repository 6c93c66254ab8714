package stagcc.middle.analysis;

import org.jspecify.annotations.Nullable;

/**
 * What callers need to know of an optimized function.
 *
 * @param size an estimate, in machine instructions
 * @param frameBytes the size of its slots
 * @param obstacle why it cannot be inlined, if it cannot
 * @param parameterBonus for each parameter, the size that is saved if it is a constant
 * @param resultCuts as bits, the offsets at which its stores through its first parameter begin and
 *     end
 */
@SuppressWarnings("ArrayRecordComponent")
public record Summary(
    int size,
    long frameBytes,
    @Nullable String obstacle,
    boolean hasLoops,
    int[] parameterBonus,
    long resultCuts,
    Effects effects) {}
