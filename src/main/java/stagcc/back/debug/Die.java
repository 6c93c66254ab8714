package stagcc.back.debug;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Expression;
import stagcc.ir.rtl.IntList;

/** A debugging information entry: a tag, attributes and children. */
final class Die {
  /**
   * {@code detail} is a string, an entry, an expression or a stream, as the form says; else {@code
   * number} counts.
   */
  private record Property(int name, int form, long number, @Nullable Object detail) {}

  private final int tag;
  private final List<Property> properties = new ArrayList<>();
  private final List<Die> children = new ArrayList<>(0);

  /** From the start of the unit, once it has been written. */
  private int offset;

  Die(int tag) {
    this.tag = tag;
  }

  /** Adds a child, and returns it. */
  Die child(int childTag) {
    Die child = new Die(childTag);
    children.add(child);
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
    return lowAddress(span.start().reference())
        .add(Dwarf.AT_HIGH_PC, Dwarf.FORM_DATA4, 0, span.length());
  }

  private Die add(int name, int form, long number, @Nullable Object detail) {
    properties.add(new Property(name, form, number, detail));
    return this;
  }

  /** Writes this tree after a unit's header, and the abbreviations that it uses. */
  void write(Stream info, Stream abbreviations) {
    Writer writer = new Writer(info, abbreviations);
    writer.write(this);
    abbreviations.put(0);
    for (int i = 0; i < writer.referenced.size(); i++) {
      info.patch(writer.references.get(i), writer.referenced.get(i).offset);
    }
  }

  /** The state of writing one tree. */
  private static final class Writer {
    private final Stream info;
    private final Stream abbreviations;

    /** The abbreviations' codes, by a string with one character for each of their numbers. */
    private final Map<String, Integer> codes = new HashMap<>();

    private final StringBuilder shape = new StringBuilder();
    private final IntList references = new IntList();
    private final List<Die> referenced = new ArrayList<>();

    Writer(Stream info, Stream abbreviations) {
      this.info = info;
      this.abbreviations = abbreviations;
    }

    void write(Die die) {
      die.offset = info.size();
      info.unsigned(abbreviation(die));
      for (Property property : die.properties) {
        write(property);
      }
      for (Die child : die.children) {
        write(child);
      }
      if (!die.children.isEmpty()) {
        info.put(0);
      }
    }

    private int abbreviation(Die die) {
      shape.setLength(0);
      shape.append((char) die.tag).append((char) (die.children.isEmpty() ? 0 : 1));
      for (Property property : die.properties) {
        shape.append((char) property.name).append((char) property.form);
      }
      Integer known = codes.putIfAbsent(shape.toString(), codes.size() + 1);
      if (known != null) {
        return known;
      }
      abbreviations.unsigned(codes.size());
      for (int i = 0; i < shape.length(); i++) {
        abbreviations.unsigned(shape.charAt(i));
      }
      abbreviations.put(0).put(0);
      return codes.size();
    }

    private void write(Property property) {
      switch (property.form) {
        case Dwarf.FORM_UDATA -> info.unsigned(property.number);
        case Dwarf.FORM_SDATA -> info.signed(property.number);
        case Dwarf.FORM_STRING -> info.string((String) requireNonNull(property.detail));
        case Dwarf.FORM_EXPRLOC -> info.counted((Stream) requireNonNull(property.detail));
        case Dwarf.FORM_ADDR ->
            info.value(Dwarf.ADDRESS_SIZE, (Expression) requireNonNull(property.detail));
        case Dwarf.FORM_DATA4, Dwarf.FORM_SEC_OFFSET ->
            info.value(Dwarf.OFFSET_SIZE, (Expression) requireNonNull(property.detail));
        case Dwarf.FORM_REF4 -> {
          references.add(info.size());
          referenced.add((Die) requireNonNull(property.detail));
          info.fixed(Dwarf.OFFSET_SIZE, 0);
        }
        default -> {}
      }
    }
  }
}
