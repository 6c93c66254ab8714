package stagcc.assembler.unit;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Symbol;
import stagcc.settings.Visibility;

/** All that a unit says about one symbol. */
public final class Definition {
  /** Who may see a symbol. One that is never mentioned is local if defined, and else global. */
  public enum Binding {
    UNSTATED,
    LOCAL,
    GLOBAL,
    WEAK,
    UNIQUE
  }

  /** What a symbol stands for. */
  public enum Kind {
    UNKNOWN,
    OBJECT,
    FUNCTION,
    INDIRECT_FUNCTION,
    THREAD_LOCAL
  }

  private final Symbol symbol;
  private final boolean temporary;

  /** Where a label is. */
  public @Nullable Place place;

  /** The value of a symbol that was assigned one, unless that turned out to be a place. */
  public @Nullable Expression value;

  public @Nullable Expression size;

  /** For a common symbol, its alignment; else 0. */
  public long commonAlignment;

  public Binding binding = Binding.UNSTATED;
  public Kind kind = Kind.UNKNOWN;
  public Visibility visibility = Visibility.DEFAULT;

  /** Whether some expression names it other than through {@code .weakref}. */
  public boolean referenced;

  /** For the alias of a {@code .weakref}. */
  public boolean weakAlias;

  /** For the target of a {@code .weakref}: whether the alias is used. */
  public boolean weaklyReferenced;

  /** Mach-O: the bits of {@code n_desc} that directives ask for. */
  public int description;

  /** Mach-O: the symbol that starts the block, which a linker may move, that holds this one. */
  public @Nullable Definition atom;

  /** The number that the object's writer gave it; 0 until then. */
  public int number;

  /** Where it was assigned its value or size. */
  public int location;

  boolean evaluating;
  @Nullable Label shortcut;

  Definition(Symbol symbol, boolean temporary) {
    this.symbol = symbol;
    this.temporary = temporary;
  }

  public Symbol symbol() {
    return symbol;
  }

  /** Whether it is left out of the object unless a relocation needs it. */
  public boolean isTemporary() {
    return temporary && !isExternal();
  }

  public boolean isDefined() {
    return place != null || value != null || commonAlignment != 0;
  }

  public boolean isExternal() {
    return binding.compareTo(Binding.GLOBAL) >= 0;
  }

  public boolean isIn(Contents section) {
    return place != null && place.section() == section;
  }

  public long address() {
    return requireNonNull(place).address();
  }
}
