package stagcc.front.sema;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser.DeclaratorContext;
import stagcc.grammar.CParser.FunctionBodyContext;
import stagcc.grammar.CParser.OldStyleDeclarationContext;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.Initializer;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;

/** The parameters of a definition that lists only their names (C17 6.9.1). */
final class OldStyleParameters extends Topic {

  OldStyleParameters(Analyzer sema) {
    super(sema);
  }

  /** Declares the parameters of an old-style definition, and returns them as they are passed. */
  List<Variable> declare(List<PpToken> identifiers, FunctionBodyContext tree, Function function) {
    Map<Name, Variable> byName = new LinkedHashMap<>();
    List<Expr> effects = new ArrayList<>();
    for (OldStyleDeclarationContext declaration : tree.oldStyleDeclaration()) {
      Specified specified =
          sema.specifiers.read(
              List.of(),
              declaration.specifiers(),
              Specified.Place.PARAMETER,
              false,
              at(declaration));
      for (DeclaratorContext declarator : declaration.declarator()) {
        Declared declared = sema.declarators.read(specified, declarator);
        byName.put(declared.name(), sema.declarators.parameter(declared, effects));
      }
    }
    FunctionType signature = function.signature();
    boolean matches =
        !signature.hasPrototype() || signature.parameters().size() == identifiers.size();
    List<Variable> passed = new ArrayList<>();
    for (PpToken identifier : identifiers) {
      Variable variable = byName.remove(identifier.name());
      if (variable == null) {
        if (passed.stream().noneMatch(other -> other.name().equals(identifier.getText()))) {
          report.at(TypeMessage.IMPLICIT_INT, identifier.location());
        }
        variable =
            new Variable(
                identifier.getText(),
                types.signedInt,
                Variable.Storage.PARAMETER,
                Symbol.Linkage.NONE,
                identifier.location());
        scopes.declare(identifier.name(), variable);
      }
      Type promoted = sema.conversions.promotedArgumentType(variable.type());
      Type type =
          signature.hasPrototype() && matches
              ? signature.parameters().get(passed.size())
              : promoted;
      matches &=
          sema.compatibility.compatibleUnqualified(type, promoted)
              || sema.compatibility.compatibleUnqualified(type, variable.type());
      if (matches && !sema.compatibility.compatibleUnqualified(type, promoted)) {
        report.extension(
            identifier.location(),
            "a prototype whose type differs from the promoted one of the old-style parameter");
      }
      passed.add(variable);
      if (matches && !sema.compatibility.compatibleUnqualified(type, variable.type())) {
        convertOnEntry(identifier, variable, type);
      }
    }
    byName
        .values()
        .forEach(stray -> report.at(DeclarationMessage.NO_SUCH_PARAMETER, stray.location(), stray));
    if (!matches) {
      report.at(DeclarationMessage.PROTOTYPE_MISMATCH, function.location(), function, signature);
    }
    sema.statements.evaluate(effects);
    return passed;
  }

  /**
   * The parameter takes the type that it is passed in, and a local of the declared type hides it.
   */
  private void convertOnEntry(PpToken identifier, Variable parameter, Type passed) {
    Variable local =
        new Variable(
            parameter.name(),
            parameter.type(),
            Variable.Storage.AUTOMATIC,
            Symbol.Linkage.NONE,
            parameter.location());
    parameter.setType(passed);
    scopes.entity(parameter).mayBeUnused = true;
    scopes.entity(local).mayBeUnused = true;
    scopes.bind(identifier.name(), scopes.entity(local), local.location());
    sema.statements.list(local);
    Expr value = nodes.convert(nodes.reference(parameter, local.location()), local.type());
    sema.statements.emit(new Stmt.Declare(local, Initializer.of(value), null, local.location()));
  }
}
