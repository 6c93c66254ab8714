package stagcc.assembler.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/**
 * The words that statements have started with. There are few, and a string that is used again costs
 * no memory and knows its hash code.
 */
final class Vocabulary {
  private static final int SLOT_BITS = 9;
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  /** A word of up to eight bytes, none of them zero, is its own key. */
  private final long[] keys = new long[1 << SLOT_BITS];

  private final @Nullable String[] words = new String[1 << SLOT_BITS];

  String word(byte[] text, int from, int to) {
    if (to - from > Long.BYTES) {
      return new String(text, from, to - from, ISO_8859_1);
    }
    long key = 0;
    for (int i = from; i < to; i++) {
      key = key << Byte.SIZE | (text[i] & 0xff);
    }
    int slot = (int) (key * GOLDEN_RATIO >>> Long.SIZE - SLOT_BITS);
    String word = words[slot];
    if (word == null || keys[slot] != key) {
      keys[slot] = key;
      // String switches compare by identity first.
      word = words[slot] = new String(text, from, to - from, ISO_8859_1).intern();
    }
    return word;
  }
}
