package stagcc.linker.common;

import java.util.Arrays;
import stagcc.object.ByteWriter;
import stagcc.object.LittleEndian;

/** Gathers the distinct strings or constants of many sections into one. */
public final class PieceTable {
  private static final int HASH_MULTIPLIER = 0x9e3779b1;

  /** Each slot is three numbers: a hash, an offset plus one, and a length. */
  private static final int SLOT = 3;

  private final ByteWriter bytes = new ByteWriter();
  private int[] slots = new int[SLOT * 64];
  private int count;

  public static int hash(byte[] source, int from, int to) {
    int hash = to - from;
    int at = from;
    for (; at + Integer.BYTES <= to; at += Integer.BYTES) {
      hash =
          Integer.rotateLeft(
              (hash ^ LittleEndian.i32(source, at)) * HASH_MULTIPLIER, Short.SIZE - 1);
    }
    for (; at < to; at++) {
      hash = (hash ^ source[at]) * HASH_MULTIPLIER;
    }
    return hash ^ hash >>> Short.SIZE;
  }

  public ByteWriter bytes() {
    return bytes;
  }

  /** The offset of a copy of these bytes that has at least this alignment. */
  public int add(byte[] source, int from, int to, int hash, int alignment) {
    if (count * 2 * SLOT >= slots.length) {
      grow();
    }
    int mask = slots.length / SLOT - 1;
    int length = to - from;
    for (int probe = hash & mask; ; probe = probe + 1 & mask) {
      int slot = probe * SLOT;
      int offset = slots[slot + 1] - 1;
      if (offset < 0) {
        offset = bytes.align(alignment).size();
        bytes.bytes(source, from, length);
        slots[slot] = hash;
        slots[slot + 1] = offset + 1;
        slots[slot + 2] = length;
        count++;
        return offset;
      }
      if (slots[slot] == hash
          && slots[slot + 2] == length
          && (offset & alignment - 1) == 0
          && Arrays.equals(source, from, to, bytes.array(), offset, offset + length)) {
        return offset;
      }
    }
  }

  private void grow() {
    int[] old = slots;
    slots = new int[old.length * 4];
    int mask = slots.length / SLOT - 1;
    for (int slot = 0; slot < old.length; slot += SLOT) {
      if (old[slot + 1] != 0) {
        int probe = old[slot] & mask;
        while (slots[probe * SLOT + 1] != 0) {
          probe = probe + 1 & mask;
        }
        System.arraycopy(old, slot, slots, probe * SLOT, SLOT);
      }
    }
  }
}
