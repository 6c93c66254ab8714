package stagcc.ir.rtl;

import java.util.Arrays;

/** A growing list of unboxed integers. */
public final class IntList {
  private static final int INITIAL_CAPACITY = 16;

  private int[] items = new int[INITIAL_CAPACITY];
  private int size;

  public void add(int item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, 2 * size);
    }
    items[size++] = item;
  }

  public int get(int index) {
    return items[index];
  }

  public void set(int index, int item) {
    items[index] = item;
  }

  public int removeLast() {
    return items[--size];
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public void clear() {
    size = 0;
  }

  public int[] toArray() {
    return Arrays.copyOf(items, size);
  }
}
