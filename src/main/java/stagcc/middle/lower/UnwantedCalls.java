package stagcc.middle.lower;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import stagcc.ir.generic.Function;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Symbol;
import stagcc.source.Diagnostics;

/**
 * Reports the calls that remain to functions with the attribute {@code error} or {@code warning}. A
 * call is known by its location, since a harmless declaration may name the same symbol.
 */
public final class UnwantedCalls {
  private UnwantedCalls() {}

  public static void report(GimpleUnit unit, Diagnostics diagnostics) {
    if (unit.unwantedCalls().isEmpty()) {
      return;
    }
    for (Symbol symbol : unit.symbols()) {
      GimpleFunction body = symbol.body();
      if (body != null && !symbol.has(Symbol.Attribute.INLINE_ONLY)) {
        body.blocks().forEach(block -> report(block, unit.unwantedCalls(), diagnostics));
      }
    }
  }

  private static void report(
      Block block, Map<Integer, Function> unwanted, Diagnostics diagnostics) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      Function callee = at.opcode() == Opcode.CALL ? unwanted.get(at.location()) : null;
      if (callee != null) {
        Function.Complaint complaint = requireNonNull(callee.complaint());
        diagnostics.report(
            complaint.isError() ? LoweringMessage.FORBIDDEN_CALL : LoweringMessage.DISCOURAGED_CALL,
            at.location(),
            callee,
            complaint.text());
      }
    }
  }
}
