package stagcc.front.sema;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser.ArraySuffixContext;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;

/** What one declarator says, together with its specifiers. */
final class Declared {
  /**
   * The parameters as a declarator gave them.
   *
   * @param identifiers the list of an old-style definition
   * @param effects what works out the sizes of their variably modified types
   * @param unspecifiedLength the location of a {@code [*]} among them, or nowhere
   */
  record Parameters(
      List<Variable> variables,
      List<PpToken> identifiers,
      List<Expr> effects,
      Scopes.Closed scope,
      int unspecifiedLength) {}

  final Specified specified;
  Type type;
  @Nullable Name name;
  int location;
  List<Attributes.Written> attributes;
  @Nullable String assemblerName;

  /** What works out the sizes of the arrays in the type. */
  List<Expr> effects = List.of();

  /** Those of the type itself, if the declarator makes it a function. */
  @Nullable Parameters parameters;

  /** The brackets of the type itself, if the declarator makes it an array. */
  @Nullable ArraySuffixContext brackets;

  Declared(Specified specified) {
    this.specified = specified;
    type = specified.type;
    location = specified.location;
    attributes = specified.attributes;
  }

  Name name() {
    return requireNonNull(name);
  }

  /** The name for a message. */
  String quoted() {
    return name == null ? "type name" : "'" + name + "'";
  }

  static <T> List<T> joined(List<T> first, List<T> second) {
    if (first.isEmpty() || second.isEmpty()) {
      return first.isEmpty() ? second : first;
    }
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
