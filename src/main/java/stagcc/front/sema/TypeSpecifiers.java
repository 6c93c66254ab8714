package stagcc.front.sema;

import java.math.BigInteger;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.AtomicSpecifierContext;
import stagcc.grammar.CParser.BitIntSpecifierContext;
import stagcc.grammar.CParser.EnumSpecifierContext;
import stagcc.grammar.CParser.ExpressionContext;
import stagcc.grammar.CParser.RecordSpecifierContext;
import stagcc.grammar.CParser.TypeNameContext;
import stagcc.grammar.CParser.TypeSpecifierContext;
import stagcc.grammar.CParser.TypeofSpecifierContext;
import stagcc.grammar.CParser.UnderlyingTypeContext;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Typedef;
import stagcc.ir.generic.Types;
import stagcc.settings.Standard;
import stagcc.source.SourceMap;
import stagcc.source.Suggestions;

/**
 * Type specifiers (C23 6.7.3): counts the keywords of one declaration, and makes a type of them.
 */
final class TypeSpecifiers extends Topic {
  /** The type specifiers of one declaration. */
  static final class Tally {
    @Nullable Type base;
    int shorts;
    int longs;
    int sign;
    boolean complex;
    boolean byKeyword;
    boolean autoType;
    int qualifiers;

    /** The closing brace of the definition that gave the base. */
    @Nullable PpToken brace;

    boolean hasModifier() {
      return shorts + longs > 0 || sign != 0;
    }

    boolean isEmpty() {
      return base == null && !hasModifier() && !complex;
    }
  }

  TypeSpecifiers(Analyzer sema) {
    super(sema);
  }

  void basic(PpToken token, Tally tally, Specified specified) {
    if (tally.brace != null) {
      setBase(tally, types.signedInt, token);
      tally.base = null;
    }
    boolean repeated =
        switch (token.getType()) {
          case CParser.Short -> tally.shorts++ > 0 || tally.longs > 0;
          case CParser.Long -> {
            if (tally.longs == 1) {
              report.requiresLongLong(token.location());
            }
            yield tally.longs++ > 1 || tally.shorts > 0;
          }
          case CParser.Signed, CParser.Unsigned -> {
            boolean before = tally.sign != 0;
            tally.sign = token.getType();
            yield before;
          }
          case CParser.Complex -> {
            sema.specifiers.checkEdition(token);
            tally.complex = !tally.complex;
            yield !tally.complex;
          }
          default -> {
            sema.specifiers.checkEdition(token);
            tally.autoType = token.getType() == CParser.AutoType;
            specified.inferred |= tally.autoType;
            setBase(tally, keywordType(token), token);
            yield false;
          }
        };
    if (repeated) {
      report.at(TypeMessage.CONFLICTING_SPECIFIER, token.location(), token);
    }
  }

  private Type keywordType(PpToken token) {
    return switch (token.getType()) {
      case CParser.Void -> types.voidType;
      case CParser.Char -> types.plainChar;
      case CParser.Float -> types.floatType;
      case CParser.Double -> types.doubleType;
      case CParser.Bool -> types.bool;
      case CParser.Int128 -> types.signedInt128;
      case CParser.Float16 -> types.float16;
      case CParser.Float32 -> types.float32;
      case CParser.Float64 -> types.float64;
      case CParser.Float128 -> types.float128;
      case CParser.Float32x -> types.float32x;
      case CParser.Float64x -> types.float64x;
      default -> types.signedInt;
    };
  }

  void setBase(Tally tally, Type type, PpToken token) {
    if (tally.brace != null) {
      int brace = tally.brace.location();
      report.at(
          TypeMessage.MISSING_SEMICOLON_AFTER_TYPE,
          SourceMap.isFromMacro(brace) ? brace : brace + 1,
          token);
      tally.brace = null;
    } else if (tally.base != null && !tally.base.isError()) {
      report.at(TypeMessage.CONFLICTING_SPECIFIER, token.location(), token);
    }
    tally.base = type;
    tally.byKeyword =
        token.getType() != CParser.TypedefName
            && token.getType() != CParser.Typeof
            && token.getType() != CParser.TypeofUnqual;
  }

  /** The type that an enumeration's {@code : type} gives. */
  Type underlying(UnderlyingTypeContext tree) {

    Specified specified = new Specified(Specified.Place.TYPE_NAME, types.signedInt, at(tree));
    if (tree.TypedefName() != null) {
      return typedef((PpToken) tree.TypedefName().getSymbol());
    } else if (tree.stop.getType() == CParser.RightParen) {
      return typeOf(
          token(tree, tree.getChildCount() - 4), tree.typeName(), tree.expression(), specified);
    }
    Tally tally = new Tally();
    for (int i = 1 + tree.typeQualifier().size(); i < tree.getChildCount(); i++) {
      basic(token(tree, i), tally, specified);
    }
    return combine(tally, specified, false);
  }

  Type combine(Tally tally, Specified specified, boolean alone) {
    if (tally.isEmpty()) {
      if (since(Standard.C23) && (specified.storage == CParser.Auto || specified.inferred)) {
        specified.inferred = true;
        specified.storage =
            specified.storage == CParser.Auto ? Specified.NO_STORAGE_CLASS : specified.storage;
      } else if (!alone) {
        report.at(TypeMessage.IMPLICIT_INT, specified.location);
      }
      return types.signedInt;
    }
    if (specified.inferred && !tally.autoType) {
      report.at(TypeMessage.CONFLICTING_SPECIFIER, specified.location, "auto");
      specified.inferred = false;
    }
    Type type =
        tally.base != null ? tally.base : tally.hasModifier() ? types.signedInt : types.doubleType;
    if (!tally.hasModifier() && !tally.complex) {
      return type;
    }
    boolean resizable = tally.base == null || tally.byKeyword;
    if (resizable && type == types.doubleType && tally.longs == 1 && tally.sign == 0) {
      type = types.longDouble;
    } else if (resizable
        && type instanceof IntegerType integer
        && !type.isBool()
        && (type == types.signedInt || tally.shorts + tally.longs == 0)) {
      integer =
          tally.shorts > 0
              ? types.signedShort
              : tally.longs == 1
                  ? types.signedLong
                  : tally.longs > 1 ? types.signedLongLong : integer;
      type = tally.sign == 0 ? integer : types.withSign(integer, tally.sign == CParser.Signed);
    } else if (tally.hasModifier() || !(type.isFloat() || (type.isInteger() && !type.isBool()))) {
      return invalidType(TypeMessage.INVALID_MODIFIER, specified.location, type);
    }
    if (tally.complex && (tally.base == null || type.isInteger())) {
      report.extension(specified.location, "'_Complex' without a floating type");
    }
    return tally.complex ? types.complex(type) : type;
  }

  Type named(
      TypeSpecifierContext tree,
      List<Attributes.Written> trailing,
      boolean alone,
      Specified specified) {
    return switch (tree) {
      case RecordSpecifierContext record -> {
        specified.declaresTag = record.name() != null;
        yield sema.records.specifier(record, trailing, alone, specified);
      }
      case EnumSpecifierContext enumeration -> {
        specified.declaresTag = true;
        yield sema.enums.specifier(enumeration, trailing, alone);
      }
      case TypeofSpecifierContext typeof ->
          typeOf(first(tree), typeof.typeName(), typeof.expression(), specified);
      case AtomicSpecifierContext atomic -> {
        sema.specifiers.checkEdition(first(tree));
        Type type = sema.declarators.typeName(atomic.typeName()).type;
        yield type.qualifiers() != 0
            ? invalidType(TypeMessage.INVALID_ATOMIC, at(tree), type)
            : sema.specifiers.qualify(type, Type.ATOMIC, at(tree));
      }
      case BitIntSpecifierContext bitInt -> bitPrecise(bitInt);
      default -> typedef(first(tree));
    };
  }

  private Type typedef(PpToken token) {
    Name name = token.name();
    Scopes.Binding<Entity> binding = scopes.ordinary.find(name);
    if (binding != null && binding.meaning().declaration instanceof Typedef typedef) {
      sema.primaries.noteUse(binding.meaning(), token.location());
      return typedef.type();
    }
    reportUnknownType(token);
    return types.error;
  }

  void reportUnknownType(PpToken token) {
    Name name = token.name();
    Scopes.Binding<Type> tag = scopes.tags.find(name);
    if (report.isForgiven(name)) {
      return;
    }
    if (name.text().matches("_Decimal\\d+|_Imaginary|__seg_[fg]s|__bf16|__fp16")) {
      report.unsupported(token.location(), "'" + name + "' is");
      report.forgive(name);
      return;
    }
    String hint =
        tag != null ? "; did you mean '" + tag.meaning() + "'?" : StandardHeaders.hint(name.text());
    if (hint.isEmpty()) {
      List<String> keywords =
          List.of(
              "char",
              "const",
              "double",
              "extern",
              "float",
              "int",
              "long",
              "return",
              "short",
              "static",
              "struct",
              "typedef",
              "unsigned",
              "void");
      hint =
          Suggestions.didYouMean(
              name.text(), Declared.joined(keywords, scopes.visible(Typedef.class::isInstance)));
    }
    report.at(TypeMessage.UNKNOWN_TYPE, token.location(), name, hint);
    report.forgive(name);
  }

  /** The operand is {@code name}, unless that is null. */
  private Type typeOf(
      PpToken keyword,
      @Nullable TypeNameContext name,
      ExpressionContext expression,
      Specified specified) {
    Type type;
    if (name != null) {
      Declared declared = sema.declarators.typeName(name);
      specified.effects = declared.effects;
      type = declared.type;
    } else {
      Expr operand = report.skipping(true, () -> sema.expressions.expression(expression));
      type = operand.type();
      if (operand instanceof Expr.Member member && member.field().isBitField()) {
        return invalidType(
            ExpressionMessage.BIT_FIELD_OPERAND, keyword.location(), keyword, operand);
      }
      if (Compatibility.isVariablyModified(type)) {
        specified.effects = List.of(sema.conversions.value(operand));
      }
    }
    return keyword.getType() == CParser.Typeof ? type : withoutQualifiers(type);
  }

  static Type withoutQualifiers(Type type) {
    return type.plain() instanceof ArrayType array
        ? array.withElement(withoutQualifiers(array.element()))
        : type.unqualified();
  }

  private Type bitPrecise(BitIntSpecifierContext tree) {
    report.requires(Standard.C23, at(tree), "'_BitInt'");
    BigInteger width =
        sema.constants.integer(tree.assignmentExpression(), "the width of '_BitInt'");
    if (width == null) {
      return types.error;
    }
    boolean unsigned =
        tree.getParent().getParent().children.stream()
            .anyMatch(item -> ((ParserRuleContext) item).start.getType() == CParser.Unsigned);
    if (width.bitLength() > Short.SIZE
        || width.intValue() < (unsigned ? 1 : 2)
        || width.intValue() > Types.MAXIMUM_PRECISION) {
      return invalidType(TypeMessage.BIT_INT_WIDTH, at(tree), width);
    }
    return types.bitPrecise(width.intValue(), true);
  }
}
