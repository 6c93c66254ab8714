package stagcc.assembler;

import static stagcc.source.SourceMap.NOWHERE;

import java.util.List;
import java.util.function.Consumer;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Branch;
import stagcc.assembler.unit.CodeSink;
import stagcc.assembler.unit.Encoder;
import stagcc.assembler.unit.Rejection;
import stagcc.assembler.unit.Use;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Listing;
import stagcc.object.ByteWriter;
import stagcc.source.Diagnostics;

/**
 * A listing with its instructions and plain data encoded. What is left to do needs the whole unit.
 */
public final class Fragment {
  record PendingFixup(Use use, Expression value, int bias, int location) {}

  /** Each is an {@link Item}, a {@link Branch}, a pending fixup or the labels of a stretch. */
  private final Events events;

  Fragment(Listing listing, Encoder encoder, Diagnostics diagnostics) {
    List<Item> items = listing.items();
    Events encoded = new Events(items.size() * Integer.BYTES, items.size() / 2);
    CodeSink sink = new Recorder(encoded);
    int code = -1;
    boolean padded = false;
    for (Item item : items) {
      if (item instanceof Item.Instruction instruction) {
        code = code < 0 ? encoded.count() : code;
        try {
          encoder.encode(instruction, sink, diagnostics);
        } catch (Rejection rejection) {
          rejection.report(diagnostics, instruction.location());
        }
      } else if (item instanceof Item.Value value) {
        Assembly.value(sink, value.size(), value.value(), NOWHERE);
      } else if (item instanceof Item.Leb128(boolean signed, Expression.Constant constant)) {
        encoded.bytes().leb128(constant.value(), signed, 0);
      } else {
        padded |= code < 0 && item instanceof Item.Align align && align.alignment() > Integer.BYTES;
        encoded.add(item);
      }
    }
    // Amid padding, the outcome depends on the order in which branches grow, and has to be the
    // same as for the unit's text.
    events = code < 0 || padded ? encoded : Stretch.settle(encoded, code, listing);
  }

  /** Appends this to a unit, and hands its remaining items to {@code others}. */
  void replay(Assembly assembly, Consumer<Item> others) {
    for (int i = 0; i < events.count(); i++) {
      events.copyBytesBefore(i, assembly.bytes());
      Object event = events.get(i);
      if (event instanceof PendingFixup fixup) {
        assembly.fixup(fixup.use, fixup.value, fixup.bias, fixup.location);
      } else if (event instanceof Branch branch) {
        assembly.branch(branch);
      } else if (event instanceof Stretch.Labels labels) {
        assembly.defineAll(labels.scope(), labels.offsets());
      } else {
        others.accept((Item) event);
      }
    }
    events.copyBytesBefore(events.count(), assembly.bytes());
  }

  private record Recorder(Events events) implements CodeSink {
    @Override
    public ByteWriter bytes() {
      return events.bytes();
    }

    @Override
    public void fixup(Use use, Expression value, int bias, int location) {
      events.add(new PendingFixup(use, value, bias, location));
    }

    @Override
    public void branch(Branch branch) {
      events.add(branch);
    }
  }
}
