package stagcc.ir.generic;

import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A structure or a union. It is incomplete until it is given its fields. */
public final class RecordType extends Type {
  private final @Nullable String tag;
  private final boolean union;
  private final EnumSet<Attribute> attributes = EnumSet.noneOf(Attribute.class);
  private int location;
  private List<Field> fields = List.of();
  private long size;
  private int alignment = 1;
  private boolean complete;
  private @Nullable Variable variableSize;

  public RecordType(@Nullable String tag, boolean union, int location) {
    this.tag = tag;
    this.union = union;
    this.location = location;
  }

  public void complete(List<Field> fields, long size, int alignment, int location) {
    this.fields = fields;
    this.size = size;
    this.alignment = alignment;
    this.location = location;
    complete = true;
  }

  /** For a record whose size is variable, the fields are only those whose offsets are not. */
  public void setVariableSize(Variable size) {
    variableSize = size;
  }

  @Nullable Variable variableSize() {
    return variableSize;
  }

  public @Nullable String tag() {
    return tag;
  }

  public boolean isUnion() {
    return union;
  }

  public int location() {
    return location;
  }

  public EnumSet<Attribute> attributes() {
    return attributes;
  }

  /** In order, with the unnamed bit-fields, even those of width zero. */
  public List<Field> fields() {
    return fields;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public int alignment() {
    return alignment;
  }

  @Override
  public boolean isComplete() {
    return complete;
  }

  @Override
  public boolean mayAlias() {
    return attributes.contains(Attribute.MAY_ALIAS);
  }
}
