package stagcc.front.sema;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.AlignmentSpecifierContext;
import stagcc.grammar.CParser.AtomicSpecifierContext;
import stagcc.grammar.CParser.AttributeSpecifierContext;
import stagcc.grammar.CParser.BasicSpecifierContext;
import stagcc.grammar.CParser.BitIntSpecifierContext;
import stagcc.grammar.CParser.EnumSpecifierContext;
import stagcc.grammar.CParser.ExpressionContext;
import stagcc.grammar.CParser.RecordSpecifierContext;
import stagcc.grammar.CParser.SpecifiersContext;
import stagcc.grammar.CParser.StorageClassContext;
import stagcc.grammar.CParser.TypeNameContext;
import stagcc.grammar.CParser.TypeQualifierContext;
import stagcc.grammar.CParser.TypeSpecifierContext;
import stagcc.grammar.CParser.TypeofSpecifierContext;
import stagcc.grammar.CParser.UnderlyingTypeContext;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.EnumType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Typedef;
import stagcc.ir.generic.Types;
import stagcc.settings.Standard;
import stagcc.source.Suggestions;
import stagcc.source.Warning;

/** Declaration specifiers (C23 6.7.2 to 6.7.6). */
final class Specifiers extends Topic {
  /** The type specifiers of one declaration. */
  private static final class Tally {
    @Nullable Type base;
    int shorts;
    int longs;
    int sign;
    boolean complex;
    boolean byKeyword;
    boolean autoType;
    int qualifiers;

    boolean hasModifier() {
      return shorts + longs > 0 || sign != 0;
    }

    boolean isEmpty() {
      return base == null && !hasModifier() && !complex;
    }
  }

  Specifiers(Analyzer sema) {
    super(sema);
  }

  /** Reads specifiers; {@code alone} says that no declarator follows them. */
  Specified read(
      List<Attributes.Written> leading,
      @Nullable SpecifiersContext tree,
      Specified.Place place,
      boolean alone,
      int location) {
    Specified specified = new Specified(place, types.signedInt, location);
    specified.attributes = leading;
    Tally tally = new Tally();
    List<ParseTree> items = tree == null ? List.of() : tree.children;
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof AttributeSpecifierContext attribute) {
        specified.attributes =
            Declared.joined(specified.attributes, sema.attributes.read(attribute));
        continue;
      }
      ParserRuleContext item = (ParserRuleContext) items.get(i).getChild(0);
      // Attributes that follow the closing brace of a type belong to that type.
      List<Attributes.Written> trailing = List.of();
      while (item.stop.getType() == CParser.RightBrace
          && i + 1 < items.size()
          && items.get(i + 1) instanceof AttributeSpecifierContext attribute) {
        trailing = Declared.joined(trailing, sema.attributes.read(attribute));
        i++;
      }
      switch (item) {
        case BasicSpecifierContext basic -> basic(first(basic), tally, specified);
        case TypeSpecifierContext other ->
            setBase(
                tally, named(other, trailing, alone && items.size() == 1, specified), first(other));
        case TypeQualifierContext qualifier ->
            tally.qualifiers = addQualifier(tally.qualifiers, first(qualifier));
        case StorageClassContext storage -> storageClass(first(storage), specified);
        case AlignmentSpecifierContext alignment -> {
          checkEdition(first(alignment));
          specified.hasAlignas = true;
          specified.alignment = Math.max(specified.alignment, alignment(alignment));
        }
        default -> functionSpecifier(first(item), specified);
      }
    }
    specified.type =
        qualify(
            sema.attributes.modify(combine(tally, specified, alone), specified.attributes),
            tally.qualifiers,
            location);
    checkPlace(specified);
    return specified;
  }

  /**
   * Under {@code -pedantic}, points out a keyword that the edition lacks, unless it has GNU C's
   * spelling.
   */
  void checkEdition(PpToken keyword) {
    if (!report.wants(Warning.PEDANTIC)) {
      return;
    }
    String text = keyword.getText();
    switch (text) {
      case "_Bool", "_Complex" ->
          report.requires(Standard.C99, keyword.location(), "'" + text + "'");
      case "_Alignas", "_Alignof", "_Atomic", "_Noreturn", "_Thread_local" ->
          report.requires(Standard.C11, keyword.location(), "'" + text + "'");
      case "__int128",
          "_Float16",
          "_Float32",
          "_Float64",
          "_Float128",
          "_Float32x",
          "_Float64x" -> {
        if (!since(Standard.C23) || text.equals("__int128")) {
          report.extension(keyword.location(), "'" + text + "'");
        }
      }
      default -> {}
    }
  }

  int addQualifier(int qualifiers, PpToken token) {
    checkEdition(token);
    if ((qualifiers & qualifier(token)) != 0) {
      report.requires(Standard.C99, token.location(), "repeating a qualifier");
    }
    return qualifiers | qualifier(token);
  }

  static int qualifier(Token token) {
    return switch (token.getType()) {
      case CParser.Const -> Type.CONST;
      case CParser.Volatile -> Type.VOLATILE;
      case CParser.Restrict -> Type.RESTRICT;
      default -> Type.ATOMIC;
    };
  }

  Type qualify(Type type, int qualifiers, int location) {
    if (qualifiers == 0) {
      return type;
    }
    if ((qualifiers & Type.RESTRICT) != 0
        && (!type.innermost().isPointer() || type.innermost().pointee().isFunction())) {
      return invalidType(TypeMessage.RESTRICT_NOT_POINTER, location, type);
    }
    if ((qualifiers & Type.ATOMIC) != 0 && (type.isArray() || type.isFunction())) {
      return invalidType(TypeMessage.INVALID_ATOMIC, location, type);
    }
    if (type.isFunction()) {
      report.extension(location, "qualified function types");
    }
    return type.isFunction() ? type : type.qualified(qualifiers);
  }

  private void basic(PpToken token, Tally tally, Specified specified) {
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
            checkEdition(token);
            tally.complex = !tally.complex;
            yield !tally.complex;
          }
          default -> {
            checkEdition(token);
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

  private void setBase(Tally tally, Type type, PpToken token) {
    if (tally.base != null && !tally.base.isError()) {
      boolean afterBody = tally.base.isRecord() || tally.base instanceof EnumType;
      report.at(
          afterBody ? TypeMessage.MISSING_SEMICOLON_AFTER_TYPE : TypeMessage.CONFLICTING_SPECIFIER,
          token.location(),
          token);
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

  private Type combine(Tally tally, Specified specified, boolean alone) {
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

  private Type named(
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
        checkEdition(first(tree));
        Type type = sema.declarators.typeName(atomic.typeName()).type;
        yield type.qualifiers() != 0
            ? invalidType(TypeMessage.INVALID_ATOMIC, at(tree), type)
            : qualify(type, Type.ATOMIC, at(tree));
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

  private int alignment(AlignmentSpecifierContext tree) {
    if (tree.typeName() == null) {
      return sema.attributes.alignment(tree.assignmentExpression());
    }
    Type type = sema.declarators.typeName(tree.typeName()).type;
    if (!type.isComplete()) {
      report.at(ExpressionMessage.INCOMPLETE_OPERAND, at(tree), first(tree), type);
    }
    return type.alignment();
  }

  private void storageClass(PpToken token, Specified specified) {
    int type = token.getType();
    boolean conflict = false;
    if (type == CParser.ThreadLocal) {
      checkEdition(token);
      conflict = specified.threadLocal;
      specified.threadLocal = true;
    } else if (type == CParser.Constexpr) {
      conflict = specified.constexpr;
      specified.constexpr = true;
    } else if (specified.storage == Specified.NO_STORAGE_CLASS) {
      specified.storage = type;
    } else if (since(Standard.C23)
        && (type == CParser.Auto) != (specified.storage == CParser.Auto)) {
      specified.inferred = true;
      specified.storage = type == CParser.Auto ? specified.storage : type;
    } else {
      conflict = true;
    }
    int storage = specified.storage;
    conflict |=
        specified.threadLocal
            && (storage == CParser.Typedef || storage == CParser.Register || specified.constexpr);
    conflict |= specified.constexpr && (storage == CParser.Typedef || storage == CParser.Extern);
    conflict |= specified.inferred && storage == CParser.Typedef;
    if (conflict) {
      report.at(TypeMessage.CONFLICTING_SPECIFIER, token.location(), token);
    }
  }

  private void functionSpecifier(PpToken token, Specified specified) {
    checkEdition(token);
    specified.inline |= token.getType() == CParser.Inline;
    specified.noreturn |= token.getType() == CParser.Noreturn;
  }

  private void checkPlace(Specified specified) {
    int storage = specified.storage;
    boolean special = specified.threadLocal || specified.constexpr || specified.inferred;
    boolean allowed =
        switch (specified.place) {
          case FILE -> storage != CParser.Auto;
          case BLOCK ->
              !specified.threadLocal || storage == CParser.Static || storage == CParser.Extern;
          case PARAMETER ->
              !special && (storage == Specified.NO_STORAGE_CLASS || storage == CParser.Register);
          case MEMBER, TYPE_NAME ->
              !special
                  && storage == Specified.NO_STORAGE_CLASS
                  && !specified.inline
                  && !specified.noreturn;
          case COMPOUND_LITERAL ->
              !specified.inferred
                  && (!specified.threadLocal
                      || storage == CParser.Static
                      || sema.functions.current() == null)
                  && storage != CParser.Typedef
                  && storage != CParser.Extern
                  && storage != CParser.Auto;
        };
    if (!allowed) {
      report.at(
          DeclarationMessage.MISPLACED_SPECIFIER,
          specified.location,
          switch (specified.place) {
            case FILE -> "declaration at file scope";
            case BLOCK -> "block without 'static' or 'extern'";
            default -> specified.place.name().toLowerCase(Locale.ROOT).replace('_', ' ');
          });
    }
    if (specified.place == Specified.Place.PARAMETER && (specified.inline || specified.noreturn)) {
      report.at(DeclarationMessage.FUNCTION_SPECIFIER, specified.location);
    }
    if (specified.hasAlignas
        && (storage == CParser.Typedef
            || storage == CParser.Register
            || specified.place == Specified.Place.PARAMETER
            || specified.place == Specified.Place.TYPE_NAME)) {
      report.at(DeclarationMessage.MISPLACED_ALIGNAS, specified.location);
    }
  }
}
