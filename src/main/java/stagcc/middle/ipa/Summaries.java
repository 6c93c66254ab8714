package stagcc.middle.ipa;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Costs;
import stagcc.middle.analysis.Effects;
import stagcc.middle.analysis.Origins;
import stagcc.middle.analysis.Summary;

/**
 * Works out what callers may assume of a function, once it is optimized: its size and its effects.
 */
public final class Summaries {
  private static final int MOST_WRITES = 12;

  /** What a constant saves in a branch, a division or an indirect call. */
  private static final int TEST_BONUS = 5;

  private static final int CALL_BONUS = 20;

  private final Context context;
  private final GimpleFunction function;
  private final Set<Effects.Write> writes = new LinkedHashSet<>();
  private @Nullable Origins origins;
  private boolean reads;
  private boolean writesAnything;
  private boolean returns;

  private Summaries(Context context) {
    this.context = context;
    function = context.function();
  }

  public static void run(Context context) {
    GimpleFunction function = context.function();
    int size = 0;
    long cuts = 0;
    int[] bonus = new int[function.signature().parameters().size()];
    boolean hasLoops = false;
    for (Block block : function.blocks()) {
      hasLoops |= context.dominators().isCycleHeader(block);
      for (Instruction at = block.first(); at != null; at = at.next()) {
        size += Costs.size(at);
        addBonus(at, bonus);
        cuts |= cuts(at);
      }
    }
    long frame = 0;
    for (Slot slot : function.slots()) {
      frame += slot.size();
    }
    boolean trusted =
        context.program().isFinal(function.symbol())
            && !function.symbol().has(Symbol.Attribute.NO_IPA);
    context.setSummary(
        new Summary(
            size,
            frame,
            AlwaysInline.obstacle(function),
            hasLoops,
            bonus,
            cuts,
            trusted ? new Summaries(context).effects(hasLoops) : Effects.UNKNOWN));
  }

  private static long cuts(Instruction at) {
    boolean toFirst =
        at.opcode() == Opcode.STORE
            && at.operand(0) instanceof Instruction parameter
            && parameter.opcode() == Opcode.PARAMETER
            && parameter.immediate() == 0;
    return toFirst && at.immediate() >= 0 && at.immediate() < Long.SIZE
        ? (1L << at.width().size() | 1) << at.immediate()
        : 0;
  }

  private static void addBonus(Instruction at, int[] bonus) {
    for (int i = 0; i < at.operandCount(); i++) {
      if (at.operand(i) instanceof Instruction parameter
          && parameter.opcode() == Opcode.PARAMETER) {
        bonus[(int) parameter.immediate()] +=
            switch (at.opcode()) {
              case BRANCH, SELECT -> at.operand(1) instanceof Constant ? TEST_BONUS : 0;
              case SWITCH, CONSTANT_P -> Costs.size(at) + CALL_BONUS;
              case CALL -> i == 0 ? CALL_BONUS : 0;
              default ->
                  at.opcode().isDivision()
                      ? TEST_BONUS
                      : at.opcode().isPure()
                              && at.operand(at.operandCount() - 1) instanceof Constant
                          ? 1
                          : 0;
            };
      }
    }
  }

  private Effects effects(boolean hasLoops) {
    returns = !hasLoops;
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null && !writesAnything; at = at.next()) {
        note(at);
      }
    }
    boolean leaks =
        origins != null
            && origins.escaped().stream()
                .anyMatch(
                    object ->
                        object instanceof Symbol symbol && symbol.has(Symbol.Attribute.PRIVATE));
    return writesAnything || leaks || writes.size() > MOST_WRITES
        ? Effects.UNKNOWN
        : new Effects(reads, false, List.copyOf(writes), returns);
  }

  private void note(Instruction at) {
    writesAnything |= at.has(Instruction.VOLATILE);
    switch (at.opcode()) {
      case LOAD -> read(at.operand(0));
      case STORE, MEMORY_SET -> write(at);
      case MEMORY_COPY -> {
        read(at.operand(1));
        write(at);
      }
      case CALL -> {
        Effects effects =
            at.callee() == function.symbol()
                ? new Effects(reads, false, List.of(), false)
                : Effects.of(at, context.program());
        if (at.has(Instruction.NO_RETURN) && !at.has(Instruction.RETURNS_TWICE)) {
          // What it writes is never seen here, unless by setjmp, whose callers assume the worst.
          effects = new Effects(true, false, List.of(), false);
        }
        reads |= effects.reads() || at.signature().stackBytes() > 0;
        writesAnything |= effects.writesAnything();
        writes.addAll(effects.writes());
        returns &= effects.returns();
      }
      case TRAP -> returns = false;
      case FRAME_ADDRESS, RETURN_ADDRESS, ASM, ASM_GOTO -> writesAnything = true;
      default -> writesAnything |= at.opcode().isAtomic();
    }
  }

  private @Nullable Value origin(Value address) {
    origins = origins == null ? new Origins(context) : origins;
    return origins.of(address);
  }

  private void read(Value address) {
    Value origin = origin(address);
    reads |=
        !(origin instanceof Slot
            || (origin instanceof Symbol symbol && symbol.has(Symbol.Attribute.READ_ONLY)));
  }

  private void write(Instruction at) {
    Value origin = origin(at.operand(0));
    if (!(origin instanceof Slot)) {
      writes.add(
          new Effects.Write(origin instanceof Symbol symbol ? symbol : null, at.tag(), false));
    }
  }
}
