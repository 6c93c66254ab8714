package stagcc.assembler.unit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Symbol;

/**
 * The temporary names that are a few letters and a number, such as {@code .LVL12}. Debug
 * information has hundreds of thousands, mostly in order, so they index arrays and are not hashed.
 */
final class NumberedNames {
  private static final int MOST_FAMILIES = 32;
  private static final int MOST_DIGITS = 7;
  private static final int RADIX = 10;
  private static final int PAGE = 256;

  /** The names that have the same letters. */
  private static final class Family {
    final long letters;
    @Nullable Definition[][] pages = new Definition[0][];

    Family(long letters) {
      this.letters = letters;
    }

    @Nullable Definition[] page(int index) {
      if (index >= pages.length) {
        pages = Arrays.copyOf(pages, index * 2 + 1);
      }
      if (pages[index] == null) {
        pages[index] = new Definition[PAGE];
      }
      return pages[index];
    }
  }

  private final String prefix;
  private final @Nullable Family[] families = new Family[MOST_FAMILIES];
  private final List<Definition> all = new ArrayList<>();

  NumberedNames(String prefix) {
    this.prefix = prefix;
  }

  List<Definition> all() {
    return all;
  }

  /**
   * The entry of the name in a part of a text, or null if it is not of this kind. It is new on
   * first mention, or if {@code renew} is set.
   */
  @Nullable Definition get(String text, int from, int to, boolean renew) {
    int first = from + prefix.length();
    if (first >= to || !text.startsWith(prefix, from)) {
      return null;
    }
    int digits = first;
    long letters = 0;
    for (char c; digits < to && (c = text.charAt(digits)) >= 'A' && c <= 'z'; digits++) {
      letters = letters << Byte.SIZE | c;
    }
    int number = digits - first > Long.BYTES ? -1 : number(text, digits, to);
    Family family = number < 0 ? null : family(letters);
    if (family == null) {
      return null;
    }
    @Nullable Definition[] page = family.page(number / PAGE);
    if (renew || page[number % PAGE] == null) {
      Definition definition = new Definition(Symbol.verbatim(text.substring(from, to)), true);
      page[number % PAGE] = definition;
      all.add(definition);
    }
    return page[number % PAGE];
  }

  /** The value of digits without a needless zero, or else -1. */
  private static int number(String text, int from, int to) {
    if (from == to || to - from > MOST_DIGITS || (to - from > 1 && text.charAt(from) == '0')) {
      return -1;
    }
    int number = 0;
    for (int i = from; i < to; i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit >= RADIX) {
        return -1;
      }
      number = number * RADIX + digit;
    }
    return number;
  }

  private @Nullable Family family(long letters) {
    for (int i = 0; i < MOST_FAMILIES; i++) {
      Family family = families[i];
      if (family == null) {
        family = new Family(letters);
        families[i] = family;
      }
      if (family.letters == letters) {
        return family;
      }
    }
    return null;
  }
}
