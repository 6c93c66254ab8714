package stagcc.middle.scalar;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Origins;
import stagcc.middle.edit.Edges;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/** Turns a call that is the last thing a function does into a jump: a loop, if it calls itself. */
public final class TailCalls {
  private static final int MOST_HOPS = 3;

  private final Context context;
  private final GimpleFunction function;

  /**
   * A call whose result is returned as it is, or after one associative operation.
   *
   * @param rest the instructions between the call and the end of its block
   */
  private record Site(Instruction call, List<Instruction> rest, List<Value> returned) {}

  private TailCalls(Context context) {
    this.context = context;
    function = context.function();
  }

  /** Flags the calls that the back end may turn into jumps. */
  public static void mark(Context context) {
    if (!context.settings().has(Flag.OPTIMIZE_SIBLING_CALLS)) {
      return;
    }
    TailCalls pass = new TailCalls(context);
    List<Site> sites =
        pass.sites(site -> returnsJustResults(site) && pass.canLeaveFirst(site.call));
    for (Site site : sites) {
      Block block = site.call.block();
      Edges.dropAll(block);
      block.terminator().become(Opcode.RETURN, site.returned.toArray(new Value[0]));
      site.call.addFlags(Instruction.TAIL);
    }
    if (!sites.isEmpty()) {
      Edges.dropUnreachable(context.function());
    }
  }

  /**
   * Turns tail recursion into a loop; also {@code x + f (...)} and {@code x * f (...)}, with an
   * accumulator.
   */
  public static void removeRecursion(Context context) {
    if (!context.settings().has(Flag.OPTIMIZE_SIBLING_CALLS)
        || !context.program().isFinal(context.function().symbol())) {
      return;
    }
    TailCalls pass = new TailCalls(context);
    List<Site> sites =
        pass.sites(
            site ->
                pass.isRecursive(site.call)
                    && (returnsJustResults(site) || accumulation(site) != null));
    Opcode operation =
        sites.stream()
            .map(TailCalls::accumulation)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    sites.removeIf(site -> !returnsJustResults(site) && accumulation(site) != operation);
    if (!sites.isEmpty()) {
      pass.loop(sites, operation);
    }
  }

  private List<Site> sites(Predicate<Site> wanted) {
    List<Site> sites = new ArrayList<>();
    for (Block block : function.blocks()) {
      Site site = site(block);
      if (site != null && wanted.test(site)) {
        sites.add(site);
      }
    }
    if (!sites.isEmpty() && frameOutlivesCalls()) {
      sites.clear();
    }
    return sites;
  }

  private static @Nullable Site site(Block block) {
    List<Value> returned = returnedBy(block, MOST_HOPS);
    if (returned == null) {
      return null;
    }
    List<Instruction> rest = new ArrayList<>();
    Instruction at = block.terminator().previous();
    for (;
        at != null && (at.opcode() == Opcode.RESULT || Costs.canSpeculate(at));
        at = at.previous()) {
      rest.addFirst(at);
    }
    return at != null && at.opcode() == Opcode.CALL ? new Site(at, rest, returned) : null;
  }

  /** What the function returns after a block, if nothing else happens first. */
  private static @Nullable List<Value> returnedBy(Block block, int hops) {
    Instruction end = block.terminator();
    if (end.opcode() == Opcode.RETURN) {
      return List.of(end.operands());
    }
    if (hops == 0 || end.opcode() != Opcode.JUMP) {
      return null;
    }
    Block next = block.successor(0);
    List<Value> later =
        next.firstOrdinary() == next.terminator() ? returnedBy(next, hops - 1) : null;
    return later == null
        ? null
        : later.stream()
            .map(
                value ->
                    value instanceof Instruction phi
                            && phi.opcode() == Opcode.PHI
                            && phi.block() == next
                        ? phi.operand(block.indexInSuccessor(0))
                        : value)
            .toList();
  }

  private static boolean returnsJustResults(Site site) {
    for (int i = 0; i < site.returned.size(); i++) {
      boolean same =
          i == 0
              ? site.returned.getFirst() == site.call
              : site.returned.get(i) instanceof Instruction result
                  && result.opcode() == Opcode.RESULT
                  && result.operand(0) == site.call
                  && result.immediate() == i;
      if (!same) {
        return false;
      }
    }
    return site.rest.stream()
        .allMatch(at -> at.opcode() == Opcode.RESULT && site.returned.contains(at));
  }

  /** The operation through which the call's result, used just once, reaches the return; or null. */
  private static @Nullable Opcode accumulation(Site site) {
    if (site.returned.size() != 1 || !site.call.mode().isInteger()) {
      return null;
    }
    Opcode operation = site.returned.getFirst().opcode();
    Value carrier = site.call;
    List<Value> carriers = new ArrayList<>(List.of(carrier));
    for (Instruction at : site.rest) {
      long carried = Arrays.stream(at.operands()).filter(carriers::contains).count();
      if (carried > 0) {
        if (carried > 1 || at.opcode() != operation || !List.of(at.operands()).contains(carrier)) {
          return null;
        }
        carrier = at;
        carriers.add(at);
      }
    }
    return carrier == site.returned.getFirst()
            && (operation == Opcode.ADD || operation == Opcode.MULTIPLY)
        ? operation
        : null;
  }

  private boolean canLeaveFirst(Instruction call) {
    Signature signature = call.signature();
    List<Place> own = function.signature().results();
    return signature.stackBytes() == 0
        && (own.equals(signature.results())
            || (own.isEmpty() && signature.resultMode() != Mode.F80));
  }

  private boolean isRecursive(Instruction call) {
    return call.callee() == function.symbol()
        && call.signature().equals(function.signature())
        && !call.signature().variadic()
        && call.signature().parameters().stream()
            .noneMatch(place -> place.kind() == Place.Kind.STACK_COPY);
  }

  /** Whether a callee might look at this function's frame. */
  private boolean frameOutlivesCalls() {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        boolean pinned =
            switch (at.opcode()) {
              case ALLOCA, FRAME_ADDRESS, RETURN_ADDRESS, REGISTER_SAVE_AREA, INCOMING_ARGUMENTS ->
                  true;
              case PARAMETER ->
                  function.signature().parameters().get((int) at.immediate()).kind()
                      == Place.Kind.STACK_COPY;
              default -> at.has(Instruction.RETURNS_TWICE);
            };
        if (pinned) {
          return true;
        }
      }
    }
    return !function.slots().isEmpty()
        && new Origins(context).escaped().stream().anyMatch(Slot.class::isInstance);
  }

  private void loop(List<Site> sites, @Nullable Opcode operation) {
    Block entry = function.entry();
    Builder builder = context.before(entry.firstOrdinary());
    Block header = function.splitBefore(entry.firstOrdinary());
    List<Instruction> phis = new ArrayList<>();
    builder.moveTo(entry);
    for (Instruction old : parameters(entry)) {
      Instruction phi = builder.phi(header, old.mode(), builder.parameter((int) old.immediate()));
      phis.add(phi);
      old.replaceWith(phi);
    }
    builder.jump(header);
    Mode mode = function.signature().resultMode();
    Instruction total =
        operation == null
            ? null
            : builder.phi(header, mode, Constant.of(mode, operation == Opcode.ADD ? 0 : 1));
    for (Site site : sites) {
      Block block = site.call.block();
      Edges.dropAll(block);
      block.terminator().become(Opcode.JUMP);
      block.addSuccessor(header);
      for (Instruction phi : phis) {
        phi.addOperand(site.call.operand(1 + (int) ((Instruction) phi.operand(0)).immediate()));
      }
      context.optimized(site.call, "tail recursion turned into a loop");
      site.rest.forEach(
          at -> {
            if (at.opcode() == Opcode.RESULT) {
              at.remove();
            } else {
              at.setFlags(0);
            }
          });
      function
          .bindings()
          .removeIf(binding -> binding.value() == site.call || site.rest.contains(binding.value()));
      // The operations that followed the call now fold their operands into the accumulator.
      site.call.replaceWith(total == null ? Constant.undefined(mode) : total);
      if (total != null) {
        total.addOperand(site.returned.getFirst().current());
      }
    }
    Edges.dropUnreachable(function);
    for (Block block : function.blocks()) {
      Instruction end = block.terminator();
      if (operation != null && total != null && end.opcode() == Opcode.RETURN) {
        end.setOperand(0, context.before(end).binary(operation, total, end.operand(0)));
      }
    }
  }

  private static List<Instruction> parameters(Block entry) {
    List<Instruction> parameters = new ArrayList<>();
    for (Instruction at = entry.first(); at != null; at = at.next()) {
      parameters.add(at);
    }
    return parameters;
  }
}
