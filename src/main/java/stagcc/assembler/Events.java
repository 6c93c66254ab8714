package stagcc.assembler;

import java.util.Arrays;
import stagcc.object.ByteWriter;

/** Encoded bytes, and what has still to happen at offsets among them. */
final class Events {
  private final ByteWriter bytes;
  private Object[] events;
  private int[] offsets;
  private int count;

  Events(int expectedBytes, int expectedEvents) {
    bytes = new ByteWriter(expectedBytes);
    events = new Object[expectedEvents + 1];
    offsets = new int[events.length];
  }

  ByteWriter bytes() {
    return bytes;
  }

  int count() {
    return count;
  }

  Object get(int index) {
    return events[index];
  }

  int offset(int index) {
    return index == count ? bytes.size() : offsets[index];
  }

  /** Adds an event after the bytes so far. */
  void add(Object event) {
    if (count == events.length) {
      events = Arrays.copyOf(events, count * 2);
      offsets = Arrays.copyOf(offsets, count * 2);
    }
    offsets[count] = bytes.size();
    events[count++] = event;
  }

  /** Copies the bytes since the event before; with {@link #count}, those after the last one. */
  void copyBytesBefore(int index, ByteWriter out) {
    int start = index == 0 ? 0 : offsets[index - 1];
    if (offset(index) > start) {
      out.bytes(bytes.array(), start, offset(index) - start);
    }
  }
}
