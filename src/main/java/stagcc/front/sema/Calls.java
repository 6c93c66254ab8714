package stagcc.front.sema;

import java.util.ArrayList;
import java.util.List;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser.AssignmentExpressionContext;
import stagcc.grammar.CParser.PostfixOperatorContext;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.source.SourceMap;
import stagcc.source.Warning;

/** Function calls (C23 6.5.3.3). */
final class Calls extends Topic {
  private final FormatChecker formats;

  Calls(Analyzer sema) {
    super(sema);
    formats = new FormatChecker(sema);
  }

  List<Expr> arguments(PostfixOperatorContext call) {
    List<Expr> arguments = new ArrayList<>(call.getChildCount() / 2);
    for (int i = 1; i < call.children.size(); i += 2) {
      if (call.children.get(i) instanceof AssignmentExpressionContext argument) {
        arguments.add(sema.expressions.assignment(argument));
      }
    }
    return arguments;
  }

  /** A call of an identifier, which may be a builtin or not yet declared. */
  Expr named(PpToken name, PostfixOperatorContext call) {
    Scopes.Binding<Entity> binding = scopes.ordinary.find(name.name());
    if (binding != null && binding.meaning().lifted != null) {
      NestedFunctions.Lifted lifted = binding.meaning().lifted;
      Expr checked =
          call(
              nodes.reference((Symbol) binding.meaning().declaration, name.location()),
              arguments(call),
              name.location());
      return checked instanceof Expr.Call valid ? sema.nested.redirect(lifted, valid) : checked;
    }
    boolean declared = binding != null;
    boolean reserved =
        name.getText().startsWith("__")
            && (binding == null
                || (binding.meaning().declaration instanceof Function function
                    && !function.isDefined()));
    Expr builtin = reserved ? sema.builtins.call(name, call) : null;
    if (builtin != null) {
      return builtin;
    }
    Expr callee =
        declared || sema.library.prefixed(name.getText()) != null
            ? sema.primaries.identifier(name)
            : null;
    if (callee == null && name.getText().startsWith("__builtin_")) {
      report.unsupported(name.location(), "the builtin '" + name + "' is");
      return nodes.invalid(name.location());
    }
    if (callee == null) {
      Entity entity = sema.functions.declareImplicitly(name);
      entity.uses++;
      callee = nodes.reference((Symbol) entity.declaration, name.location());
    }
    Expr result = call(callee, arguments(call), name.location());
    return result instanceof Expr.Call plain
            && Trees.callee(plain) instanceof Function function
            && function.has(Attribute.BUILTIN)
        ? sema.builtins.expandLibraryCall(function, plain)
        : result;
  }

  Expr call(Expr designator, List<Expr> arguments, int location) {
    Expr callee = sema.conversions.value(designator);
    if (!callee.type().isPointer()
        || !(callee.type().pointee().plain() instanceof FunctionType type)) {
      return invalid(CallMessage.NOT_CALLABLE, location, callee.type(), callee);
    }
    Function function =
        designator instanceof Expr.Reference reference
                && reference.symbol() instanceof Function named
            ? named
            : null;
    List<Type> parameters = type.parameters();
    if (type.hasPrototype()
        && (arguments.size() < parameters.size()
            || (arguments.size() > parameters.size() && !type.isVariadic()))
        && !endsWithPack(arguments)) {
      reportCount(
          function == null ? "the function" : "'" + function + "'",
          arguments.size(),
          parameters.size(),
          type.isVariadic(),
          location);
      if (function != null && function.location() != SourceMap.NOWHERE) {
        report.at(ExpressionMessage.DECLARED_HERE, function.location(), function);
      }
      return nodes.invalid(location);
    }
    List<Expr> passed = new ArrayList<>(arguments.size());
    for (Expr argument : arguments) {
      passed.add(
          passed.size() < parameters.size()
              ? prototyped(argument, parameters.get(passed.size()))
              : promoted(argument));
    }
    if (!type.result().isComplete() && !type.result().isVoid()) {
      return invalid(ExpressionMessage.INCOMPLETE_VALUE, location, type.result());
    }
    if (type.result().sizeVariable() != null) {
      report.unsupported(location, "a result of variable size is");
    }
    if (function != null) {
      checkPromises(scopes.entity(function), passed, location);
      if (function.has(Attribute.BUILTIN)) {
        sema.suspicions.byteCount(function, arguments);
      }
    }
    return new Expr.Call(type.result(), callee, passed, location);
  }

  void reportCount(String callee, int given, int wanted, boolean atLeast, int location) {
    report.at(
        CallMessage.ARGUMENT_COUNT,
        location,
        given < wanted ? "few" : "many",
        callee,
        atLeast ? "at least " : "",
        wanted,
        given);
  }

  private static boolean endsWithPack(List<Expr> arguments) {
    return !arguments.isEmpty()
        && arguments.getLast() instanceof Expr.BuiltinCall call
        && call.builtin() == Builtin.VA_ARG_PACK;
  }

  private Expr prototyped(Expr argument, Type parameter) {
    if (!parameter.isComplete()) {
      return invalid(ExpressionMessage.INCOMPLETE_VALUE, argument.location(), parameter, argument);
    }
    if (parameter.sizeVariable() != null) {
      report.unsupported(argument.location(), "a parameter of variable size is");
    }
    if (parameter.plain() instanceof RecordType union
        && union.attributes().contains(Attribute.TRANSPARENT_UNION)) {
      Expr value = sema.conversions.value(argument);
      Field first = union.fields().getFirst();
      if (sema.compatibility.compatibleUnqualified(value.type(), union)) {
        return new Expr.Member(first.type(), value, first, value.location());
      }
      for (Field field : union.fields()) {
        Type member = field.type();
        if (member.isPointer() && value.type().isPointer()
            ? member.pointee().isVoid()
                || sema.compatibility.compatibleIgnoringQualifiers(
                    member.pointee(), value.type().pointee())
            : sema.compatibility.compatibleUnqualified(member, value.type())) {
          return value.type().size() == first.type().size()
                  && value.type().isScalar()
                  && first.type().isScalar()
              ? nodes.reinterpret(value, first.type())
              : value;
        }
      }
      return sema.assignments.convert(value, first.type(), Assignments.Purpose.ARGUMENT);
    }
    return sema.assignments.convert(argument, parameter, Assignments.Purpose.ARGUMENT);
  }

  private Expr promoted(Expr argument) {
    Expr value = sema.conversions.value(argument);
    if (value.type().sizeVariable() != null) { // As in gcc, it goes by the address of a copy.
      int at = value.location();
      Stmt.Block nothing = new Stmt.Block(List.of(), List.of(), at, at);
      return nodes.addressOf(new Expr.BlockValue(value.type(), nothing, value, at));
    }
    return value.type().isVoid()
        ? invalid(
            ExpressionMessage.VOID_VALUE, value.location(), Assignments.Purpose.ARGUMENT, value)
        : sema.conversions.promoteArgument(value);
  }

  /** Checks the arguments against what the function's attributes say of them. */
  private void checkPromises(Entity entity, List<Expr> arguments, int location) {
    for (int i = 0;
        entity.nonNull != 0
            && i
                < Math.min(
                    arguments.size(),
                    ((Function) entity.declaration).signature().parameters().size());
        i++) {
      if ((entity.nonNull >> i & 1) != 0
          && arguments.get(i) instanceof Expr.IntegerConstant constant
          && constant.isZero()
          && constant.type().isPointer()) {
        report.ifEvaluated(
            CallMessage.NULL_ARGUMENT, location, i + 1, entity.declaration, constant);
      }
    }
    if (entity.format != null
        && entity.format.string() <= arguments.size()
        && report.wants(Warning.FORMAT)
        && !endsWithPack(arguments)) {
      formats.check(entity.format, arguments, location);
    }
  }
}
