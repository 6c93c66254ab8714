package stagcc.front.sema;

import java.util.List;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Type;

/** What the specifiers of a declaration say, and so what all of its declarators share. */
final class Specified {
  /** What is being declared. */
  enum Place {
    FILE,
    BLOCK,
    PARAMETER,
    MEMBER,
    TYPE_NAME,
    COMPOUND_LITERAL
  }

  static final int NO_STORAGE_CLASS = 0;

  final Place place;
  final int location;
  Type type;

  /**
   * Whether the type is to come from the initializer; {@link #type} then has only the qualifiers.
   */
  boolean inferred;

  /** The token type of the storage class. */
  int storage = NO_STORAGE_CLASS;

  boolean threadLocal;
  boolean constexpr;
  boolean inline;
  boolean noreturn;
  boolean hasAlignas;
  int alignment;

  /** Whether the specifiers declare a tag or enumerators by themselves. */
  boolean declaresTag;

  List<Attributes.Written> attributes = List.of();

  /** What {@code typeof} must evaluate to know the size of its type. */
  List<Expr> effects = List.of();

  Specified(Place place, Type type, int location) {
    this.place = place;
    this.type = type;
    this.location = location;
  }
}
