package stagcc.middle.memory;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.target.Mode;

/**
 * Scalar replacement of aggregates. A slot that is only reached at constant offsets is cut at the
 * edges of all its accesses, and each piece gets a slot of its own, which {@link Promotion} then
 * turns into a value. An access that spans pieces is put together from them with shifts; copies and
 * fills become moves of the pieces.
 */
public final class AggregateSplitting {
  private static final int LARGEST = 512;
  private static final int MOST_COPIED_PIECES = 16;

  private final Context context;
  private final SlotAccesses accesses;
  private final Map<Value, Layout> layouts = new LinkedHashMap<>();

  /** How a slot is cut. Both arrays are indexed by offset. */
  private static final class Layout {
    final Slot slot;
    final boolean[] cuts;
    final @Nullable Mode[] hints;
    final @Nullable Slot[] pieces;
    boolean hasScalars;
    boolean copied;

    Layout(Slot slot) {
      this.slot = slot;
      int size = (int) slot.size();
      cuts = new boolean[size + 1];
      hints = new Mode[size];
      pieces = new Slot[size];
      cuts[0] = true;
      cuts[size] = true;
    }

    int end(int start) {
      int end = start + 1;
      while (!cuts[end]) {
        end++;
      }
      return end;
    }

    /** The mode of the piece at an offset. */
    Mode width(int start) {
      Mode hint = hints[start];
      return hint != null && hint.size() == end(start) - start
          ? hint
          : Mode.integer(end(start) - start);
    }
  }

  private AggregateSplitting(Context context, boolean arguments) {
    this.context = context;
    accesses = new SlotAccesses(context.function(), arguments);
  }

  public static void run(Context context) {
    run(context, false);
  }

  /**
   * Once no call will be inlined, a struct that is passed on the stack can be passed piece by
   * piece.
   */
  public static void withArguments(Context context) {
    run(context, true);
  }

  private static void run(Context context, boolean arguments) {
    if (context.function().slots().isEmpty()) {
      return;
    }
    new AggregateSplitting(context, arguments).split();
    Promotion.run(context);
  }

  private void split() {
    for (Slot slot : context.function().slots()) {
      if (slot.size() <= LARGEST
          && accesses.isDirect(slot)
          && !Promotion.isScalar(slot, accesses.of(slot))) {
        layouts.put(slot, measure(slot));
      }
    }
    boolean changed = true;
    while (changed) {
      changed = shareCuts() || cutOddPieces();
    }
    layouts.values().removeIf(layout -> !isWorthSplitting(layout));
    for (Layout layout : layouts.values()) {
      for (Instruction access : accesses.of(layout.slot)) {
        if (access.isPlaced()) {
          rewrite(access, layout);
        }
      }
    }
    context.function().slots().removeIf(layouts::containsKey);
  }

  private Layout measure(Slot slot) {
    Layout layout = new Layout(slot);
    for (Instruction access : accesses.of(slot)) {
      int start = (int) access.immediate();
      layout.cuts[start] = true;
      layout.cuts[access.opcode() == Opcode.CALL ? start : start + size(access)] = true;
      if (access.opcode() == Opcode.LOAD || access.opcode() == Opcode.STORE) {
        layout.hasScalars = true;
        hint(layout, start, access.width());
      } else {
        layout.copied = true;
      }
    }
    return layout;
  }

  /** The narrowest access decides a piece's mode, and among equals one that is no integer. */
  private static void hint(Layout layout, int start, @Nullable Mode width) {
    Mode before = layout.hints[start];
    if (width != null
        && (before == null
            || width.size() < before.size()
            || (width.size() == before.size() && before.isInteger()))) {
      layout.hints[start] = width;
    }
  }

  private static int size(Instruction access) {
    return access.opcode() == Opcode.LOAD || access.opcode() == Opcode.STORE
        ? access.width().size()
        : (int) ((Constant) access.operand(2)).value();
  }

  /** Both sides of a copy must be cut alike. */
  private boolean shareCuts() {
    boolean changed = false;
    for (Layout layout : layouts.values()) {
      for (Instruction copy : accesses.of(layout.slot)) {
        Layout other =
            copy.opcode() == Opcode.MEMORY_COPY
                ? layouts.get(copy.operand(copy.operand(0) == layout.slot ? 1 : 0))
                : null;
        for (int i = 0; other != null && i < size(copy); i++) {
          changed |=
              (other.cuts[i] && !layout.cuts[i])
                  || (other.hasScalars && !layout.hasScalars)
                  || (other.hints[i] != null && layout.hints[i] == null);
          layout.cuts[i] |= other.cuts[i];
          layout.hasScalars |= other.hasScalars;
          hint(layout, i, other.hints[i]);
        }
      }
    }
    return changed;
  }

  /** Cuts pieces that no mode fits. */
  private boolean cutOddPieces() {
    boolean changed = false;
    for (Layout layout : layouts.values()) {
      for (int start = 0; start < layout.hints.length; start = layout.end(start)) {
        int size = layout.end(start) - start;
        Mode hint = layout.hints[start];
        if ((hint == null || hint.size() != size)
            && (size > Long.BYTES || Integer.bitCount(size) != 1)) {
          layout
                  .cuts[
                  start
                      + Math.min(
                          Integer.lowestOneBit(start | Long.BYTES), Integer.highestOneBit(size))] =
              true;
          changed = true;
        }
      }
    }
    return changed;
  }

  private boolean isWorthSplitting(Layout layout) {
    int pieces = 0;
    for (int start = 0; start < layout.hints.length; start = layout.end(start)) {
      pieces++;
    }
    if (layout.copied && pieces > (layout.hasScalars ? MOST_COPIED_PIECES : 2)) {
      return false;
    }
    for (Instruction access : accesses.of(layout.slot)) {
      if (access.width().size() > Long.BYTES && !canSpan(layout, access)) {
        return false;
      }
    }
    return true;
  }

  /**
   * A 16-byte access must be one piece, or a vector whose lanes are the pieces. Bytes are too many
   * to gather.
   */
  private static boolean canSpan(Layout layout, Instruction access) {
    int start = (int) access.immediate();
    Mode width = access.width();
    if (layout.end(start) == start + width.size()) {
      return (layout.width(start) == Mode.F80) == (width == Mode.F80);
    }
    int piece = layout.end(start) - start;
    for (int at = start; at < start + width.size(); at += piece) {
      if (layout.end(at) != at + piece) {
        return false;
      }
    }
    return width != Mode.F80 && (piece > 1 || access.opcode() == Opcode.STORE);
  }

  private Slot piece(Layout layout, int start) {
    Slot piece = layout.pieces[start];
    if (piece == null) {
      int size = layout.end(start) - start;
      piece =
          context
              .function()
              .newSlot(
                  layout.slot.name().isEmpty() ? "" : layout.slot.name() + "$" + start,
                  size,
                  size,
                  layout.slot.scope());
      layout.pieces[start] = piece;
    }
    return piece;
  }

  private void rewrite(Instruction access, Layout layout) {
    Builder builder = context.before(access);
    if (access.opcode() == Opcode.CALL) {
      passPieces(builder, access, layout);
      return;
    }
    int start = (int) access.immediate();
    int end = start + size(access);
    if (access.opcode() == Opcode.MEMORY_COPY || access.opcode() == Opcode.MEMORY_SET) {
      for (int at = 0; at < end; at = layout.end(at)) {
        movePiece(builder, access, layout.width(at), at);
      }
      access.remove();
    } else if (layout.end(start) == end) {
      access.setOperand(0, piece(layout, start));
      access.setImmediate(0);
    } else if (access.opcode() == Opcode.LOAD) {
      access.replaceWith(
          access.width().size() > Long.BYTES
              ? gatherLanes(builder, layout, access)
              : gatherBits(builder, layout, access));
    } else {
      for (int at = start; at < end; at = layout.end(at)) {
        scatter(builder, layout, access, at);
      }
      access.remove();
    }
  }

  private void passPieces(Builder builder, Instruction call, Layout layout) {
    Signature signature = call.signature();
    List<Value> operands = new ArrayList<>(List.of(call.operand(0)));
    List<Place> places = new ArrayList<>();
    for (int i = 1; i < call.operandCount(); i++) {
      Place place = signature.parameters().get(i - 1);
      Value argument = call.operand(i);
      if (argument != layout.slot) {
        operands.add(argument);
        places.add(place);
      }
      for (int at = 0; argument == layout.slot && at < layout.hints.length; at = layout.end(at)) {
        Mode width = layout.width(at);
        operands.add(builder.load(width, piece(layout, at), 0));
        places.add(Place.stack(width.promoted(), place.index() + at, width.size()));
      }
    }
    call.setOperands(operands.toArray(new Value[0]));
    call.setSignature(
        new Signature(places, signature.results(), signature.variadic(), signature.stackBytes()));
  }

  private void movePiece(Builder builder, Instruction block, Mode width, int offset) {
    Layout to = layouts.get(block.operand(0));
    Layout from = layouts.get(block.operand(1));
    Value value;
    if (block.opcode() == Opcode.MEMORY_COPY) {
      value =
          from == null
              ? builder.load(width, block.operand(1), offset)
              : builder.load(width, piece(from, offset), 0);
    } else {
      value = Constant.filled(width, ((Constant) block.operand(1)).value());
    }
    builder.store(
        width, to == null ? block.operand(0) : piece(to, offset), to == null ? offset : 0, value);
  }

  private Value gatherBits(Builder builder, Layout layout, Instruction load) {
    int start = (int) load.immediate();
    Mode mode = Mode.integer(load.width().size()).promoted();
    Value bits = Constant.of(mode, 0);
    for (int at = start; at < start + load.width().size(); at = layout.end(at)) {
      Value part =
          Reinterpretation.asInteger(builder, builder.load(layout.width(at), piece(layout, at), 0));
      bits =
          builder.binary(
              Opcode.OR,
              bits,
              builder.binary(
                  Opcode.SHIFT_LEFT,
                  builder.extend(part, Mode.I32, mode, false),
                  (at - start) * (long) Byte.SIZE));
    }
    return Reinterpretation.asLoaded(
        builder, bits, mode, load.width(), load.mode(), load.has(Instruction.SIGNED));
  }

  private Value gatherLanes(Builder builder, Layout layout, Instruction load) {
    int start = (int) load.immediate();
    Mode lane = layout.width(start);
    Value vector = Constant.of(lane.vector(), 0);
    for (int i = 0; i < vector.mode().lanes(); i++) {
      vector =
          builder.insert(vector, i, builder.load(lane, piece(layout, start + i * lane.size()), 0));
    }
    return builder.bitCast(vector, load.mode());
  }

  private void scatter(Builder builder, Layout layout, Instruction store, int at) {
    int within = at - (int) store.immediate();
    Mode width = layout.width(at);
    Value whole = store.operand(1);
    Value part =
        whole.mode().size() > Long.BYTES
            ? builder.extract(builder.bitCast(whole, width.vector()), within / width.size())
            : builder.binary(
                Opcode.SHIFT_RIGHT_UNSIGNED,
                Reinterpretation.asInteger(builder, whole),
                within * (long) Byte.SIZE);
    builder.store(
        part.mode().isInteger() ? Mode.integer(width.size()) : width, piece(layout, at), 0, part);
  }
}
