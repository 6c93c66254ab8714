package stagcc.back.debug;

import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Expression;

/** A debugging information entry: a tag, attributes and children. */
final class Die {
  /**
   * {@code detail} is a string, an entry, an expression, a span or a stream, as the form says; else
   * {@code number} counts.
   */
  static final class Property {
    final short name;
    final byte form;
    final long number;
    final @Nullable Object detail;
    @Nullable Property next;

    private Property(int name, int form, long number, @Nullable Object detail) {
      this.name = (short) name;
      this.form = (byte) form;
      this.number = number;
      this.detail = detail;
    }
  }

  final int tag;
  @Nullable Property firstProperty;
  @Nullable Die firstChild;
  @Nullable Die sibling;

  /** From the start of the unit, once it has been written. */
  int offset;

  private @Nullable Property lastProperty;
  private @Nullable Die lastChild;

  Die(int tag) {
    this.tag = tag;
  }

  /** Adds a child, and returns it. */
  Die child(int childTag) {
    Die child = new Die(childTag);
    if (lastChild == null) {
      firstChild = child;
    } else {
      lastChild.sibling = child;
    }
    lastChild = child;
    return child;
  }

  /** An empty name, or none, is left out. */
  Die name(@Nullable String name) {
    return name == null || name.isEmpty() ? this : string(Dwarf.AT_NAME, name);
  }

  Die string(int name, String text) {
    return add(name, Dwarf.FORM_STRING, 0, text);
  }

  Die number(int name, long value) {
    return add(name, Dwarf.FORM_UDATA, value, null);
  }

  Die signed(int name, long value) {
    return add(name, Dwarf.FORM_SDATA, value, null);
  }

  Die flag(int name, boolean holds) {
    return holds ? add(name, Dwarf.FORM_FLAG_PRESENT, 0, null) : this;
  }

  /** No entry, which is how {@code void} is described, makes no attribute. */
  Die reference(int name, @Nullable Die target) {
    return target == null ? this : add(name, Dwarf.FORM_REF4, 0, target);
  }

  Die expression(int name, Stream operations) {
    return add(name, Dwarf.FORM_EXPRLOC, 0, operations);
  }

  Die sectionOffset(int name, Expression value) {
    return add(name, Dwarf.FORM_SEC_OFFSET, 0, value);
  }

  Die lowAddress(Expression address) {
    return add(Dwarf.AT_LOW_PC, Dwarf.FORM_ADDR, 0, address);
  }

  Die covers(Span span) {
    return lowAddress(span.start().reference()).add(Dwarf.AT_HIGH_PC, Dwarf.FORM_DATA4, 0, span);
  }

  private Die add(int name, int form, long number, @Nullable Object detail) {
    Property property = new Property(name, form, number, detail);
    if (lastProperty == null) {
      firstProperty = property;
    } else {
      lastProperty.next = property;
    }
    lastProperty = property;
    return this;
  }
}
