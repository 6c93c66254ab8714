package stagcc.front.sema;

import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.AlignmentSpecifierContext;
import stagcc.grammar.CParser.AttributeSpecifierContext;
import stagcc.grammar.CParser.BasicSpecifierContext;
import stagcc.grammar.CParser.SpecifiersContext;
import stagcc.grammar.CParser.StorageClassContext;
import stagcc.grammar.CParser.TypeQualifierContext;
import stagcc.grammar.CParser.TypeSpecifierContext;
import stagcc.ir.generic.Type;
import stagcc.settings.Standard;
import stagcc.source.Warning;

/** Declaration specifiers (C23 6.7.2 to 6.7.6). */
final class Specifiers extends Topic {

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
    TypeSpecifiers words = sema.typeSpecifiers;
    TypeSpecifiers.Tally tally = new TypeSpecifiers.Tally();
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
        case BasicSpecifierContext basic -> words.basic(first(basic), tally, specified);
        case TypeSpecifierContext other -> {
          words.setBase(
              tally,
              words.named(other, trailing, alone && items.size() == 1, specified),
              first(other));
          tally.brace = other.stop.getType() == CParser.RightBrace ? (PpToken) other.stop : null;
        }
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
            sema.typeAttributes.modify(
                words.combine(tally, specified, alone), specified.attributes),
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
