package stagcc.front.sema;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import stagcc.front.parse.SyntaxMessage;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser.EnumSpecifierContext;
import stagcc.grammar.CParser.EnumeratorContext;
import stagcc.grammar.CParser.EnumeratorsContext;
import stagcc.grammar.CParser.UnderlyingTypeContext;
import stagcc.ir.generic.EnumType;
import stagcc.ir.generic.Enumerator;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.Type;
import stagcc.settings.Flag;
import stagcc.settings.Standard;

/** Enumeration specifiers (C23 6.7.3.3). */
final class Enums extends Topic {
  private final Set<EnumType> beingDefined = new HashSet<>();
  private final Set<EnumType> withFixedType = new HashSet<>();

  Enums(Analyzer sema) {
    super(sema);
  }

  Type specifier(EnumSpecifierContext tree, List<Attributes.Written> trailing, boolean alone) {
    PpToken tag = tree.name() == null ? null : first(tree.name());
    int location = tag == null ? at(tree) : tag.location();
    IntegerType fixed = tree.underlyingType() == null ? null : fixedType(tree.underlyingType());
    Supplier<Type> fresh =
        () -> new EnumType(tag == null ? null : tag.getText(), types.unsignedInt, location);
    Type type =
        tag == null
            ? fresh.get()
            : sema.records.tagged(
                first(tree), tag, tree.enumerators() != null || (alone && fixed != null), fresh);
    if (!(type instanceof EnumType enumeration)) {
      return type;
    }
    if (fixed != null && tree.enumerators() == null && !alone) {
      report.at(TypeMessage.MISPLACED_UNDERLYING_TYPE, at(tree.underlyingType()));
    }
    boolean differs =
        beingDefined.contains(enumeration)
            ? tree.enumerators() != null
            : enumeration.isComplete()
                && (fixed != null || tree.enumerators() != null)
                && (fixed != null
                    ? enumeration.underlying() != fixed || !withFixedType.contains(enumeration)
                    : withFixedType.contains(enumeration));
    if (differs || (tree.enumerators() != null && !enumeration.enumerators().isEmpty())) {
      if (differs || !since(Standard.C23) || !repeats(tree.enumerators(), enumeration)) {
        report.at(DeclarationMessage.REDEFINITION, location, enumeration.toString());
        report.at(DeclarationMessage.PREVIOUS_DEFINITION, enumeration.location());
      }
      return type;
    }
    if (fixed != null) {
      withFixedType.add(enumeration);
      enumeration.complete(fixed, enumeration.enumerators());
    }
    if (tree.enumerators() != null) {
      List<Attributes.Written> attributes = Declared.joined(sema.attributes.among(tree), trailing);
      beingDefined.add(enumeration);
      List<Enumerator> enumerators = enumerators(tree.enumerators(), enumeration, fixed);
      beingDefined.remove(enumeration);
      IntegerType underlying =
          fixed != null
              ? fixed
              : choose(
                  enumerators,
                  Attributes.has(attributes, AttributeKind.PACKED)
                      || sema.settings.has(Flag.SHORT_ENUMS),
                  location);
      enumeration.complete(
          sema.typeAttributes.modify(underlying, attributes).plain() instanceof IntegerType resized
              ? resized
              : underlying,
          enumerators);
      boolean allFitInt =
          enumerators.stream().allMatch(enumerator -> enumerator.type() == types.signedInt);
      for (Enumerator enumerator : enumerators) {
        if (enumerator.type() != types.signedInt || (!allFitInt && since(Standard.C23))) {
          enumerator.setType(enumeration);
        }
      }
    } else if (!enumeration.isComplete()) {
      report.extension(location, "forward references to enumerations");
    }
    return enumeration;
  }

  private @Nullable IntegerType fixedType(UnderlyingTypeContext tree) {
    report.requires(Standard.C23, at(tree), "an underlying type for an enumeration");
    Type type = sema.typeSpecifiers.underlying(tree);
    if (type.plain() instanceof IntegerType integer
        && integer.rank() != IntegerType.Rank.BIT_PRECISE) {
      return integer;
    }
    report.at(TypeMessage.INVALID_UNDERLYING_TYPE, at(tree), type);
    return null;
  }

  private List<Enumerator> enumerators(
      EnumeratorsContext list, EnumType owner, @Nullable IntegerType fixed) {
    for (int i = 1; i < list.getChildCount(); i++) {
      if (list.getChild(i) instanceof TerminalNode
          && list.getChild(i - 1) instanceof TerminalNode
          && i + 1 < list.getChildCount()) {
        report.at(SyntaxMessage.EXPECTED, token(list, i).location(), "an identifier", "before ','");
      }
    }
    if (list.getChild(list.getChildCount() - 2) instanceof TerminalNode) {
      report.requires(Standard.C99, at(list.stop), "a comma after the last enumerator");
    }
    List<Enumerator> enumerators = new ArrayList<>();
    BigInteger value = BigInteger.ZERO;
    Type type = types.signedInt;
    for (EnumeratorContext tree : list.enumerator()) {
      PpToken name = first(tree);
      Expr.IntegerConstant given =
          tree.assignmentExpression() == null
              ? null
              : sema.constants.integerConstant(
                  tree.assignmentExpression(), "the value of an enumerator");
      if (given != null) {
        value = given.exact();
        type = given.type();
      } else if (fixed == null && !type.asInteger().holds(value)) {
        if (!since(Standard.C23)) {
          report.at(TypeMessage.ENUMERATOR_RANGE, name.location(), value, name, type);
        }
        type = type.isSigned() ? types.signedLong : types.unsignedLong;
      }
      if (fixed != null && !fixed.holds(value)) {
        report.at(TypeMessage.ENUMERATOR_RANGE, name.location(), value, name, fixed);
      } else if (fixed == null && !types.signedInt.holds(value)) {
        report.requires(Standard.C23, name.location(), "enumerators outside the range of 'int'");
      }
      type = fixed != null ? owner : types.signedInt.holds(value) ? types.signedInt : type;
      Enumerator enumerator = new Enumerator(name.getText(), type, value, owner, name.location());
      sema.declarationAttributes.apply(
          scopes.declare(name.name(), enumerator), sema.attributes.among(tree));
      sema.statements.list(enumerator);
      enumerators.add(enumerator);
      value = value.add(BigInteger.ONE);
    }
    return enumerators;
  }

  /** Whether a second definition gives the same names the same values, as C23 allows. */
  private boolean repeats(EnumeratorsContext list, EnumType earlier) {
    scopes.open();
    List<Enumerator> again = enumerators(list, earlier, earlier.underlying());
    scopes.close();
    return valuesByName(again).equals(valuesByName(earlier.enumerators()));
  }

  private static Set<String> valuesByName(List<Enumerator> enumerators) {
    return enumerators.stream()
        .map(enumerator -> enumerator.name() + "=" + enumerator.value())
        .collect(Collectors.toSet());
  }

  /** As in gcc, the type is unsigned unless a value is negative. */
  private IntegerType choose(List<Enumerator> enumerators, boolean smallest, int location) {
    boolean signed = enumerators.stream().anyMatch(enumerator -> enumerator.value().signum() < 0);
    for (int size = smallest ? 1 : Integer.BYTES; size <= Long.BYTES; size *= 2) {
      IntegerType type = types.integer(size, signed);
      if (enumerators.stream().allMatch(enumerator -> type.holds(enumerator.value()))) {
        return type;
      }
    }
    report.at(TypeMessage.ENUMERATION_TOO_WIDE, location);
    return types.signedLong;
  }
}
