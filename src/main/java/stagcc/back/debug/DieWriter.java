package stagcc.back.debug;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Expression;
import stagcc.ir.rtl.IntList;

/** Writes a tree of entries after a unit's header, and the abbreviations that it uses. */
final class DieWriter {
  private static final int FIRST_WITH_MEMBER_CONSTANTS = 3;
  private static final int FIRST_WITH_EXPRESSIONS = 4;

  /** A node of the trie of abbreviations: a tag, or an attribute after those of its parents. */
  private static final class Shape {
    private final int key;
    private final @Nullable Shape alternative;
    private @Nullable Shape continuations;
    int code;

    Shape(int key, @Nullable Shape alternative) {
      this.key = key;
      this.alternative = alternative;
    }

    Shape then(int name, int form) {
      int wanted = name << Byte.SIZE | form;
      for (Shape next = continuations; next != null; next = next.alternative) {
        if (next.key == wanted) {
          return next;
        }
      }
      continuations = new Shape(wanted, continuations);
      return continuations;
    }
  }

  private final Stream info;
  private final Stream abbreviations;
  private final int version;
  private final Shape shapes = new Shape(0, null);
  private final IntList references = new IntList();
  private final List<Die> referenced = new ArrayList<>();
  private int codes;

  DieWriter(Stream info, Stream abbreviations, int version) {
    this.info = info;
    this.abbreviations = abbreviations;
    this.version = version;
  }

  void writeUnit(Die root) {
    write(root);
    abbreviations.put(0);
    for (int i = 0; i < referenced.size(); i++) {
      info.patch(references.get(i), referenced.get(i).offset);
    }
  }

  private void write(Die die) {
    die.offset = info.size();
    info.unsigned(abbreviation(die));
    for (Die.Property each = die.firstProperty; each != null; each = each.next) {
      write(each);
    }
    for (Die child = die.firstChild; child != null; child = child.sibling) {
      write(child);
    }
    if (die.firstChild != null) {
      info.put(0);
    }
  }

  private int abbreviation(Die die) {
    int hasChildren = die.firstChild == null ? 0 : 1;
    Shape shape = shapes.then(die.tag, hasChildren);
    for (Die.Property each = die.firstProperty; each != null; each = each.next) {
      shape = shape.then(each.name, each.form);
    }
    if (shape.code == 0) {
      shape.code = ++codes;
      abbreviations.unsigned(codes).unsigned(die.tag).put(hasChildren);
      for (Die.Property each = die.firstProperty; each != null; each = each.next) {
        abbreviations.unsigned(each.name).unsigned(form(each));
      }
      abbreviations.put(0).put(0);
    }
    return shape.code;
  }

  /** The form, or what stood for it in an older version. */
  private int form(Die.Property property) {
    if (version >= FIRST_WITH_EXPRESSIONS) {
      return property.form;
    }
    return switch (property.form) {
      case Dwarf.FORM_EXPRLOC -> Dwarf.FORM_BLOCK;
      case Dwarf.FORM_FLAG_PRESENT -> Dwarf.FORM_FLAG;
      case Dwarf.FORM_SEC_OFFSET -> Dwarf.FORM_DATA4;
      case Dwarf.FORM_DATA4 -> Dwarf.FORM_ADDR;
      default ->
          property.name == Dwarf.AT_DATA_MEMBER_LOCATION && version < FIRST_WITH_MEMBER_CONSTANTS
              ? Dwarf.FORM_BLOCK
              : property.form;
    };
  }

  private void write(Die.Property property) {
    Object detail = property.detail;
    switch (form(property)) {
      case Dwarf.FORM_UDATA -> info.unsigned(property.number);
      case Dwarf.FORM_SDATA -> info.signed(property.number);
      case Dwarf.FORM_FLAG -> info.put(1);
      case Dwarf.FORM_STRING -> info.string((String) requireNonNull(detail));
      case Dwarf.FORM_EXPRLOC, Dwarf.FORM_BLOCK ->
          info.counted(
              detail instanceof Stream operations
                  ? operations
                  : new Stream().put(Dwarf.OP_PLUS_UCONST).unsigned(property.number));
      case Dwarf.FORM_ADDR ->
          info.value(
              Dwarf.ADDRESS_SIZE,
              detail instanceof Span span
                  ? span.end().reference()
                  : (Expression) requireNonNull(detail));
      case Dwarf.FORM_DATA4, Dwarf.FORM_SEC_OFFSET ->
          info.value(
              Dwarf.OFFSET_SIZE,
              detail instanceof Span span ? span.length() : (Expression) requireNonNull(detail));
      case Dwarf.FORM_REF4 -> {
        references.add(info.size());
        referenced.add((Die) requireNonNull(detail));
        info.fixed(Dwarf.OFFSET_SIZE, 0);
      }
      default -> {}
    }
  }
}
