package stagcc.front.sema;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import stagcc.front.parse.SyntaxMessage;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Spellings;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.FunctionBodyContext;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.Label;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.settings.Flag;
import stagcc.settings.Standard;
import stagcc.source.SourceMap;
import stagcc.source.Suggestions;
import stagcc.source.Warning;

/** Function declarations and definitions (C23 6.7.5 and 6.9.2). */
final class Functions extends Topic {
  private static final Set<String> RETURN_TWICE =
      Set.of(
          "setjmp",
          "_setjmp",
          "__setjmp",
          "sigsetjmp",
          "_sigsetjmp",
          "__sigsetjmp",
          "savectx",
          "vfork",
          "getcontext");

  private static final List<String> CALL_LIKE_KEYWORDS =
      List.of("return", "sizeof", "switch", "while");

  private @Nullable Function current;

  Functions(Analyzer sema) {
    super(sema);
  }

  /** The function whose body is being analyzed. */
  @Nullable Function current() {
    return current;
  }

  boolean isInside(String function) {
    return current != null && current.name().equals(function);
  }

  Entity declare(Declared declared, boolean definition) {
    Specified specified = declared.specified;
    boolean internal = specified.storage == CParser.Static;
    boolean plainStorage =
        specified.storage == Specified.NO_STORAGE_CLASS
            || specified.storage == CParser.Extern
            || (internal && scopes.atFileScope());
    if (!plainStorage
        || specified.threadLocal
        || specified.constexpr
        || specified.inferred
        || specified.hasAlignas) {
      report.at(DeclarationMessage.FUNCTION_STORAGE, declared.location, declared.name());
    }
    Function fresh =
        new Function(
            declared.name().text(),
            declared.type,
            internal ? Symbol.Linkage.INTERNAL : Symbol.Linkage.EXTERNAL,
            declared.location);
    Entity entity = sema.symbols.declare(declared, fresh, true);
    Function function = (Function) entity.declaration;
    if (definition) {
      warnIfUnannounced(entity, function, function == fresh, declared);
    }
    if (function == fresh || entity.implicit) {
      recognize(entity, function);
    }
    entity.implicit = false;
    entity.prototyped |= fresh.signature().hasPrototype();
    if (scopes.atFileScope()) {
      entity.forcesDefinition |= !specified.inline || specified.storage == CParser.Extern;
      entity.plainInline |= specified.inline && specified.storage != CParser.Extern;
    }
    if ((specified.inline || specified.noreturn)
        && function.name().equals("main")
        && sema.settings.has(Flag.HOSTED)) {
      report.extension(declared.location, "declaring 'main' inline or '_Noreturn'");
    }
    if (!scopes.atFileScope() && Compatibility.isVariablyModified(declared.type)) {
      report.at(DeclarationMessage.VARIABLY_MODIFIED_FUNCTION, declared.location, function);
    }
    if (specified.inline) {
      function.add(Attribute.INLINE);
    }
    if (specified.noreturn) {
      function.add(Attribute.NORETURN);
    }
    if (declared.assemblerName != null) {
      function.setAssemblerName(declared.assemblerName);
    }
    sema.declarationAttributes.apply(entity, declared.attributes);
    if (entity.aliasName != null) {
      sema.symbols.list(entity);
    }
    return entity;
  }

  private void recognize(Entity entity, Function function) {
    if (function.linkage() == Symbol.Linkage.EXTERNAL) {
      if (RETURN_TWICE.contains(function.name())) {
        function.add(Attribute.RETURNS_TWICE);
      }
      sema.library.recognize(entity, function);
    }
  }

  /** Old C's declaration of a function by calling it (C89 3.3.2.2). */
  Entity declareImplicitly(PpToken token) {
    Name name = token.name();
    Entity earlier = sema.symbols.find(name);
    if (!report.isForgiven(name) && (earlier == null || !earlier.implicit)) {
      String hint = StandardHeaders.hint(name.text());
      hint =
          hint.isEmpty()
              ? Suggestions.didYouMean(
                  name.text(),
                  Stream.of(
                          scopes.visible(Function.class::isInstance),
                          sema.prototypes.waitingNames(),
                          CALL_LIKE_KEYWORDS)
                      .flatMap(List::stream)
                      .toList())
              : hint;
      report.at(DeclarationMessage.IMPLICIT_FUNCTION, token.location(), name, hint);
    }
    if (earlier != null && earlier.declaration instanceof Function) {
      return earlier;
    }
    FunctionType known =
        sema.library.isEnabled(name.text()) ? sema.library.signature(name.text()) : null;
    Declared declared =
        new Declared(
            new Specified(
                Specified.Place.BLOCK,
                known != null ? known : new FunctionType(types.signedInt, List.of(), false, false),
                token.location()));
    declared.name = name;
    Entity entity = declare(declared, false);
    entity.implicit = true;
    return entity;
  }

  private void warnIfUnannounced(
      Entity entity, Function function, boolean first, Declared declared) {
    if (function.linkage() == Symbol.Linkage.EXTERNAL
        && !declared.specified.inline
        && !function.name().equals("main")
        && !entity.prototyped) {
      if (report.wants(Warning.MISSING_PROTOTYPES)) {
        report.at(DeclarationMessage.MISSING_PROTOTYPE, declared.location, function);
      } else if (first) {
        report.at(DeclarationMessage.MISSING_DECLARATION, declared.location, function);
      }
    }
  }

  /**
   * Whether two declarations have compatible types, given what an old-style definition adds (C23
   * 6.7.7.4).
   */
  boolean agree(Symbol earlier, Symbol later, Declared declared) {
    if (earlier instanceof Function function && later.type().plain() instanceof FunctionType type) {
      if (declared.parameters != null && !declared.parameters.identifiers().isEmpty()) {
        // Its parameters are checked once they have been declared.
        return sema.compatibility.compatibleUnqualified(
            function.signature().result(), type.result());
      }
      if (function.body() != null && !function.signature().hasPrototype() && type.hasPrototype()) {
        List<Type> passed = function.parameters().stream().map(Variable::type).toList();
        return sema.compatibility.compatible(
            new FunctionType(function.signature().result(), passed, true, false), type);
      }
    }
    return sema.compatibility.compatible(earlier.type(), later.type());
  }

  /** C23 6.7.5, or GNU C89's rule, in which {@code extern} means the opposite. */
  boolean isInlineOnly(Entity entity) {
    Function function = (Function) entity.declaration;
    if (function.linkage() != Symbol.Linkage.EXTERNAL
        || function.body() == null
        || function.name().equals("main")) {
      return false;
    }
    return hasGnuInline(entity)
        ? entity.externInlineBody && !entity.plainInline
        : !entity.forcesDefinition;
  }

  private boolean hasGnuInline(Entity entity) {
    return entity.gnuInline || sema.settings.has(Flag.GNU89_INLINE) || !since(Standard.C99);
  }

  void define(Declared declared, FunctionBodyContext tree) {
    Declared.Parameters written = declared.parameters;
    if (written == null) {
      report.at(SyntaxMessage.EXPECTED, at(tree), "'=' or ';'", "before '{'");
      report.forgive(declared.name());
      return;
    }
    if (!scopes.atFileScope()) {
      sema.nested.define(declared, written, tree);
      return;
    }
    if (written.unspecifiedLength() != SourceMap.NOWHERE) {
      report.at(TypeMessage.STAR_OUTSIDE_PROTOTYPE, written.unspecifiedLength());
    }
    Entity entity = declare(declared, true);
    Function function = (Function) entity.declaration;
    sema.symbols.define(entity, declared);
    sema.symbols.list(entity);
    entity.externInlineBody =
        hasGnuInline(entity)
            && declared.specified.inline
            && declared.specified.storage == CParser.Extern;
    if (!entity.externInlineBody) {
      function.remove(Attribute.BUILTIN);
    }
    body(function, (FunctionType) declared.type, written, tree, List.of());
  }

  /** Analyzes a definition whose declarator has this type; {@code hidden} parameters come first. */
  void body(
      Function function,
      FunctionType type,
      Declared.Parameters written,
      FunctionBodyContext tree,
      List<Variable> hidden) {
    checkSignature(function, type);
    if (!sema.pragmas.optimizeOptions().isEmpty()) {
      sema.declarationAttributes.optimize(
          function, sema.pragmas.optimizeOptions(), function.location());
    }

    Function outer = current;
    current = function;
    sema.jumps.startFunction(function);
    List<Variable> parameters = new ArrayList<>(written.variables());
    Stmt.Block body =
        sema.statements.functionBody(
            tree.compoundStatement(),
            written.scope(),
            () -> {
              sema.nested.startFunction(function, written.effects());
              sema.statements.evaluate(written.effects());
              if (!type.hasPrototype()) {
                parameters.addAll(
                    new OldStyleParameters(sema).declare(written.identifiers(), tree, function));
              }
              parameters.forEach(this::checkParameter);
              parameters.forEach(
                  parameter ->
                      scopes.entity(parameter).mayBeUnused |= scopes.entity(function).naked);
              written
                  .scope()
                  .ordinary()
                  .forEach(
                      binding ->
                          sema.declarations.warnIfShadowing(
                              binding.hidden(), binding.meaning().declaration));
            });
    sema.nested.finishFunction(body);
    List<Label> addressed = sema.jumps.finishFunction();
    current = outer;
    if (scopes.entity(function).naked) {
      sema.assembly.defineNaked(function, body);
      return;
    }
    function.define(Declared.joined(hidden, parameters), body, addressed);
    if (!report.hasErrors()) {
      FlowWarnings.check(function, body, sema.statements.fallthroughs(), report);
    }
    if (function.name().equals("main")
        && function.signature().result().plain() == types.signedInt) {
      body.statements().add(new Stmt.Return(nodes.integer(0, body.end()), body.end()));
    }
  }

  private void checkSignature(Function function, FunctionType type) {
    if (!type.result().isComplete() && !type.result().isVoid()) {
      report.at(DeclarationMessage.INCOMPLETE_RESULT, function.location(), function, type.result());
    }
    if (type.result().sizeVariable() != null) {
      report.unsupported(function.location(), "a result of variable size is");
    }
    if (function.name().equals("main") && sema.settings.has(Flag.HOSTED)) {
      checkMain(function, type);
    }
    if (!type.hasPrototype()) {
      report.at(DeclarationMessage.OLD_STYLE_DEFINITION, function.location());
      if (since(Standard.C23)) {
        report.extension(function.location(), "old-style definitions from C23 on");
      }
    }
  }

  /** C23 5.1.2.3.2, which lets Unix add the environment. */
  private void checkMain(Function function, FunctionType type) {
    if (type.result().plain() != types.signedInt) {
      report.at(DeclarationMessage.MAIN_RESULT, function.location(), type.result());
    }
    List<Type> parameters = type.parameters();
    boolean usual =
        parameters.isEmpty()
            || (parameters.size() > 1
                && parameters.getFirst().plain() == types.signedInt
                && parameters.stream()
                    .skip(1)
                    .allMatch(
                        each ->
                            each.isPointer()
                                && each.pointee().isPointer()
                                && each.pointee().pointee().plain() == types.plainChar));
    if (!usual || function.linkage() == Symbol.Linkage.INTERNAL) {
      report.at(DeclarationMessage.MAIN_SHAPE, function.location());
    }
  }

  private void checkParameter(Variable parameter) {
    if (!parameter.type().isComplete()) {
      parameter.setType(
          invalidType(
              DeclarationMessage.INCOMPLETE_VARIABLE,
              parameter.location(),
              parameter,
              parameter.type()));
    }
    if (parameter.type().sizeVariable() != null) {
      report.unsupported(parameter.location(), "a parameter of variable size is");
    }
    if (Compatibility.isVariablyModified(parameter.type())) {
      sema.jumps.forbidEntry("a parameter of variably modified type", parameter.location());
    }
    if (parameter.name().isEmpty()) {
      report.requires(
          Standard.C23, parameter.location(), "parameters without a name in a definition");
    }
  }

  /** C23 6.7.5: an inline definition may not depend on what only its own unit has. */
  void checkInlineUse(Symbol symbol, int location) {
    if (current != null
        && current.has(Attribute.INLINE)
        && current.linkage() == Symbol.Linkage.EXTERNAL
        && !scopes.entity(current).forcesDefinition
        && !hasGnuInline(scopes.entity(current))) {
      report.at(DeclarationMessage.STATIC_IN_INLINE, location, symbol, current);
    }
  }

  /** {@code __func__}. */
  Expr ownName(int location) {
    return sema.strings.array(
        types.plainChar.qualified(Type.CONST),
        current == null ? "" : Spellings.encode(current.name()),
        location);
  }
}
