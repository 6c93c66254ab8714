package stagcc.middle.ipa;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.middle.analysis.CallGraph;
import stagcc.middle.analysis.Program;
import stagcc.middle.analysis.Remark;
import stagcc.middle.scalar.Likeness;

/** Lets calls of a static function go to another with the same body, so that it can be removed. */
public final class IdenticalFunctions {
  private static final int MOST_RIVALS = 8;

  private IdenticalFunctions() {}

  public static void run(Program program) {
    CallGraph graph = program.callGraph();
    Map<Integer, List<GimpleFunction>> seen = new HashMap<>();
    for (GimpleFunction function : program.unit().functions()) {
      Symbol symbol = function.symbol();
      if (!program.isFinal(symbol)
          || !function.labels().isEmpty()
          || symbol.section() != null
          || symbol.has(Symbol.Attribute.NO_IPA)) {
        continue;
      }
      function.renumber();
      int hash =
          function.blocks().size()
              + Likeness.hash(function.entry())
              + Likeness.hash(function.blocks().getLast());
      List<GimpleFunction> rivals = seen.computeIfAbsent(hash, _ -> new ArrayList<>());
      // Two functions whose addresses are taken must have different ones.
      GimpleFunction twin =
          !graph.of(function).isLocal()
              ? null
              : rivals.stream()
                  .limit(MOST_RIVALS)
                  .filter(rival -> areTwins(rival, function))
                  .findFirst()
                  .orElse(null);
      if (twin == null) {
        rivals.add(function);
        continue;
      }
      for (int i = 0; i < twin.blocks().size(); i++) {
        Likeness.standIn(twin.blocks().get(i), function.blocks().get(i));
      }
      program
          .remarks()
          .add(
              new Remark(
                  false, symbol.location(), symbol.name() + " is the same as " + twin.name()));
      program.unit().merge(symbol, twin.symbol());
    }
  }

  private static boolean areTwins(GimpleFunction first, GimpleFunction second) {
    if (!first.signature().equals(second.signature())
        || first.blocks().size() != second.blocks().size()
        || first.slots().size() != second.slots().size()
        || first.symbol().has(Symbol.Attribute.NO_STACK_PROTECTOR)
            != second.symbol().has(Symbol.Attribute.NO_STACK_PROTECTOR)
        || first.symbol().has(Symbol.Attribute.COLD)
            != second.symbol().has(Symbol.Attribute.COLD)) {
      return false;
    }
    Likeness likeness = new Likeness();
    for (int i = 0; i < first.slots().size(); i++) {
      Slot a = first.slots().get(i);
      Slot b = second.slots().get(i);
      if (a.size() != b.size() || a.alignment() != b.alignment()) {
        return false;
      }
      likeness.pair(a, b);
    }
    int count = first.blocks().size();
    return IntStream.range(0, count)
            .allMatch(
                i ->
                    likeness.pair(first.blocks().get(i), second.blocks().get(i))
                        && haveSameEdges(first.blocks().get(i), second.blocks().get(i)))
        && IntStream.range(0, count)
            .allMatch(i -> likeness.sameOperands(first.blocks().get(i), second.blocks().get(i)));
  }

  /** The blocks' ids are their indices by now. */
  private static boolean haveSameEdges(Block first, Block second) {
    return IntStream.range(0, first.successorCount())
        .allMatch(
            i ->
                first.successor(i).id() == second.successor(i).id()
                    && first.indexInSuccessor(i) == second.indexInSuccessor(i));
  }
}
