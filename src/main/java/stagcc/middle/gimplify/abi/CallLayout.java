package stagcc.middle.gimplify.abi;

import java.util.List;
import stagcc.ir.gimple.Signature;

/** How everything in one call travels, and the signature that lists those places in order. */
public record CallLayout(Passing result, List<Passing> arguments, Signature signature) {
  public boolean returnsInMemory() {
    return result.kind() == Passing.Kind.REFERENCE;
  }
}
