package stagcc.front.sema;

import java.util.ArrayList;
import java.util.List;
import stagcc.ir.generic.Initializer;

/** The elements of an initializer, kept in order of offset and never overlapping. */
final class Stores {
  private final Constants constants;
  private final List<Initializer.Element> elements = new ArrayList<>();

  Stores(Constants constants) {
    this.constants = constants;
  }

  List<Initializer.Element> elements() {
    return elements;
  }

  /** Adds a store, and tells whether it replaced others. */
  boolean add(Initializer.Element element) {
    int before = elements.size();
    elements.add(remove(start(element), end(element)), element);
    return elements.size() <= before;
  }

  void clear(long offset, long size) {
    if (size > 0) {
      remove(offset * Byte.SIZE, (offset + size) * Byte.SIZE);
    }
  }

  /** Whether every byte of an object of this size is stored whole. */
  boolean cover(long size) {
    for (Initializer.Element element : elements) {
      size -= element.bitField() == null ? element.value().type().size() : 0;
    }
    return size == 0;
  }

  /**
   * Removes what overlaps these bits, and returns where they belong. A string keeps its other
   * characters.
   */
  private int remove(long start, long end) {
    if (elements.isEmpty() || end(elements.getLast()) <= start) {
      return elements.size();
    }
    int first = firstEndingAfter(elements, start);
    Initializer.Element around = elements.get(first);
    if (around.value().type().isArray()
        && start(around) < end
        && (start(around) < start || end(around) > end)) {
      List<Initializer.Element> characters = constants.characters(around);
      if (!characters.isEmpty()) {
        elements.remove(first);
        elements.addAll(first, characters);
        return remove(start, end);
      }
    }
    int last = first;
    while (last < elements.size() && start(elements.get(last)) < end) {
      last++;
    }
    elements.subList(first, last).clear();
    return first;
  }

  /** The index of the first element that ends after a bit. */
  static int firstEndingAfter(List<Initializer.Element> elements, long bit) {
    int low = 0;
    for (int high = elements.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (end(elements.get(middle)) <= bit) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  static long start(Initializer.Element element) {
    return element.offset() * Byte.SIZE
        + (element.bitField() == null ? 0 : element.bitField().bit());
  }

  static long end(Initializer.Element element) {
    return start(element)
        + (element.bitField() == null
            ? element.value().type().size() * Byte.SIZE
            : element.bitField().width());
  }
}
