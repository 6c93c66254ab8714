package stagcc.front.sema;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.ConvertVectorContext;
import stagcc.grammar.CParser.GenericAssociationContext;
import stagcc.grammar.CParser.GenericSelectionContext;
import stagcc.grammar.CParser.OffsetofContext;
import stagcc.grammar.CParser.PrimaryExpressionContext;
import stagcc.grammar.CParser.TypeBuiltinContext;
import stagcc.grammar.CParser.TypeNameContext;
import stagcc.grammar.CParser.TypesCompatibleContext;
import stagcc.grammar.CParser.VaArgContext;
import stagcc.ir.generic.Declaration;
import stagcc.ir.generic.Enumerator;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Typedef;
import stagcc.ir.generic.Variable;
import stagcc.ir.generic.Variant;
import stagcc.ir.generic.VectorType;
import stagcc.settings.Standard;
import stagcc.source.Range;
import stagcc.source.Suggestions;

/** Primary expressions (C23 6.5.2), and the builtins that take a type. */
final class Primaries extends Topic {
  private static final Set<String> OWN_NAME =
      Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__");

  Primaries(Analyzer sema) {
    super(sema);
  }

  Expr primary(PrimaryExpressionContext tree) {
    PpToken token = first(tree);
    return switch (token.getType()) {
      case CParser.Identifier -> identifier(token);
      case CParser.Number -> sema.numbers.value(token);
      case CParser.CharacterConstant -> sema.strings.character(token);
      case CParser.StringLiteral -> sema.strings.string(tree.stringLiteral());
      case CParser.True, CParser.False ->
          nodes.constant(types.bool, token.getType() == CParser.True ? 1 : 0, token.location());
      case CParser.Nullptr -> nodes.constant(types.nullPointer, 0, token.location());
      case CParser.Generic -> select(tree.genericSelection());
      default -> typeBuiltin(tree.typeBuiltin());
    };
  }

  Expr identifier(PpToken token) {
    Scopes.Binding<Entity> binding = scopes.ordinary.find(token.name());
    int location = token.location();
    if (binding == null) {
      return undeclared(token);
    }
    noteUse(binding.meaning(), location);
    Declaration declaration = binding.meaning().declaration;
    if (binding.meaning().lifted != null) {
      return sema.nested.designator(binding.meaning().lifted, declaration.type(), location);
    }
    if (scopes.functionDepth > 0 && declaration instanceof Variable variable) {
      sema.nested.noteUse(variable);
    }
    if (declaration instanceof Symbol symbol) {
      if (symbol.linkage() == Symbol.Linkage.INTERNAL && !scopes.entity(symbol).constexpr) {
        sema.functions.checkInlineUse(symbol, location);
      }
      return nodes.reference(symbol, location);
    }
    return declaration instanceof Enumerator enumerator
        ? Folder.wrap(enumerator.type(), enumerator.value(), enumerator, location)
        : undeclared(token);
  }

  private Expr undeclared(PpToken token) {
    Name name = token.name();
    if (OWN_NAME.contains(name.text())) {
      if (name.text().equals("__func__") && sema.functions.current() != null) {
        report.requires(Standard.C99, token.location(), "'__func__'");
      } else {
        report.extension(token.location(), "'" + name + "' here");
      }
      return sema.functions.ownName(token.location());
    }
    Function function = sema.library.prefixed(name.text());
    if (function != null) {
      return nodes.reference(function, token.location());
    }
    if (!report.isForgiven(name) && !report.isBlamed(token.location())) {
      String hint = StandardHeaders.hint(name.text());
      hint =
          hint.isEmpty()
              ? Suggestions.didYouMean(
                  name.text(),
                  Declared.joined(
                      scopes.visible(declaration -> !(declaration instanceof Typedef)),
                      sema.prototypes.waitingNames()))
              : hint;
      report.at(
          ExpressionMessage.UNDECLARED,
          token.location(),
          name,
          hint,
          new Range(token.location(), token.location()));
      report.forgive(name);
    }
    return nodes.invalid(token.location());
  }

  void noteUse(Entity entity, int location) {
    entity.uses++;
    entity.evaluated |= report.isEvaluated();
    Function user = entity.deprecation == null ? null : sema.functions.current();
    if (entity.deprecation != null && (user == null || scopes.entity(user).deprecation == null)) {
      report.at(
          entity.unavailable ? ExpressionMessage.UNAVAILABLE : ExpressionMessage.DEPRECATED,
          location,
          entity.declaration,
          entity.deprecation);
      report.at(ExpressionMessage.DECLARED_HERE, entity.declaration.location(), entity.declaration);
    }
  }

  /** Whether a declaration's type was named by a typedef that is marked as possibly unused. */
  static boolean hasUnusedType(Entity entity, Scopes scopes) {
    return entity.declaration.type().unqualified() instanceof Variant variant
        && variant.typedef() != null
        && scopes.entity(variant.typedef()).mayBeUnused;
  }

  /** C23 6.5.2.1. */
  private Expr select(GenericSelectionContext tree) {
    report.requires(Standard.C11, at(tree), "'_Generic'");
    Expr control = report.skipping(true, () -> sema.expressions.value(tree.assignmentExpression()));
    List<Type> seen = new ArrayList<>();
    GenericAssociationContext chosen = null;
    GenericAssociationContext fallback = null;
    for (GenericAssociationContext association : tree.genericAssociation()) {
      Type type =
          association.typeName() == null
              ? null
              : sema.declarators.typeName(association.typeName()).type;
      if (type == null
          ? fallback != null
          : seen.stream()
              .anyMatch(other -> !other.isError() && sema.compatibility.compatible(other, type))) {
        report.at(
            ExpressionMessage.DUPLICATE_ASSOCIATION,
            at(association),
            type == null ? "'default'" : type);
      } else if (type == null) {
        fallback = association;
      } else if (!type.isComplete() || Compatibility.isVariablyModified(type)) {
        report.at(ExpressionMessage.INVALID_ASSOCIATION, at(association), type);
      } else {
        seen.add(type);
        if (sema.compatibility.compatible(type, control.type().unqualified())) {
          if (chosen != null) {
            report.at(
                ExpressionMessage.DUPLICATE_ASSOCIATION, at(association), control.type(), type);
          }
          chosen = association;
        }
      }
    }
    chosen = chosen == null ? fallback : chosen;
    Expr result = null;
    for (GenericAssociationContext association : tree.genericAssociation()) {
      Expr value =
          report.skipping(
              association != chosen,
              () -> sema.expressions.assignment(association.assignmentExpression()));
      result = association == chosen ? value : result;
    }
    return control.type().isError()
        ? control
        : result != null
            ? result
            : invalid(ExpressionMessage.NO_ASSOCIATION, at(tree), control.type(), control);
  }

  private Expr typeBuiltin(TypeBuiltinContext tree) {
    int location = at(tree);
    return switch (tree) {
      case VaArgContext next ->
          sema.variadics.nextArgument(
              sema.expressions.assignment(next.assignmentExpression()),
              sema.declarators.typeName(next.typeName()),
              location);
      case ConvertVectorContext conversion -> {
        Expr vector = sema.expressions.value(conversion.assignmentExpression());
        Type type = sema.declarators.typeName(conversion.typeName()).type;
        boolean fits =
            vector.type().plain() instanceof VectorType from
                && type.plain() instanceof VectorType to
                && from.lanes() == to.lanes();
        yield fits
            ? nodes.read(nodes.convert(vector, type))
            : invalid(ExpressionMessage.INVALID_CAST, location, vector.type(), type, vector);
      }
      case OffsetofContext offset -> offsetOf(offset);
      default -> {
        List<TypeNameContext> both = ((TypesCompatibleContext) tree).typeName();
        Type a = sema.declarators.typeName(both.get(0)).type;
        Type b = sema.declarators.typeName(both.get(1)).type;
        yield nodes.integer(
            sema.compatibility.compatibleIgnoringQualifiers(a, b) ? 1 : 0, location);
      }
    };
  }

  private Expr offsetOf(OffsetofContext tree) {
    int location = at(tree);
    Expr origin =
        nodes.constant(sema.declarators.typeName(tree.typeName()).type.pointer(), 0, location);
    Expr member = sema.accesses.member(origin, true, token(tree.name(), 0));
    int postfixes = tree.children.indexOf(tree.name()) + 1;
    Expr designated =
        report.skipping(true, () -> sema.expressions.postfixes(member, tree, postfixes));
    return nodes.convert(sema.accesses.addressOf(designated, location), types.unsignedLong);
  }
}
