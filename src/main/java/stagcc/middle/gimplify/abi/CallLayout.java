package stagcc.middle.gimplify.abi;

import java.util.List;
import stagcc.ir.gimple.Signature;

/**
 * How everything in one call travels, and the signature that lists those places in order.
 *
 * @param preserved how many of the last parameters come back unchanged as the last results
 */
public record CallLayout(
    Passing result, List<Passing> arguments, Signature signature, int preserved) {
  public boolean returnsInMemory() {
    return result.kind() == Passing.Kind.REFERENCE;
  }
}
