package stagcc.ir.generic;

import org.jspecify.annotations.Nullable;
import stagcc.settings.Visibility;

/** A function or a variable. All declarations of the same entity share one. */
public abstract sealed class Symbol extends Declaration permits Function, Variable {
  /** Who else can name a symbol. Static locals have none, so several may share a name. */
  public enum Linkage {
    NONE,
    INTERNAL,
    EXTERNAL
  }

  private Type type;
  private Linkage linkage;
  private long attributes;
  private int alignment;
  private @Nullable String assemblerName;
  private @Nullable String section;
  private @Nullable Visibility visibility;
  private @Nullable Symbol aliasTarget;

  Symbol(String name, Type type, Linkage linkage, int location) {
    super(name, location);
    this.type = type;
    this.linkage = linkage;
  }

  /** Whether this unit gives it a body, storage or an alias target. */
  public abstract boolean isDefined();

  @Override
  public final Type type() {
    return type;
  }

  public final void setType(Type type) {
    this.type = type;
  }

  public final Linkage linkage() {
    return linkage;
  }

  public final void setLinkage(Linkage linkage) {
    this.linkage = linkage;
  }

  public final boolean has(Attribute attribute) {
    return (attributes & 1L << attribute.ordinal()) != 0;
  }

  public final void add(Attribute attribute) {
    attributes |= 1L << attribute.ordinal();
  }

  public final void remove(Attribute attribute) {
    attributes &= ~(1L << attribute.ordinal());
  }

  /** What the declaration asks for, or else its type's. */
  public final int alignment() {
    return alignment != 0 ? alignment : type.alignment();
  }

  public final void requestAlignment(int requested) {
    alignment = Math.max(alignment, requested);
  }

  /**
   * The name given by {@code asm("name")}, to be used as it is, with no underscore added. For an
   * automatic variable, it is the register that holds the variable when it is an operand of asm.
   */
  public final @Nullable String assemblerName() {
    return assemblerName;
  }

  public final void setAssemblerName(String name) {
    assemblerName = name;
  }

  public final @Nullable String section() {
    return section;
  }

  public final void setSection(String section) {
    this.section = section;
  }

  /** What an attribute or a pragma stated; null leaves it to the command line. */
  public final @Nullable Visibility visibility() {
    return visibility;
  }

  public final void setVisibility(Visibility visibility) {
    this.visibility = visibility;
  }

  /** The symbol, defined in this unit, for which this is another name. */
  public final @Nullable Symbol aliasTarget() {
    return aliasTarget;
  }

  public final void setAliasTarget(Symbol target) {
    aliasTarget = target;
  }
}
