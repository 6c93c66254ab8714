package stagcc.middle.loop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Loop;
import stagcc.middle.analysis.Uses;
import stagcc.middle.edit.Duplicator;
import stagcc.settings.Flag;

/**
 * Unrolls a counted loop of one block, so that its test and its increments run less often. A loop
 * that passes values along a chain of variables is unrolled by the chain's length, which removes
 * the moves.
 */
public final class Unrolling {
  private static final int LARGEST = 16;
  private static final int LARGEST_WITH_CHAIN = 160;
  private static final int FACTOR = 4;

  private Unrolling() {}

  public static void run(Context context) {
    if (!context.settings().has(Flag.UNROLL_LOOPS) || context.favorsSize()) {
      return;
    }
    List<CountedLoop> loops = new ArrayList<>();
    for (Loop loop : LoopForm.simpleLoops(context)) {
      CountedLoop counted =
          loop.blocks().size() == 1
                  && !context.finishedLoops().contains(loop.header())
                  && LoopForm.isPlain(loop)
              ? CountedLoop.of(context, loop)
              : null;
      if (counted != null && factor(context, counted) > 1) {
        loops.add(counted);
      }
    }
    if (loops.isEmpty()) {
      return;
    }
    Uses uses = new Uses(context.function());
    Duplicator duplicator = new Duplicator(context);
    loops.forEach(
        counted -> unroll(context, counted, duplicator, LoopForm.results(counted.loop(), uses)));
    duplicator.repair();
  }

  private static int factor(Context context, CountedLoop counted) {
    Loop loop = counted.loop();
    int size = Costs.size(loop.header());
    long iterations = counted.constantIterations(context);
    int chain = Integer.highestOneBit(longestChain(loop));
    if (chain > 1
        && iterations > 0
        && iterations % chain == 0
        && size * chain <= LARGEST_WITH_CHAIN * Math.min(2, context.generosity())) {
      return chain;
    }
    if (iterations < 0 ? context.generosity() == 1 : iterations % FACTOR != 0) {
      return 1;
    }
    return size * FACTOR <= LARGEST * Math.min(FACTOR, context.generosity()) ? FACTOR : 1;
  }

  /** The most phis that a value passes through, one after the other. */
  private static int longestChain(Loop loop) {
    int longest = 1;
    for (Instruction phi = loop.header().firstPhi(); phi != null; phi = phi.nextPhi()) {
      int length = 1;
      for (Value at = loop.next(phi);
          length <= 2 * FACTOR && at.opcode() == Opcode.PHI && !loop.isInvariant(at);
          at = loop.next((Instruction) at)) {
        length++;
      }
      longest = Math.max(longest, length);
    }
    return longest;
  }

  private static void unroll(
      Context context, CountedLoop counted, Duplicator duplicator, List<Instruction> results) {
    Loop loop = counted.loop();
    Block header = loop.header();
    int factor = factor(context, counted);
    StripMining strips = new StripMining(context, counted, factor);
    Map<Instruction, Instruction> phis = new LinkedHashMap<>();
    for (Instruction phi = header.firstPhi(); phi != null; phi = phi.nextPhi()) {
      phis.put(phi, strips.carry(loop.initial(phi)));
    }
    Map<Value, Value> copies = new HashMap<>(phis);
    Map<Value, Value> lastValues = new HashMap<>();
    Map<Instruction, Recurrence> recurrences = new LinkedHashMap<>();
    for (Instruction phi : phis.keySet()) {
      Recurrence recurrence = Recurrence.of(loop, phi, results);
      if (recurrence != null) {
        recurrences.put(phi, recurrence);
        copies.put(phi, Constant.of(phi.mode(), 0));
      }
    }
    Set<Value> regrouped =
        recurrences.values().stream()
            .flatMap(recurrence -> recurrence.steps().stream())
            .collect(Collectors.toSet());
    for (int round = 0; round < factor; round++) {
      for (Instruction at = header.firstOrdinary();
          at != null && at != header.terminator();
          at = at.next()) {
        Value[] operands = at.operands();
        Arrays.setAll(operands, i -> copies.getOrDefault(operands[i], operands[i]));
        Instruction copy = strips.inBody(at).emit(at.opcode(), at.mode(), operands);
        copy.copyAttributes(at);
        copy.setFlags(regrouped.contains(at) ? 0 : at.flags());
        copies.put(at, copy);
      }
      Map<Value, Value> next = new HashMap<>();
      phis.keySet()
          .forEach(phi -> next.put(phi, copies.getOrDefault(loop.next(phi), loop.next(phi))));
      if (round == factor - 1) {
        results.forEach(result -> lastValues.put(result, copies.getOrDefault(result, result)));
      }
      copies.putAll(next);
    }
    recurrences.forEach(
        (phi, recurrence) -> {
          Builder builder = context.builder();
          Value scaled =
              builder.binary(
                  Opcode.MULTIPLY,
                  Objects.requireNonNull(phis.get(phi)),
                  recurrence.factorAfter(factor));
          Value total = builder.binary(Opcode.ADD, copies.getOrDefault(phi, phi), scaled);
          copies.put(phi, total);
          lastValues.put(loop.next(phi), total);
        });
    phis.forEach((phi, carried) -> strips.setNext(carried, copies.getOrDefault(phi, phi)));
    context.optimized(header.terminator(), "loop unrolled " + factor + " times");
    strips.commit(
        duplicator,
        List.of(),
        phi -> copies.getOrDefault(phi, phi),
        results,
        result -> lastValues.getOrDefault(result, result));
  }
}
