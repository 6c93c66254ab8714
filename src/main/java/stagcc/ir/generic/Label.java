package stagcc.ir.generic;

import org.jspecify.annotations.Nullable;

/** A place to jump to. Cases, {@code break} and {@code continue} use labels too. */
public final class Label {
  /** Why a label exists. */
  public enum Kind {
    NAMED,
    CASE,
    BREAK,
    CONTINUE
  }

  private final Kind kind;
  private final String name;
  private final Function function;
  private int location;
  private @Nullable Guard guard;

  public Label(Kind kind, String name, Function function) {
    this.kind = kind;
    this.name = name;
    this.function = function;
  }

  public void place(int location, @Nullable Guard guard) {
    this.location = location;
    this.guard = guard;
  }

  public Kind kind() {
    return kind;
  }

  /** As the source spells it, such as {@code done} or {@code case 3}; not unique. */
  public String name() {
    return name;
  }

  public Function function() {
    return function;
  }

  public int location() {
    return location;
  }

  /** The innermost guard in force at the label. */
  public @Nullable Guard guard() {
    return guard;
  }
}
