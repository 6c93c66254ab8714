package stagcc.front.sema;

import java.math.BigInteger;
import java.util.List;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import stagcc.front.parse.Keywords;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.Spellings;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.AssignmentExpressionContext;
import stagcc.grammar.CParser.DeclarationContext;
import stagcc.grammar.CParser.DeclarationRestContext;
import stagcc.grammar.CParser.DeclaratorContext;
import stagcc.grammar.CParser.ExternalDeclarationContext;
import stagcc.grammar.CParser.FunctionBodyContext;
import stagcc.grammar.CParser.ImplicitDeclarationContext;
import stagcc.grammar.CParser.InitDeclaratorContext;
import stagcc.grammar.CParser.InitializerContext;
import stagcc.grammar.CParser.StaticAssertionContext;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Declaration;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Guard;
import stagcc.ir.generic.Initializer;
import stagcc.ir.generic.StaticData;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Typedef;
import stagcc.ir.generic.Variable;
import stagcc.settings.Standard;
import stagcc.source.Message;
import stagcc.source.SourceMap;
import stagcc.source.Warning;
import stagcc.target.FloatFormat;

/** Declarations (C23 6.7): sorts each declarator into a typedef, a function or an object. */
final class Declarations extends Topic {

  Declarations(Analyzer sema) {
    super(sema);
  }

  void declareBuiltinTypes() {
    Type quad =
        types.longDouble.format() == FloatFormat.BINARY128 ? types.longDouble : types.float128;
    List<Type> meanings =
        List.of(types.vaList, types.signedInt128, types.unsignedInt128, quad, types.longDouble);
    for (int i = 0; i < meanings.size(); i++) {
      String name = Keywords.BUILTIN_TYPES.get(i);
      scopes.declare(
          sema.names.intern(name), new Typedef(name, meanings.get(i), SourceMap.NOWHERE));
    }
  }

  void external(ExternalDeclarationContext tree) {

    List<Attributes.Written> leading = sema.attributes.among(tree);
    switch (tree.children.getLast()) {
      case DeclarationContext declaration -> declaration(declaration, leading);
      case ImplicitDeclarationContext implicit -> {
        Specified specified =
            sema.specifiers.read(leading, null, Specified.Place.FILE, false, at(implicit));
        declarators(specified, implicit.declarator(), implicit.children.getLast());
      }
      default -> {
        if (tree.stringLiteral() != null) {
          sema.assembly.atFileScope(tree.stringLiteral());
        } else if (tree.getChildCount() == 1) {
          report.extension(at(tree), "an extra ';' outside a function");
        }
      }
    }
  }

  void declaration(DeclarationContext tree, List<Attributes.Written> leading) {
    if (tree.getChild(0) instanceof StaticAssertionContext assertion) {
      staticAssertion(assertion);
      return;
    }
    DeclaratorContext declarator = tree.declarator();
    Specified.Place place = scopes.atFileScope() ? Specified.Place.FILE : Specified.Place.BLOCK;
    Specified specified =
        sema.specifiers.read(leading, tree.specifiers(), place, declarator == null, at(tree));
    sema.statements.evaluate(specified.effects);
    if (declarator != null) {
      declarators(specified, declarator, tree.children.getLast());
    } else if (!specified.declaresTag && !specified.type.isError()) {
      report.at(DeclarationMessage.DECLARES_NOTHING, at(tree));
    } else if (specified.inline || specified.noreturn) {
      report.at(DeclarationMessage.FUNCTION_SPECIFIER, at(tree));
    } else if (specified.storage == CParser.Register && scopes.atFileScope()) {
      report.at(DeclarationMessage.MISPLACED_SPECIFIER, at(tree), "declaration at file scope");
    }
  }

  private void declarators(Specified specified, DeclaratorContext first, ParseTree following) {
    if (following instanceof FunctionBodyContext body) {
      sema.functions.define(sema.declarators.read(specified, first), body);
      return;
    }
    DeclarationRestContext rest = (DeclarationRestContext) following;
    declare(sema.declarators.read(specified, first), rest.initializer());
    for (InitDeclaratorContext next : rest.initDeclarator()) {
      Declared declared = sema.declarators.read(specified, next.declarator());
      declared.attributes = Declared.joined(declared.attributes, sema.attributes.among(next));
      if (specified.inferred) {
        report.at(DeclarationMessage.INVALID_INFERENCE, declared.location);
      }
      declare(declared, next.initializer());
    }
  }

  private void declare(Declared declared, @Nullable InitializerContext initializer) {
    Specified specified = declared.specified;
    sema.statements.evaluate(declared.effects);
    sema.declarators.checkNoNames(declared);
    boolean typedef = specified.storage == CParser.Typedef;
    if ((specified.inline || specified.noreturn) && (typedef || !declared.type.isFunction())) {
      report.at(DeclarationMessage.FUNCTION_SPECIFIER, declared.location, declared.type);
    }
    if (initializer != null && (typedef || declared.type.isFunction())) {
      report.at(DeclarationMessage.NOT_INITIALIZABLE, declared.location, declared.quoted());
    }
    if (typedef) {
      typedef(declared);
    } else if (declared.type.isFunction()
        && specified.storage == CParser.Auto
        && sema.functions.current() != null) {
      sema.nested.declare(declared);
    } else if (declared.type.isFunction()) {
      sema.functions.declare(declared, false);
    } else {
      object(declared, initializer);
    }
    if (!scopes.atFileScope() && Compatibility.isVariablyModified(declared.type)) {
      sema.jumps.forbidEntry(
          declared.quoted() + ", which has a variably modified type", declared.location);
    }
  }

  private void typedef(Declared declared) {
    Type type = sema.typeAttributes.applyToTypedef(declared.type, declared.attributes);
    Scopes.Binding<Entity> previous = scopes.ordinary.find(declared.name());
    if (previous != null
        && scopes.isInnermost(previous)
        && previous.meaning().declaration instanceof Typedef earlier) {
      if (!sema.compatibility.same(earlier.type(), type)
          || Compatibility.isVariablyModified(type)) {
        sema.symbols.reportConflict(declared, earlier, previous.location());
      }
      report.requires(Standard.C11, declared.location, "repeating a typedef");
      return;
    }
    Typedef typedef = new Typedef(declared.name().text(), type, declared.location);
    sema.declarationAttributes.apply(declareLocally(declared.name(), typedef), declared.attributes);
  }

  private void object(Declared declared, @Nullable InitializerContext initializer) {
    Specified specified = declared.specified;
    Expr inferred = specified.inferred ? infer(declared, initializer) : null;
    if (specified.constexpr) {
      checkConstexpr(declared, initializer != null);
      declared.type = declared.type.qualified(Type.CONST);
    }
    checkAlignas(declared);
    boolean linked = scopes.atFileScope() || specified.storage == CParser.Extern;
    boolean isStatic = linked || specified.storage == CParser.Static;
    if (isStatic
        && (linked
            ? Compatibility.isVariablyModified(declared.type)
            : declared.type.sizeVariable() != null)) {
      declared.type =
          invalidType(
              DeclarationMessage.STATIC_VARIABLE_LENGTH, declared.location, declared.quoted());
    }
    Entity entity =
        linked
            ? sema.symbols.declareObject(declared)
            : declareLocally(
                declared.name(),
                new Variable(
                    declared.name().text(),
                    declared.type,
                    isStatic ? Variable.Storage.STATIC : Variable.Storage.AUTOMATIC,
                    Symbol.Linkage.NONE,
                    declared.location));
    Variable variable = (Variable) entity.declaration;
    describe(entity, variable, declared);
    sema.declarationAttributes.apply(entity, declared.attributes);

    if (entity.register && linked && declared.assemblerName != null) {
      sema.assembly.fixRegister(variable, declared.assemblerName, initializer != null);
      return;
    }
    Initializers.Result value = null;
    if (initializer != null) {
      if (linked) {
        sema.symbols.define(entity, declared);
      }
      value =
          sema.initializers.analyze(initializer, variable.type(), inferred, specified.constexpr);
      variable.setType(value.type());
    } else if (linked) {
      entity.tentative |= specified.storage != CParser.Extern;
    }
    if (!variable.type().isComplete()
        && (!linked || initializer != null || (variable.type().isVoid() && entity.tentative))) {
      variable.setType(
          invalidType(
              DeclarationMessage.INCOMPLETE_VARIABLE,
              declared.location,
              variable,
              variable.type()));
    }
    if (isStatic) {
      staticObject(entity, variable, value, !linked);
    } else {
      automaticObject(entity, variable, value, declared);
    }
  }

  /** Records what the specifiers say of an object. */
  void describe(Entity entity, Variable variable, Declared declared) {
    Specified specified = declared.specified;
    entity.register = specified.storage == CParser.Register;
    entity.constexpr = specified.constexpr;
    variable.requestAlignment(specified.alignment);
    if (specified.threadLocal) {
      variable.add(Attribute.THREAD_LOCAL);
    }
    if (entity.register && scopes.atFileScope() && declared.assemblerName == null) {
      report.at(
          DeclarationMessage.MISPLACED_SPECIFIER, declared.location, "declaration at file scope");
    }
    if (declared.assemblerName != null && (variable.isStatic() || entity.register)) {
      variable.setAssemblerName(declared.assemblerName);
    }
  }

  private @Nullable Expr infer(Declared declared, @Nullable InitializerContext initializer) {
    if (initializer == null
        || initializer.assignmentExpression() == null
        || declared.type != declared.specified.type) {
      declared.type = invalidType(DeclarationMessage.INVALID_INFERENCE, declared.location);
      return null;
    }
    Expr value = sema.expressions.value(initializer.assignmentExpression());
    declared.type = value.type().unqualified().qualified(declared.type.qualifiers());
    return value;
  }

  private void checkConstexpr(Declared declared, boolean initialized) {
    if (!initialized
        || Records.hasQualifier(declared.type, Type.VOLATILE | Type.RESTRICT | Type.ATOMIC)
        || Compatibility.isVariablyModified(declared.type)) {
      report.at(DeclarationMessage.INVALID_CONSTEXPR, declared.location);
    }
  }

  void checkAlignas(Declared declared) {
    if (declared.specified.alignment != 0
        && declared.specified.alignment < declared.type.alignment()) {
      report.at(DeclarationMessage.ALIGNAS_TOO_WEAK, declared.location, declared.type);
    }
  }

  private void staticObject(
      Entity entity, Variable variable, Initializers.@Nullable Result value, boolean local) {
    if (value != null) {
      Initializer constant = sema.constants.require(value.initializer());
      variable.setData(StaticDataWriter.write(constant, value.size()));
      entity.constantValue = variable.isReadOnly() ? constant : null;
    } else if (local) {
      variable.setData(StaticData.zeros(variable.type().size()));
    }
    if (local && !variable.isReadOnly()) {
      sema.functions.checkInlineUse(variable, variable.location());
    } else if (variable.linkage() == Symbol.Linkage.INTERNAL
        && variable.type().isArray()
        && !variable.type().isComplete()) {
      report.extension(variable.location(), "a static array of unknown size");
    }
    if (variable.isDefined() || entity.tentative || entity.aliasName != null) {
      sema.symbols.list(entity);
    }
  }

  private void automaticObject(
      Entity entity, Variable variable, Initializers.@Nullable Result value, Declared declared) {
    Initializer initializer =
        value == null ? null : sema.initializers.automatic(value, declared.location);
    if (value != null && entity.constexpr) {
      entity.constantValue = sema.constants.require(value.initializer());
    } else if (value != null
        && variable.isReadOnly()
        && value.initializer().elements().stream()
            .allMatch(element -> Nodes.isConstant(element.value()))) {
      entity.constantValue = value.initializer();
    }
    Attributes.Written attribute = Attributes.find(declared.attributes, AttributeKind.CLEANUP);
    Expr cleanup = attribute == null ? null : cleanup(entity, variable, attribute);
    Guard guard =
        cleanup != null || variable.type().sizeVariable() != null
            ? sema.jumps.guard(variable, cleanup)
            : null;
    sema.statements.emit(new Stmt.Declare(variable, initializer, guard, declared.location));
  }

  private @Nullable Expr cleanup(Entity entity, Variable variable, Attributes.Written attribute) {
    AssignmentExpressionContext argument = Attributes.argument(attribute, 0);
    Expr function = argument == null ? null : sema.expressions.assignment(argument);
    entity.mayBeUnused = true;
    if (!(function instanceof Expr.Reference) || !function.type().isFunction()) {
      sema.attributes.badArgument(attribute);
      return null;
    }
    return sema.calls.call(
        function,
        List.of(nodes.addressOf(nodes.reference(variable, variable.location()))),
        attribute.location());
  }

  /** Declares a name that has no linkage. */
  private Entity declareLocally(Name name, Declaration declaration) {
    warnIfShadowing(scopes.ordinary.find(name), declaration);
    sema.statements.list(declaration);
    return scopes.declare(name, declaration);
  }

  void warnIfShadowing(Scopes.@Nullable Binding<Entity> hidden, Declaration declaration) {
    if (hidden != null
        && !scopes.isInnermost(hidden)
        && report.wants(Warning.SHADOW)
        && !(hidden.meaning().declaration instanceof Function)
        && !report.sources().isSystem(hidden.location())) {
      report.at(DeclarationMessage.SHADOW, declaration.location(), declaration);
      report.at(DeclarationMessage.PREVIOUS_DECLARATION, hidden.location());
    }
  }

  /** Speaks of the names of a block that nothing has used. */
  void checkUnused(Scopes.Closed scope) {
    for (Scopes.Binding<Entity> binding : scope.ordinary()) {
      Entity entity = binding.meaning();
      if (entity.uses > entity.assignments
          || entity.mayBeUnused
          || Primaries.hasUnusedType(entity, scopes)) {
        continue;
      }
      Declaration declaration = entity.declaration;
      if (declaration instanceof Typedef) {
        report.at(DeclarationMessage.UNUSED_TYPEDEF, binding.location(), declaration);
      } else if (declaration instanceof Variable variable
          && variable.linkage() == Symbol.Linkage.NONE
          && !variable.type().isError()) {
        Message message;
        if (variable.storage() == Variable.Storage.PARAMETER) {
          message =
              entity.uses == 0
                  ? DeclarationMessage.UNUSED_PARAMETER
                  : DeclarationMessage.PARAMETER_ONLY_SET;
        } else {
          message =
              entity.uses == 0
                  ? DeclarationMessage.UNUSED_VARIABLE
                  : DeclarationMessage.VARIABLE_ONLY_SET;
        }
        if (entity.uses == 0 || !variable.type().isVolatile()) {
          report.at(message, binding.location(), variable);
        }
      }
    }
  }

  void staticAssertion(StaticAssertionContext tree) {
    report.requires(
        tree.stringLiteral() == null ? Standard.C23 : Standard.C11,
        at(tree),
        "this static assertion");
    BigInteger value =
        sema.constants.integer(tree.assignmentExpression(), "the condition of a static assertion");
    if (value != null && value.signum() == 0) {
      String reason =
          tree.stringLiteral() == null
              ? ""
              : ": \"" + Spellings.decode(sema.strings.bytes(tree.stringLiteral())) + "\"";
      report.at(DeclarationMessage.ASSERTION_FAILED, at(tree), reason, tree.assignmentExpression());
    }
  }
}
