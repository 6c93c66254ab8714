package stagcc.middle.memory;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Aliases;
import stagcc.middle.analysis.Context;
import stagcc.target.Mode;

/**
 * Makes one wide store of adjacent narrow ones, if they write constants, or the bytes of one value.
 */
public final class StoreMerging {
  private static final int WIDEST = 16;

  private StoreMerging() {}

  /**
   * Before the loop passes, bytes alone: others would lose their alias tags, or be better as
   * vectors.
   */
  public static void bytes(Context context) {
    run(context, true);
  }

  public static void run(Context context) {
    run(context, false);
  }

  private static void run(Context context, boolean onlyBytes) {
    if (!StoreRuns.mayExist(context.function())) {
      return;
    }
    Aliases aliases = new Aliases(context);
    for (Block block : context.function().blocks()) {
      for (List<Instruction> run : StoreRuns.of(block, aliases)) {
        List<Instruction> sorted = StoreRuns.byOffset(run);
        boolean wanted =
            !onlyBytes
                || run.stream()
                    .allMatch(
                        store ->
                            store.width() == Mode.I8 && !(store.operand(1) instanceof Constant));
        for (int start = 0; wanted && start < sorted.size(); ) {
          start += mergeAt(context, run, sorted, start);
        }
      }
    }
  }

  /** Returns how many stores it is done with. */
  private static int mergeAt(
      Context context, List<Instruction> run, List<Instruction> sorted, int start) {
    for (int size = WIDEST; size > 1; size /= 2) {
      List<Instruction> stores = StoreRuns.filling(sorted, start, size);
      if (stores.size() > 1) {
        Builder builder = context.before(StoreRuns.last(run, stores));
        Value value =
            stores.stream().allMatch(store -> store.operand(1) instanceof Constant)
                ? constant(stores, size)
                : size == WIDEST ? null : pieces(builder, stores, size);
        if (value != null) {
          builder.store(
              size == WIDEST ? Mode.V2I64 : Mode.integer(size),
              stores.getFirst().operand(0),
              stores.getFirst().immediate(),
              value);
          stores.forEach(Instruction::remove);
          return stores.size();
        }
      }
    }
    return 1;
  }

  /** A vector other than zero would have to be loaded from memory, which gains nothing. */
  private static @Nullable Value constant(List<Instruction> stores, int size) {
    if (size == WIDEST) {
      return stores.stream().allMatch(store -> ((Constant) store.operand(1)).isZero())
          ? Constant.of(Mode.V2I64, 0)
          : null;
    }
    long bits = 0;
    for (Instruction store : stores) {
      bits |=
          (((Constant) store.operand(1)).value() & Constant.mask(store.width().bits()))
              << (store.immediate() - stores.getFirst().immediate()) * Byte.SIZE;
    }
    return Constant.of(Mode.integer(size).promoted(), bits);
  }

  private static @Nullable Value pieces(Builder builder, List<Instruction> stores, int size) {
    long[] positions = new long[size];
    Value source = null;
    int filled = 0;
    for (Instruction store : stores) {
      Bytes bytes = store.width().isInteger() ? Bytes.of(store.operand(1), false) : null;
      if (bytes == null || (source != null && bytes.source() != source)) {
        return null;
      }
      source = bytes.source();
      System.arraycopy(bytes.positions(), 0, positions, filled, store.width().size());
      filled += store.width().size();
    }
    Bytes all = new Bytes(Objects.requireNonNull(source), positions, List.of(), 0);
    boolean reversed = all.runs(size, -1);
    if (!reversed && !all.runs(size, 1)) {
      return null;
    }
    Value low =
        builder.binary(
            Opcode.SHIFT_RIGHT_UNSIGNED, source, positions[reversed ? size - 1 : 0] * Byte.SIZE);
    return reversed ? Bytes.swapped(builder, low, size) : low;
  }
}
