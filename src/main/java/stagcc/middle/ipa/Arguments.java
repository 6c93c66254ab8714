package stagcc.middle.ipa;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.CallGraph;
import stagcc.middle.analysis.Program;
import stagcc.middle.analysis.Remark;

/**
 * For functions whose callers are all known: puts in an argument that is the same constant in every
 * call, and stops passing the arguments that are not used.
 */
public final class Arguments {
  private Arguments() {}

  public static void propagate(Program program) {
    CallGraph graph = program.callGraph();
    // Callers first, so that a constant travels down a chain of calls.
    for (List<GimpleFunction> wave : graph.waves().reversed()) {
      for (GimpleFunction function : wave) {
        if (isChangeable(graph.of(function), function)) {
          propagate(program, function, graph.of(function).calls());
        }
      }
    }
  }

  public static void dropUnused(Program program) {
    CallGraph graph = program.callGraph();
    for (GimpleFunction function : program.unit().functions()) {
      if (isChangeable(graph.of(function), function)) {
        dropParameters(program, function, graph.of(function).calls());
      }
    }
  }

  private static boolean isChangeable(CallGraph.Node node, GimpleFunction function) {
    if (!node.isLocal() || function.signature().variadic()) {
      return false;
    }
    for (Instruction call : node.calls()) {
      if (!call.signature().equals(function.signature())) {
        return false;
      }
    }
    return true;
  }

  private static void propagate(Program program, GimpleFunction function, List<Instruction> calls) {
    for (Instruction at = function.entry().first();
        at != null && at.opcode() == Opcode.PARAMETER;
        at = at.next()) {
      int index = (int) at.immediate();
      Value common = null;
      boolean same = !function.signature().parameters().get(index).isOnStack();
      for (int i = 0; same && i < calls.size(); i++) {
        Value argument = calls.get(i).operand(index + 1);
        if (argument != at) {
          same =
              (argument instanceof Constant || argument instanceof Symbol)
                  && (common == null || common.isSame(argument));
          common = argument;
        }
      }
      if (same && common != null) {
        at.replaceWith(common);
        program
            .remarks()
            .add(
                new Remark(
                    false,
                    function.symbol().location(),
                    "argument "
                        + (index + 1)
                        + " of "
                        + function.name()
                        + " is the same in every call"));
      }
    }
  }

  private static void dropParameters(
      Program program, GimpleFunction function, List<Instruction> calls) {
    Signature before = function.signature();
    List<Instruction> kept = new ArrayList<>();
    for (Instruction at = function.entry().first();
        at != null && at.opcode() == Opcode.PARAMETER;
        at = at.next()) {
      kept.add(at);
    }
    if (kept.size() == before.parameters().size()
        || before.stackBytes() > 0
        || before.registers(Place.Kind.RESULT_ADDRESS) > 0) {
      return;
    }
    kept.sort(Comparator.comparingLong(Instruction::immediate));
    Signature after = new Signature(List.of(), before.results(), false, 0);
    for (Instruction parameter : kept) {
      after = after.with(program.settings().target(), parameter.mode());
    }
    for (Instruction call : calls) {
      Value[] operands = new Value[kept.size() + 1];
      Arrays.setAll(
          operands, i -> call.operand(i == 0 ? 0 : (int) kept.get(i - 1).immediate() + 1));
      call.setOperands(operands);
      call.setSignature(after);
    }
    for (int i = 0; i < kept.size(); i++) {
      kept.get(i).setImmediate(i);
    }
    function.setSignature(after);
  }
}
