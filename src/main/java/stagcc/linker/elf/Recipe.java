package stagcc.linker.elf;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import stagcc.object.Field;

/** What a type of relocation computes: {@code quantity + addend - origin}, stored in a field. */
record Recipe(Quantity quantity, Origin origin, Field field) {
  /** What is wanted of the symbol. */
  enum Quantity {
    NOTHING,
    ADDRESS,
    /** Its address, or that of its stub. */
    CALL,
    /** The address of its slot in the global offset table. */
    SLOT,
    /** The address of that table. */
    TABLE,
    SIZE,
    /** Its offset from the thread pointer. */
    THREAD_OFFSET,
    /** Its offset in its module's thread-local block. */
    MODULE_OFFSET,
    /** The slots of the initial-exec, general-dynamic, local-dynamic and descriptor models. */
    THREAD_OFFSET_SLOT,
    MODULE_AND_OFFSET_SLOTS,
    MODULE_SLOTS,
    DESCRIPTOR_SLOTS;

    boolean isThreadLocal() {
      return compareTo(THREAD_OFFSET) >= 0;
    }
  }

  /** What the quantity is measured from. */
  enum Origin {
    ZERO,
    PLACE,
    /** Pages are counted, from the place's. */
    PAGE,
    /** Only the offset in a page is kept, which loading never changes. */
    OWN_PAGE,
    TABLE,
    TABLE_PAGE
  }

  /** A CPU's recipes, by the type of relocation. */
  static final class Book {
    private @Nullable Recipe[] recipes = new Recipe[0];
    private Quantity quantity = Quantity.NOTHING;
    private Origin origin = Origin.ZERO;

    /** Says what the types that follow compute. */
    Book computing(Quantity wanted, Origin from) {
      quantity = wanted;
      origin = from;
      return this;
    }

    /** Adds the types that store it in this field. */
    Book into(Field field, int... types) {
      for (int type : types) {
        recipes = type < recipes.length ? recipes : Arrays.copyOf(recipes, type + 1);
        recipes[type] = new Recipe(quantity, origin, field);
      }
      return this;
    }

    @Nullable Recipe get(int type) {
      return type >= 0 && type < recipes.length ? recipes[type] : null;
    }
  }
}
