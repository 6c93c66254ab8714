package stagcc.middle.ipa;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Origins;
import stagcc.middle.analysis.Program;
import stagcc.middle.analysis.Remark;

/**
 * Finds the static variables whose addresses go nowhere, so that no pointer can alias them; and
 * among those, the ones that are never written, whose contents are then constants.
 */
public final class StaticVariables {
  /** Zeros take no room in the file only while they are writable. */
  private static final int MOST_CONSTANT_ZEROS = 64;

  private StaticVariables() {}

  public static void run(Program program) {
    Set<Value> escaped = new HashSet<>();
    Set<Value> written = new HashSet<>();
    List<Symbol> candidates = new ArrayList<>();
    for (Symbol symbol : program.unit().symbols()) {
      if (symbol.aliased() != null) {
        escaped.add(symbol.aliased());
      }
      Data data = symbol.data();
      if (data != null) {
        data.relocations().forEach(relocation -> escaped.add(relocation.target()));
        if (isCandidate(symbol)) {
          candidates.add(symbol);
        }
      }
    }
    if (candidates.isEmpty() || !program.unit().assembly().isEmpty()) {
      return;
    }

    candidates.forEach(symbol -> symbol.add(Symbol.Attribute.PRIVATE));
    for (GimpleFunction function : program.unit().functions()) {
      scan(program, function, escaped, written);
    }
    for (Symbol symbol : candidates) {
      symbol.set(Symbol.Attribute.PRIVATE, !escaped.contains(symbol));
      boolean largeZeros =
          symbol.size() > MOST_CONSTANT_ZEROS && Objects.requireNonNull(symbol.data()).isZero();
      if (!escaped.contains(symbol)
          && !written.contains(symbol)
          && !largeZeros
          && !symbol.isThreadLocal()) {
        symbol.add(Symbol.Attribute.READ_ONLY);
        program
            .remarks()
            .add(new Remark(false, symbol.location(), "'" + symbol.name() + "' is never written"));
      }
    }
  }

  private static boolean isCandidate(Symbol symbol) {
    return symbol.linkage() == Symbol.Linkage.INTERNAL
        && !symbol.has(Symbol.Attribute.USED)
        && !symbol.has(Symbol.Attribute.READ_ONLY)
        && symbol.section() == null
        && !symbol.has(Symbol.Attribute.ANONYMOUS);
  }

  private static void scan(
      Program program, GimpleFunction function, Set<Value> escaped, Set<Value> written) {
    if (!namesCandidate(function)) {
      return;
    }
    Origins origins = new Origins(new Context(program, function, false));
    escaped.addAll(origins.escaped());
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        boolean writes =
            at.opcode() == Opcode.STORE
                || at.opcode() == Opcode.MEMORY_COPY
                || at.opcode() == Opcode.MEMORY_SET;
        if (writes || at.has(Instruction.VOLATILE)) {
          written.add(origins.loosely(at.operand(0)));
        }
        if (at.opcode() == Opcode.MEMORY_COPY && at.has(Instruction.VOLATILE)) {
          written.add(origins.loosely(at.operand(1)));
        }
      }
    }
  }

  private static boolean namesCandidate(GimpleFunction function) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount(); i++) {
          if (at.operand(i) instanceof Symbol symbol && symbol.has(Symbol.Attribute.PRIVATE)) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
