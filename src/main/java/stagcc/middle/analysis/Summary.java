package stagcc.middle.analysis;

import org.jspecify.annotations.Nullable;

/**
 * What callers need to know of an optimized function.
 *
 * @param size an estimate, in machine instructions
 * @param frameBytes the size of its slots
 * @param obstacle why it cannot be inlined, if it cannot
 * @param parameterBonus for each parameter, the size that is saved if it is a constant
 */
@SuppressWarnings("ArrayRecordComponent")
public record Summary(
    int size,
    long frameBytes,
    @Nullable String obstacle,
    boolean hasLoops,
    int[] parameterBonus,
    Effects effects) {}
