package stagcc.front.sema;

import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.BracedInitializerContext;
import stagcc.grammar.CParser.InitializerContext;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Initializer;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.StaticData;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.settings.Standard;
import stagcc.source.Message;
import stagcc.source.Warning;

/** Initialization (C23 6.7.11). The walk through braces and designators is {@link BraceWalk}'s. */
final class Initializers extends Topic {
  /** Stores are placed by the bit, which must fit in a long. */
  static final long MOST_INITIALIZED_BYTES = Long.MAX_VALUE / Byte.SIZE;

  /** An automatic object with more constant elements than this is copied from a static one. */
  private static final int MOST_SEPARATE_STORES = 16;

  /**
   * An initializer whose elements are in order of offset.
   *
   * @param type with the length of an array filled in
   * @param size with the elements of a flexible array member
   */
  record Result(Type type, Initializer initializer, long size) {}

  Initializers(Analyzer sema) {
    super(sema);
  }

  /**
   * Analyzes the initializer of an object.
   *
   * @param analyzed the initializer's expression, if the caller has already had to analyze it
   * @param exact whether values must keep their value when converted, as in {@code constexpr}
   */
  Result analyze(InitializerContext tree, Type type, @Nullable Expr analyzed, boolean exact) {
    if (tree.getChild(0) instanceof BracedInitializerContext braces) {
      return braced(braces, type, exact);
    }
    Expr value =
        analyzed != null ? analyzed : sema.expressions.assignment(tree.assignmentExpression());
    if (!type.isArray()) {
      Expr converted = type.isComplete() ? convert(value, type, exact) : nodes.invalid(at(tree));
      return new Result(type, Initializer.of(converted), type.size());
    }
    if (type.sizeVariable() != null) {
      return refuse(DeclarationMessage.VARIABLE_LENGTH_INITIALIZER, at(tree), type);
    }
    BraceWalk walk = new BraceWalk(sema, exact);
    if (!walk.storeWholeArray(value, type, 0)) {
      return refuse(DeclarationMessage.ARRAY_INITIALIZER, at(tree), type, value);
    }
    if (tree.start.getType() == CParser.LeftParen && Constants.isImage(value)) {
      report.extension(at(tree), "parentheses around a string that initializes an array");
    }
    return walk.finish(type, at(tree));
  }

  Result braced(BracedInitializerContext tree, Type type, boolean exact) {
    if (type.sizeVariable() != null) {
      return tree.getChildCount() > 2
          ? refuse(DeclarationMessage.VARIABLE_LENGTH_INITIALIZER, at(tree), type)
          : new Result(type, new Initializer(List.of(), true), 0);
    }
    if (!type.isComplete() && !type.isArray()) {
      return new Result(type, new Initializer(List.of(), true), 0);
    }
    BraceWalk walk = new BraceWalk(sema, exact);
    walk.list(tree, type, 0, null);
    Result result = walk.finish(type, at(tree));
    return result.size > MOST_INITIALIZED_BYTES
        ? refuse(TypeMessage.TOO_LARGE, at(tree), "the array")
        : result;
  }

  private Result refuse(Message message, int location, Object... arguments) {
    return new Result(
        invalidType(message, location, arguments), new Initializer(List.of(), true), 0);
  }

  /** Converts the initializer of a scalar or of a whole record. */
  Expr convert(Expr value, Type type, boolean exact) {
    Expr converted = sema.assignments.convert(value, type, Assignments.Purpose.INITIALIZATION);
    if (exact && type.isScalar() && !converted.type().isError()) {
      Expr before = sema.constants.foldAddresses(sema.conversions.value(value));
      Expr after = sema.constants.foldAddresses(converted);
      boolean kept =
          switch (after) {
            case Expr.IntegerConstant integer ->
                before instanceof Expr.IntegerConstant given
                    && given.exact().equals(integer.exact())
                    && (!type.isPointer() || integer.isZero());
            case Expr.RealConstant real ->
                real.value().isNaN()
                    || (nodes.binary(Operator.EQUAL, nodes.convert(after, before.type()), before)
                            instanceof Expr.IntegerConstant same
                        && !same.isZero());
            default -> Nodes.isConstant(after);
          };
      if (!kept) {
        return invalid(DeclarationMessage.INEXACT_CONSTEXPR, value.location(), type, value);
      }
    }
    return converted;
  }

  /** The initializer for an automatic object. */
  Initializer automatic(Result result, int location) {
    if (result.size > result.type.size()) {
      report.at(DeclarationMessage.AUTOMATIC_FLEXIBLE_ARRAY, location);
    }
    List<Initializer.Element> elements = result.initializer.elements();
    if (!since(Standard.C99) && report.wants(Warning.PEDANTIC) && !result.type.isScalar()) {
      elements.stream()
          .map(element -> sema.constants.foldAll(element.value()))
          .filter(
              value ->
                  !Nodes.isConstant(value)
                      && !Constants.isImage(value)
                      && Address.of(value) == null
                      && value.type().plain() != result.type.plain())
          .findFirst()
          .ifPresent(
              value ->
                  report.requires(
                      Standard.C99, value.location(), "values in braces that are not constant"));
    }
    boolean dense = result.size <= (long) elements.size() * MOST_SEPARATE_STORES;
    if (elements.size() > MOST_SEPARATE_STORES
        && dense
        && elements.stream().allMatch(element -> Nodes.isConstant(element.value()))) {
      StaticData data =
          StaticDataWriter.write(sema.constants.require(result.initializer), result.size);
      Variable image =
          StringLiterals.constantObject(
              TypeSpecifiers.withoutQualifiers(result.type), data, location);
      return Initializer.of(nodes.reference(image, location));
    }
    return result.initializer;
  }

  /** C23 6.5.3.6. */
  Expr compoundLiteral(Declared declared, BracedInitializerContext tree, int location) {
    Specified specified = declared.specified;
    Type type = specified.constexpr ? declared.type.qualified(Type.CONST) : declared.type;
    if ((!type.isComplete() && !type.isArray()) || type.sizeVariable() != null) {
      return invalid(ExpressionMessage.INVALID_COMPOUND_LITERAL, location, type);
    }
    report.requires(Standard.C99, location, "compound literals");
    if (specified.storage != Specified.NO_STORAGE_CLASS) {
      report.requires(Standard.C23, location, "a storage class in a compound literal");
    }
    Result result = braced(tree, type, specified.constexpr);
    boolean isStatic = sema.functions.current() == null || specified.storage == CParser.Static;
    Variable variable =
        new Variable(
            "",
            result.type,
            isStatic ? Variable.Storage.STATIC : Variable.Storage.AUTOMATIC,
            Symbol.Linkage.NONE,
            location);
    Entity entity = scopes.entity(variable);
    sema.declarations.describe(entity, variable, declared);
    variable.add(isStatic ? Attribute.ANONYMOUS : Attribute.ARTIFICIAL);
    if (isStatic || specified.constexpr) {
      entity.constantValue = sema.constants.require(result.initializer);
    }
    if (isStatic && entity.constantValue != null) {
      variable.setData(StaticDataWriter.write(entity.constantValue, result.size));
      return nodes.reference(variable, location);
    }
    sema.statements.list(variable);
    Expr literal =
        new Expr.CompoundLiteral(result.type, variable, automatic(result, location), location);
    return declared.effects.isEmpty()
        ? literal
        : nodes.dereference(nodes.after(declared.effects, nodes.addressOf(literal)), location);
  }
}
