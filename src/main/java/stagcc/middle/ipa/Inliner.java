package stagcc.middle.ipa;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.CallGraph;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Program;
import stagcc.middle.analysis.Summary;
import stagcc.middle.edit.Edges;
import stagcc.settings.Flag;
import stagcc.settings.Level;
import stagcc.target.Mode;

/**
 * Inlines callees, which are already optimized, into one function. A call is taken if the code that
 * it adds stays under a limit, which is higher in loops, for functions declared {@code inline}, and
 * in small units; or if it is the only call of a static function, whose body then goes away.
 */
public final class Inliner {
  private static final int PLAIN_GROWTH = 10;
  private static final int HINTED_GROWTH = 40;
  private static final int LOOP_GROWTH = 30;
  private static final int MOST_LOOP_DEPTH = 2;

  private static final int LARGEST_CALLER = 3000;
  private static final int LARGEST_SINGLE_CALLEE = 1000;
  private static final int SMALL_WRAPPER = 30;
  private static final int LARGEST_FRAME = 512;
  private static final int LARGEST_RECURSIVE = 60;
  private static final int MOST_NESTING = 4;

  private final Context context;
  private final Program program;
  private final GimpleFunction function;
  private final int generosity;
  private int size;

  /** A call, with how many loops are around it and whether it is on a path that seldom runs. */
  private record Site(
      Instruction call, int depth, boolean cold, boolean conditional, int nesting) {}

  private Inliner(Context context) {
    this.context = context;
    program = context.program();
    function = context.function();
    generosity = context.generosity();
  }

  public static void run(Context context) {
    if (context.settings().has(Flag.INLINE)
        && !context.function().symbol().has(Symbol.Attribute.NO_IPA)) {
      new Inliner(context).inlineAll();
    }
  }

  private void inlineAll() {
    ArrayDeque<Site> sites = new ArrayDeque<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        size += Costs.size(at);
        if (at.has(Instruction.RETURNS_TWICE)) {
          return;
        }
        if (at.opcode() == Opcode.CALL && !targets(at).isEmpty()) {
          sites.add(
              new Site(
                  at, context.loops().depth(block), isCold(block), block != function.entry(), 0));
        }
      }
    }
    boolean changed = false;
    // From the last call back, so that splitting a long block moves each instruction once.
    while (!sites.isEmpty()) {
      Site site = sites.removeLast();
      Symbol callee = site.call.callee();
      if (callee == null) {
        changed |= makeDirect(site, sites);
        continue;
      }
      Summary summary = program.summary(callee);
      String refusal = summary == null ? "the call is recursive" : refusal(site, callee, summary);
      if (context.wantsRemarks()) {
        remark(site.call, callee, refusal);
      }
      if (summary != null && refusal == null) {
        size += summary.size();
        changed = true;
        GimpleFunction body = Objects.requireNonNull(callee.body());
        List<Value> passed = List.of(site.call.operands()).subList(1, site.call.operandCount());
        for (Instruction call : Splice.inline(context, site.call, body)) {
          // The callee has judged its own calls, except those that have only now become direct.
          if (site.nesting < MOST_NESTING
              && passed.contains(call.operand(0))
              && !targets(call).isEmpty()) {
            sites.add(
                new Site(
                    call,
                    site.depth + (summary.hasLoops() ? 1 : 0),
                    site.cold,
                    true,
                    site.nesting + 1));
          }
        }
      }
    }
    if (changed) {
      Edges.dropUnreachable(function);
    }
  }

  /** The function that a call names, or the two that it chooses between, if they have bodies. */
  private static List<Symbol> targets(Instruction call) {
    Value callee = call.operand(0);
    List<Value> choices =
        callee instanceof Instruction phi && phi.opcode() == Opcode.PHI && phi.operandCount() == 2
            ? List.of(phi.operands())
            : List.of(callee);
    for (Value choice : choices) {
      if (!(choice instanceof Symbol symbol && symbol.body() != null)) {
        return List.of();
      }
    }
    return choices.stream().map(Symbol.class::cast).toList();
  }

  /** Turns a call in a loop of one of two small functions into a test and two direct calls. */
  private boolean makeDirect(Site site, ArrayDeque<Site> sites) {
    Instruction call = site.call;
    List<Symbol> targets = targets(call);
    Site direct = new Site(call, site.depth, site.cold, true, site.nesting + 1);
    if (site.depth == 0
        || call.signature().results().size() > 1
        || !targets.stream()
            .allMatch(
                target ->
                    program.summary(target) != null
                        && refusal(direct, target, Objects.requireNonNull(program.summary(target)))
                            == null)) {
      return false;
    }
    Block head = call.block();
    Builder builder = context.before(call);
    Block join = function.splitBefore(call);
    Block[] arms = {function.newBlock(), function.newBlock()};
    builder.moveTo(head);
    builder.branch(Condition.EQ, call.operand(0), targets.getFirst(), arms[0], arms[1]);
    Value[] results = new Value[arms.length];
    for (int i = 0; i < arms.length; i++) {
      builder.moveTo(arms[i]);
      Instruction copy =
          builder.call(
              call.signature(),
              targets.get(i),
              Arrays.copyOfRange(call.operands(), 1, call.operandCount()));
      builder.jump(join);
      results[i] = copy;
      sites.add(new Site(copy, direct.depth, direct.cold, true, direct.nesting));
    }
    call.replaceWith(
        call.mode() == Mode.VOID ? results[0] : builder.phi(join, call.mode(), results));
    return true;
  }

  private void remark(Instruction call, Symbol callee, @Nullable String refusal) {
    if (refusal == null) {
      context.optimized(call, "Inlined " + callee.name() + " into " + function.name() + ".");
    } else {
      context.missed(
          call, "not inlined: " + function.name() + " -> " + callee.name() + ", " + refusal);
    }
  }

  private static boolean isCold(Block block) {
    if (block.predecessorCount() == 0) {
      return false;
    }
    if (block.terminator().opcode() == Opcode.UNREACHABLE
        || block.terminator().opcode() == Opcode.TRAP) {
      return true;
    }
    if (block.predecessorCount() != 1) {
      return false;
    }
    float probability = block.predecessor(0).terminator().probability();
    return probability != Instruction.UNKNOWN_PROBABILITY
        && (probability > 1 - probability) != (block.indexInPredecessor(0) == 0);
  }

  private @Nullable String refusal(Site site, Symbol callee, Summary summary) {
    if (summary.obstacle() != null) {
      return summary.obstacle();
    }
    if (callee.has(Symbol.Attribute.NO_INLINE) || callee.has(Symbol.Attribute.NO_IPA)) {
      return "it is marked noinline";
    }
    if (!program.isFinal(callee)
        && !callee.has(Symbol.Attribute.INLINE_ONLY)
        && !(callee.has(Symbol.Attribute.INLINE_HINT) && callee.linkage() != Symbol.Linkage.WEAK)) {
      return "its body can be replaced at link time";
    }
    if (!Splice.fits(site.call, Objects.requireNonNull(callee.body()))) {
      return "the call does not match its parameters";
    }
    int growth = summary.size() - Costs.size(site.call);
    if (growth <= 0 || callee.has(Symbol.Attribute.ALWAYS_INLINE)) {
      return null;
    }
    if (!Objects.equals(callee.section(), function.symbol().section())) {
      return "it is in another section";
    }
    if (size + growth > LARGEST_CALLER && growth > PLAIN_GROWTH) {
      return "the caller has grown too large";
    }
    if (summary.frameBytes() > LARGEST_FRAME
        && (site.conditional || site.depth > 0)
        && !isOnlyCall(function.symbol())) {
      return "its frame is large";
    }
    if (callee.has(Symbol.Attribute.COLD) && !context.favorsSize()) {
      return "it is cold";
    }
    if (isOnlyCall(callee)
        && site.nesting == 0
        && summary.size() <= LARGEST_SINGLE_CALLEE
        && !wouldSpoilWrapper(site, growth)) {
      return null;
    }
    if (site.cold || context.favorsSize() || context.settings().level() == Level.OG) {
      return "the call is unlikely to run, or size matters most";
    }
    return growth - bonus(site.call, summary) <= limit(site, callee, summary)
        ? null
        : "it is too large";
  }

  private boolean isOnlyCall(Symbol callee) {
    CallGraph.Node node = program.callGraph().find(callee);
    return node != null
        && (node.isLocal() || callee.has(Symbol.Attribute.INLINE_ONLY))
        && node.calls().size() == 1;
  }

  /** A small function with a slow path is better inlined itself than made large. */
  private boolean wouldSpoilWrapper(Site site, int growth) {
    return site.conditional
        && site.depth == 0
        && size <= SMALL_WRAPPER
        && growth > SMALL_WRAPPER
        && !context.favorsSize()
        && program.callGraph().of(function).calls().size() > 1;
  }

  private static int bonus(Instruction call, Summary summary) {
    int bonus = 0;
    for (int i = 0; i < summary.parameterBonus().length; i++) {
      Value argument = call.operand(i + 1);
      bonus +=
          argument instanceof Slot
              ? PLAIN_GROWTH
              : argument instanceof Instruction ? 0 : summary.parameterBonus()[i];
    }
    return Math.min(bonus, summary.size() / 2);
  }

  private int limit(Site site, Symbol callee, Summary summary) {
    int limit = callee.has(Symbol.Attribute.INLINE_HINT) ? HINTED_GROWTH : PLAIN_GROWTH;
    if (context.settings().level().atLeast(Level.O2)) {
      limit +=
          LOOP_GROWTH
              * Math.min(site.depth, MOST_LOOP_DEPTH)
              / (summary.hasLoops() && generosity == 1 ? 2 : 1);
    }
    return limit * generosity;
  }

  /** Inlines a small recursive function into itself a few times, which spares most of its calls. */
  public static void unfoldRecursion(Context context) {
    GimpleFunction function = context.function();
    Symbol symbol = function.symbol();
    List<Instruction> calls = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.callee() == symbol && Splice.fits(at, function)) {
          calls.add(at);
        }
      }
    }
    if (calls.isEmpty()
        || !context.settings().has(Flag.INLINE)
        || symbol.has(Symbol.Attribute.NO_INLINE)
        || symbol.has(Symbol.Attribute.NO_IPA)
        || !context.program().isFinal(symbol)
        || !function.slots().isEmpty()
        || AlwaysInline.obstacle(function) != null
        || context.favorsSize()) {
      return;
    }
    int size = Costs.size(function.blocks());
    int room = LARGEST_RECURSIVE * context.generosity();
    GimpleFunction snapshot =
        size * calls.size() > room ? null : Splice.copyOf(context.program(), function);
    for (int depth = 0;
        snapshot != null && depth < MOST_NESTING && size * calls.size() <= room;
        depth++) {
      List<Instruction> outer = List.copyOf(calls);
      room -= size * calls.size();
      calls.clear();
      for (Instruction call : outer) {
        context.optimized(call, "Inlined " + symbol.name() + " into itself.");
        Splice.inline(context, call, snapshot).stream()
            .filter(inner -> inner.callee() == symbol && Splice.fits(inner, function))
            .forEach(calls::add);
      }
    }
    Edges.dropUnreachable(function);
  }
}
