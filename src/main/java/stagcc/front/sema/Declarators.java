package stagcc.front.sema;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import stagcc.front.parse.SyntaxMessage;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Spellings;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.AbstractDeclaratorContext;
import stagcc.grammar.CParser.ArraySuffixContext;
import stagcc.grammar.CParser.AsmLabelContext;
import stagcc.grammar.CParser.AssignmentExpressionContext;
import stagcc.grammar.CParser.AttributeSpecifierContext;
import stagcc.grammar.CParser.DeclaratorSuffixContext;
import stagcc.grammar.CParser.DeclaredNameContext;
import stagcc.grammar.CParser.FunctionSuffixContext;
import stagcc.grammar.CParser.IdentifierListContext;
import stagcc.grammar.CParser.ParameterContext;
import stagcc.grammar.CParser.ParametersContext;
import stagcc.grammar.CParser.PointerContext;
import stagcc.grammar.CParser.TypeNameContext;
import stagcc.grammar.CParser.TypeQualifierContext;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.settings.Standard;
import stagcc.source.SourceMap;
import stagcc.source.Warning;

/**
 * Declarators (C23 6.7.7). A declarator is read from the outside in: each star, then each suffix
 * from the last to the first, derives a new type from the one so far, until the name is reached.
 */
final class Declarators extends Topic {
  /** The difference of two pointers into an object must fit in a long. */
  static final long MAXIMUM_OBJECT_SIZE = Long.MAX_VALUE;

  private int prototypeDepth;

  /** Where the parameter list under way has a {@code [*]}, if anywhere. */
  private int unspecifiedLength;

  Declarators(Analyzer sema) {
    super(sema);
  }

  boolean inPrototype() {
    return prototypeDepth > 0;
  }

  Declared typeName(TypeNameContext tree) {
    return typeName(tree, Specified.Place.TYPE_NAME);
  }

  Declared typeName(TypeNameContext tree, Specified.Place place) {
    Specified specified =
        sema.specifiers.read(
            sema.attributes.among(tree), tree.specifiers(), place, false, at(tree));
    Declared declared = read(specified, tree.abstractDeclarator());
    if (declared.name != null) {
      report.at(TypeMessage.NAME_IN_TYPE_NAME, declared.location, declared.name);
    }
    declared.effects = Declared.joined(specified.effects, declared.effects);
    declared.type = sema.typeAttributes.applyToTypedef(declared.type, declared.attributes);
    return declared;
  }

  /** Reads a declarator of either kind, or the lack of one. */
  Declared read(Specified specified, @Nullable ParserRuleContext tree) {
    Declared declared = new Declared(specified);
    if (tree != null) {
      findName(tree, declared);
      derive(tree, declared);
      if (declared.attributes != specified.attributes) {
        declared.type =
            sema.typeAttributes.modify(
                declared.type,
                declared.attributes.subList(
                    specified.attributes.size(), declared.attributes.size()));
      }
      if (specified.place != Specified.Place.PARAMETER) {
        checkPlainBrackets(declared);
      }
    }
    declared.type = sema.typeAttributes.withConvention(declared.type, declared.attributes);
    return declared;
  }

  private static void findName(ParserRuleContext tree, Declared declared) {
    for (ParseTree child : tree.children) {
      if (child instanceof DeclaredNameContext name) {
        declared.name = first(name).name();
        declared.location = at(name);
      } else if (child.getClass() == tree.getClass()) {
        findName((ParserRuleContext) child, declared);
      }
    }
  }

  private void derive(ParserRuleContext tree, Declared declared) {
    ParserRuleContext inner = null;
    Type outer = declared.type;
    for (int i = tree.children.size() - 1; i >= 0; i--) {
      ParseTree child = tree.children.get(i);
      switch (child instanceof DeclaratorSuffixContext ? child.getChild(0) : child) {
        case PointerContext pointer -> pointer(pointer, declared);
        case ArraySuffixContext array -> array(array, declared);
        case FunctionSuffixContext function ->
            function(function, function.parameters(), function.identifierList(), declared);
        case AttributeSpecifierContext attribute -> attribute(attribute, declared);
        case AsmLabelContext label -> {
          if (declared.type != outer && !declared.type.isError()) {
            report.at(SyntaxMessage.EXPECTED, at(label.stop), "',' or ';'", "after the asm label");
          }
          declared.assemblerName = Spellings.decode(sema.strings.bytes(label.stringLiteral()));
        }
        case ParserRuleContext nested when nested.getClass() == tree.getClass() -> inner = nested;
        default -> {}
      }
    }
    if (inner != null) {
      derive(inner, declared);
    } else if (tree instanceof AbstractDeclaratorContext bare
        && tree.start.getType() == CParser.LeftParen) {
      function(tree, bare.parameters(), null, declared);
    }
  }

  /** In {@code int (ms_abi *get(void))(int)}, the convention is that of the type so far. */
  private void attribute(AttributeSpecifierContext tree, Declared declared) {
    List<Attributes.Written> read = sema.attributes.read(tree);
    if (declared.type.isFunction()) {
      declared.type = sema.typeAttributes.withConvention(declared.type, read);
      read.removeIf(attribute -> attribute.kind() == AttributeKind.MS_ABI);
    }
    declared.attributes = Declared.joined(declared.attributes, read);
  }

  private void become(Declared declared, Type derived) {
    checkPlainBrackets(declared);
    declared.type = declared.type.isError() ? declared.type : derived;
    checkNoNames(declared);
    declared.parameters = null;
    declared.brackets = null;
  }

  /** C17 6.7.6.3: only a definition may list its parameters without their types. */
  void checkNoNames(Declared declared) {
    if (declared.parameters != null && !declared.parameters.identifiers().isEmpty()) {
      PpToken name = declared.parameters.identifiers().getFirst();
      report.at(DeclarationMessage.NAMES_WITHOUT_TYPES, name.location(), name);
    }
  }

  private void checkPlainBrackets(Declared declared) {
    ArraySuffixContext brackets = declared.brackets;
    if (brackets != null && (!brackets.typeQualifier().isEmpty() || !brackets.Static().isEmpty())) {
      report.at(TypeMessage.MISPLACED_ARRAY_QUALIFIER, at(brackets));
    }
  }

  private void pointer(PointerContext tree, Declared declared) {
    int qualifiers = 0;
    for (int i = 1; i < tree.getChildCount(); i++) {
      if (tree.getChild(i) instanceof AttributeSpecifierContext attribute) {
        declared.attributes = Declared.joined(declared.attributes, sema.attributes.read(attribute));
      } else {
        qualifiers =
            sema.specifiers.addQualifier(qualifiers, first((ParserRuleContext) tree.getChild(i)));
      }
    }
    become(declared, sema.specifiers.qualify(declared.type.pointer(), qualifiers, at(tree)));
  }

  private void array(ArraySuffixContext tree, Declared declared) {
    Type element = declared.type;
    if (!element.isComplete()) {
      element =
          invalidType(TypeMessage.INVALID_ELEMENT, declared.location, declared.quoted(), element);
    } else if (element.size() % element.alignment() != 0) {
      element = invalidType(TypeMessage.OVERALIGNED_ELEMENT, declared.location, element);
    }
    if (report.wants(Warning.PEDANTIC) && Records.endsFlexibly(element)) {
      report.extension(declared.location, "an array of structs that have a flexible array member");
    }
    if (tree.assignmentExpression() == null && !tree.Static().isEmpty()) {
      report.at(SyntaxMessage.EXPECTED, at(tree.stop), "a length", "after 'static'");
    }
    if (tree.getChildCount() > 2
        && (!tree.Static().isEmpty()
            || !tree.typeQualifier().isEmpty()
            || tree.AnyLength() != null)) {
      checkBracketWords(tree);
    }
    Type array;
    if (tree.assignmentExpression() != null) {
      array = sized(element, tree.assignmentExpression(), declared);
    } else if (tree.AnyLength() == null) {
      array = new ArrayType(element, ArrayType.UNKNOWN);
    } else if (inPrototype()) {
      unspecifiedLength = at(tree);
      array = variable(element, ArrayType.UNKNOWN, nodes.size(0, at(tree)), declared);
    } else {
      array = invalidType(TypeMessage.STAR_OUTSIDE_PROTOTYPE, at(tree));
    }
    become(declared, element.isError() ? element : array);
    declared.brackets = tree;
  }

  private void checkBracketWords(ArraySuffixContext tree) {
    report.requires(Standard.C99, at(tree), "'static', qualifiers or '*' in brackets");
    int position = tree.children.indexOf(tree.Static(0));
    if (tree.Static().size() > 1
        || (position > 1 && tree.getChild(position + 1) instanceof TypeQualifierContext)) {
      report.at(
          SyntaxMessage.EXPECTED, at(tree.Static(0).getSymbol()), "a length", "after 'static'");
    }
  }

  private Type sized(Type element, AssignmentExpressionContext tree, Declared declared) {
    Expr length = sema.expressions.value(tree);
    if (!length.type().isInteger()) {
      return invalidType(TypeMessage.ARRAY_SIZE_NOT_INTEGER, at(tree), length.type(), tree);
    }
    boolean mustBeFixed =
        scopes.atFileScope() || declared.specified.place == Specified.Place.MEMBER;
    if (!((mustBeFixed ? sema.constants.foldAddresses(length) : length)
        instanceof Expr.IntegerConstant constant)) {
      if (scopes.atFileScope()) {
        return invalidType(
            TypeMessage.VARIABLE_AT_FILE_SCOPE, declared.location, declared.quoted(), tree);
      }
      report.requires(Standard.C99, at(tree), "arrays of variable length");
      report.at(TypeMessage.VARIABLE_LENGTH, at(tree), tree);
      return variable(element, ArrayType.UNKNOWN, length, declared);
    }
    if (mustBeFixed) {
      sema.constants.checkStrictness(length, "the length of this array");
    }
    if (constant.isNegative()) {
      return invalidType(TypeMessage.NEGATIVE_ARRAY_SIZE, at(tree), declared.quoted(), tree);
    }
    if (constant.high() != 0
        || constant.value() < 0
        || constant.value() > MAXIMUM_OBJECT_SIZE / Math.max(1, element.size())) {
      return invalidType(TypeMessage.TOO_LARGE, at(tree), declared.quoted());
    }
    if (constant.isZero()) {
      report.extension(at(tree), "zero-size arrays");
    }
    return element.sizeVariable() == null
        ? new ArrayType(element, constant.value())
        : variable(element, constant.value(), length, declared);
  }

  private Type variable(Type element, long knownLength, Expr length, Declared declared) {
    int location = length.location();
    ArrayType.Extent extent =
        new ArrayType.Extent(
            Variable.temporary(types.unsignedLong, location),
            Variable.temporary(types.unsignedLong, location));
    sema.nested.noteExtent(extent.length());
    sema.nested.noteExtent(extent.size());
    Expr count =
        nodes.assign(
            nodes.reference(extent.length(), location), nodes.convert(length, types.unsignedLong));
    Expr size =
        nodes.assign(
            nodes.reference(extent.size(), location),
            nodes.binary(Operator.MULTIPLY, count, nodes.sizeOf(element, location)));
    declared.effects = Declared.joined(declared.effects, List.of(size));
    return new ArrayType(element, knownLength, extent);
  }

  private void function(
      ParserRuleContext tree,
      @Nullable ParametersContext list,
      @Nullable IdentifierListContext identifiers,
      Declared declared) {
    Type result = declared.type;
    if (result.isArray() || result.isFunction()) {
      result =
          invalidType(
              TypeMessage.INVALID_RESULT,
              declared.location,
              result.isArray() ? "array" : "function",
              result);
    } else if (result.has(Type.CONST)
        && result.plain() == result.unqualified()
        && !result.isVoid()) {
      report.at(TypeMessage.IGNORED_QUALIFIERS, declared.specified.location);
    }
    List<Variable> variables = new ArrayList<>();
    List<Expr> effects = new ArrayList<>(0);
    Scopes.Closed scope = Scopes.Closed.EMPTY;
    int outerUnspecified = unspecifiedLength;
    unspecifiedLength = SourceMap.NOWHERE;
    if (list != null) {
      scopes.open();
      prototypeDepth++;
      parameters(list, sema.attributes.among(tree), variables, effects);
      prototypeDepth--;
      scope = scopes.close();
    }
    boolean prototype = list != null || (identifiers == null && since(Standard.C23));
    if (!prototype) {
      report.at(TypeMessage.NOT_A_PROTOTYPE, declared.location);
    }
    List<Type> parameterTypes = new ArrayList<>(variables.size());
    variables.forEach(variable -> parameterTypes.add(variable.type()));
    boolean variadic = list != null && list.stop.getType() == CParser.Ellipsis;
    checkPlainBrackets(declared);
    declared.brackets = null;
    declared.type = new FunctionType(result.unqualified(), parameterTypes, prototype, variadic);
    List<PpToken> names =
        identifiers == null
            ? List.of()
            : identifiers.Identifier().stream().map(node -> (PpToken) node.getSymbol()).toList();
    declared.parameters =
        new Declared.Parameters(variables, names, effects, scope, unspecifiedLength);
    unspecifiedLength = outerUnspecified;
  }

  private void parameters(
      ParametersContext list,
      List<Attributes.Written> leading,
      List<Variable> variables,
      List<Expr> effects) {
    for (ParseTree child : list.children) {
      if (child instanceof AttributeSpecifierContext attribute) {
        leading = Declared.joined(leading, sema.attributes.read(attribute));
      } else if (child instanceof ParameterContext ellipsis
          && ellipsis.start.getType() == CParser.Ellipsis) {
        if (ellipsis.start != list.stop || (variables.isEmpty() && !since(Standard.C23))) {
          report.at(TypeMessage.MISPLACED_ELLIPSIS, at(ellipsis));
        }
      } else if (child instanceof ParameterContext parameter) {
        Specified specified =
            sema.specifiers.read(
                leading, parameter.specifiers(), Specified.Place.PARAMETER, false, at(parameter));
        Declared declared = read(specified, parameter.abstractDeclarator());
        leading = List.of();
        boolean none =
            declared.type.isVoid()
                && declared.name == null
                && list.getChildCount() == 1
                && declared.type.qualifiers() == 0
                && specified.storage == Specified.NO_STORAGE_CLASS;
        if (!none) {
          variables.add(parameter(declared, effects));
        }
      }
    }
  }

  /** Declares a parameter, with its type adjusted (C23 6.7.7.4). */
  Variable parameter(Declared declared, List<Expr> effects) {
    checkNoNames(declared);
    Type type = declared.type;
    if (type.plain() instanceof ArrayType array) {
      type = array.element().pointer();
      for (TypeQualifierContext qualifier :
          declared.brackets == null
              ? List.<TypeQualifierContext>of()
              : declared.brackets.typeQualifier()) {
        type = type.qualified(Specifiers.qualifier(qualifier.start));
      }
    } else if (type.isFunction()) {
      type = type.pointer();
    } else if (type.isVoid()) {
      type = invalidType(TypeMessage.VOID_PARAMETER, declared.location);
    }
    effects.addAll(declared.specified.effects);
    effects.addAll(declared.effects);
    Variable variable =
        new Variable(
            declared.name == null ? "" : declared.name.text(),
            type,
            Variable.Storage.PARAMETER,
            Symbol.Linkage.NONE,
            declared.location);
    if (declared.name != null) {
      Entity entity = scopes.declare(declared.name, variable);
      entity.register = declared.specified.storage == CParser.Register;
      entity.adjustedArray = declared.brackets != null;
      sema.declarationAttributes.apply(entity, declared.attributes);
    }
    return variable;
  }
}
