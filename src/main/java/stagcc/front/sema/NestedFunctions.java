package stagcc.front.sema;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.FunctionBodyContext;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.Initializer;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;

/**
 * GNU C's nested functions, as far as they can go without a trampoline on an executable stack: they
 * may be called, but their address may not be taken. Each is lifted to file scope (Johnsson,
 * "Lambda lifting", 1985) with one more parameter, which points to the addresses of the outer
 * variables that it uses. Each call lists those addresses afresh.
 */
final class NestedFunctions extends Topic {
  /** A nested function as it is compiled. */
  static final class Lifted {
    final Function function;
    final Variable environment;
    final List<Variable> captured = new ArrayList<>();
    boolean finished;

    Lifted(Function function, Variable environment) {
      this.function = function;
      this.environment = environment;
    }
  }

  /** Those whose bodies are under way, innermost first. */
  private final Deque<Lifted> open = new ArrayDeque<>();

  private int count;

  NestedFunctions(Analyzer sema) {
    super(sema);
  }

  boolean isInside() {
    return !open.isEmpty();
  }

  void define(Declared declared, Declared.Parameters written, FunctionBodyContext tree) {
    int location = declared.location;
    int storage = declared.specified.storage;
    if (storage != Specified.NO_STORAGE_CLASS && storage != CParser.Auto) {
      report.at(DeclarationMessage.FUNCTION_STORAGE, location, declared.name());
    }
    if (!written.effects().isEmpty() || sema.jumps.isBehindBarrier()) {
      report.unsupported(
          location,
          "a nested function among variably modified types, or in a statement expression, is");
      report.forgive(declared.name());
      return;
    }
    report.extension(location, "nested functions");
    FunctionType type = (FunctionType) declared.type;
    String name = declared.name().text();
    Variable environment =
        new Variable(
            "",
            types.voidPointer.pointer(),
            Variable.Storage.PARAMETER,
            Symbol.Linkage.NONE,
            location);
    environment.add(Attribute.ARTIFICIAL);
    List<Type> parameters =
        type.hasPrototype()
            ? Declared.joined(List.of(environment.type()), type.parameters())
            : List.of();
    Function function =
        new Function(
            name,
            new FunctionType(type.result(), parameters, type.hasPrototype(), type.isVariadic()),
            Symbol.Linkage.INTERNAL,
            location);
    function.setAssemblerName(name + ".nested." + ++count);
    sema.attributes.apply(scopes.entity(function), declared.attributes);
    sema.symbols.list(scopes.entity(function));
    Lifted lifted = new Lifted(function, environment);
    scopes.declare(declared.name(), new Function(name, type, Symbol.Linkage.NONE, location))
            .lifted =
        lifted;

    Jumps outer = sema.jumps;
    sema.jumps = new Jumps(sema);
    open.push(lifted);
    scopes.functionDepth++;
    scopes.entity(environment).functionDepth = scopes.functionDepth;
    sema.functions.body(function, type, written, tree, List.of(environment));
    scopes.functionDepth--;
    open.pop().finished = true;
    sema.jumps = outer;
  }

  /** A variable as the function under way reaches it. */
  Expr reference(Variable variable, int location) {
    Entity entity = scopes.entity(variable);
    if (variable.isStatic() || entity.functionDepth == scopes.functionDepth) {
      return nodes.reference(variable, location);
    }
    Lifted user = open.getFirst();
    if (!user.captured.contains(variable)) {
      user.captured.add(variable);
    }
    Expr slot =
        sema.operators.offset(
            nodes.reference(user.environment, location),
            nodes.integer(user.captured.indexOf(variable), location),
            false,
            location);
    return nodes.dereference(
        nodes.convert(nodes.dereference(slot, location), variable.type().pointer()), location);
  }

  /** A call that has been checked against the type that the program sees. */
  Expr redirect(Lifted lifted, Expr.Call call) {
    int at = call.location();
    Expr environment =
        lifted.finished ? addresses(lifted.captured, at) : reference(lifted.environment, at);
    return new Expr.Call(
        call.type(),
        nodes.addressOf(nodes.reference(lifted.function, at)),
        Declared.joined(List.of(environment), call.arguments()),
        at);
  }

  private Expr addresses(List<Variable> variables, int location) {
    if (variables.isEmpty()) {
      return nodes.constant(types.voidPointer.pointer(), 0, location);
    }
    List<Initializer.Element> elements = new ArrayList<>();
    for (Variable variable : variables) {
      elements.add(
          new Initializer.Element(
              (long) elements.size() * PointerType.SIZE,
              null,
              nodes.addressOf(reference(variable, location), types.voidPointer, location)));
    }
    Type type = new ArrayType(types.voidPointer, variables.size());
    return sema.conversions.value(
        new Expr.CompoundLiteral(
            type, Variable.temporary(type, location), new Initializer(elements, false), location));
  }
}
