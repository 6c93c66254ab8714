package stagcc.assembler;

import static stagcc.source.SourceMap.NOWHERE;

import java.util.Arrays;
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
  private record PendingFixup(Use use, Expression value, int bias, int location) {}

  private final ByteWriter bytes;

  /** Each is an {@link Item}, a {@link Branch} or a pending fixup, and happens at its offset. */
  private Object[] events;

  private int[] offsets;
  private int count;

  Fragment(Listing listing, Encoder encoder, Diagnostics diagnostics) {
    List<Item> items = listing.items();
    bytes = new ByteWriter(items.size() * Integer.BYTES);
    events = new Object[items.size() / 2 + 1];
    offsets = new int[events.length];
    CodeSink sink = new Recorder();
    for (Item item : items) {
      if (item instanceof Item.Instruction instruction) {
        try {
          encoder.encode(instruction, sink, diagnostics);
        } catch (Rejection rejection) {
          rejection.report(diagnostics, instruction.location());
        }
      } else if (item instanceof Item.Value value) {
        Assembly.value(sink, value.size(), value.value(), NOWHERE);
      } else if (item instanceof Item.Leb128(boolean signed, Expression.Constant constant)) {
        bytes.leb128(constant.value(), signed, 0);
      } else {
        add(item);
      }
    }
  }

  /** Appends this to a unit, and hands its remaining items to {@code others}. */
  void replay(Assembly assembly, Consumer<Item> others) {
    int copied = 0;
    for (int i = 0; i < count; i++) {
      if (offsets[i] > copied) {
        assembly.bytes().bytes(bytes.array(), copied, offsets[i] - copied);
        copied = offsets[i];
      }
      if (events[i] instanceof Branch branch) {
        assembly.branch(branch);
      } else if (events[i] instanceof PendingFixup fixup) {
        assembly.fixup(fixup.use, fixup.value, fixup.bias, fixup.location);
      } else {
        others.accept((Item) events[i]);
      }
    }
    assembly.bytes().bytes(bytes.array(), copied, bytes.size() - copied);
  }

  private void add(Object event) {
    if (count == events.length) {
      events = Arrays.copyOf(events, count * 2);
      offsets = Arrays.copyOf(offsets, count * 2);
    }
    offsets[count] = bytes.size();
    events[count++] = event;
  }

  private final class Recorder implements CodeSink {
    @Override
    public ByteWriter bytes() {
      return bytes;
    }

    @Override
    public void fixup(Use use, Expression value, int bias, int location) {
      add(new PendingFixup(use, value, bias, location));
    }

    @Override
    public void branch(Branch branch) {
      add(branch);
    }
  }
}
