package stagcc.front.sema;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.FunctionBodyContext;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Frame;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;

/**
 * GNU C's nested functions. Each is lifted to file scope with one more parameter, the static chain,
 * which points to the {@link Frame} of the function around it. A pointer to one cannot carry the
 * chain, so it points to a trampoline that adds it. The runtime library lends those out; the stack
 * need not be executable.
 */
final class NestedFunctions extends Topic {
  /** A nested function as it is compiled. */
  static final class Lifted {
    private final Function function;
    private final Level outer;
    private boolean needsChain;

    /** The outer function's variable that points to it, once its address is taken. */
    private @Nullable Variable pointer;

    private Lifted(Function function, Level outer) {
      this.function = function;
      this.outer = outer;
    }
  }

  /** A function whose body is under way. */
  private static final class Level {
    final Function function;
    final List<Variable> extents = new ArrayList<>();
    final List<Lifted> nested = new ArrayList<>();
    final List<Variable> shared = new ArrayList<>();
    @Nullable Variable table;

    Level(Function function) {
      this.function = function;
    }
  }

  /** Outermost first, so that an entity's {@code functionDepth} is an index. */
  private final List<Level> levels = new ArrayList<>();

  /** All of those but the first. */
  private final List<Lifted> open = new ArrayList<>();

  private int count;

  NestedFunctions(Analyzer sema) {
    super(sema);
  }

  /** Called for every definition, once its parameters are in scope. */
  void startFunction(Function function, List<Expr> parameterEffects) {
    levels.add(new Level(function));
    parameterEffects.forEach(this::adopt);
    if (!open.isEmpty()) {
      for (Level outer : levels.subList(0, open.size())) {
        outer.extents.forEach(extent -> share(outer, extent));
      }
    }
  }

  /** The sizes of parameters were analyzed before it was known that a definition follows. */
  private void adopt(Expr effect) {
    if (effect instanceof Expr.Assign assign
        && Trees.symbol(assign.target()) instanceof Variable extent
        && extent.has(Attribute.ARTIFICIAL)) {
      levels.forEach(level -> level.extents.remove(extent));
      noteExtent(extent);
    } else if (Trees.symbol(effect) instanceof Variable named && !named.has(Attribute.ARTIFICIAL)) {
      noteUse(named);
    }
    effect.operands().forEach(this::adopt);
  }

  /** Types hide their uses of such a variable, so every later nested function is given it. */
  void noteExtent(Variable extent) {
    if (!levels.isEmpty()) {
      levels.getLast().extents.add(extent);
    }
  }

  /** Notes that the function under way names a variable, which may be an outer function's. */
  void noteUse(Variable variable) {
    int depth = scopes.entity(variable).functionDepth;
    if (!variable.isStatic() && depth < open.size()) {
      share(levels.get(depth), variable);
    }
  }

  /** The same for a temporary of {@code owner}. */
  Expr use(Function owner, Variable variable, int location) {
    levels.stream()
        .filter(level -> level.function == owner)
        .forEach(level -> share(level, variable));
    return nodes.reference(variable, location);
  }

  private void share(Level owner, Variable variable) {
    if (variable != owner.table && !owner.shared.contains(variable)) {
      owner.shared.add(variable);
    }
    open.subList(levels.indexOf(owner), open.size()).forEach(lifted -> lifted.needsChain = true);
  }

  /** Declares a nested function, or finds its earlier {@code auto} declaration. */
  Lifted declare(Declared declared) {
    int location = declared.location;
    FunctionType type = (FunctionType) declared.type.plain();
    Scopes.Binding<Entity> previous = scopes.ordinary.find(declared.name());
    Lifted lifted =
        previous != null && scopes.isInnermost(previous) ? previous.meaning().lifted : null;
    if (previous != null && lifted != null && lifted.function.body() == null) {
      if (!sema.functions.agree(
          (Symbol) previous.meaning().declaration,
          new Function("", type, Symbol.Linkage.NONE, location),
          declared)) {
        sema.symbols.reportConflict(declared, previous.meaning().declaration, previous.location());
      }
      sema.declarationAttributes.apply(scopes.entity(lifted.function), declared.attributes);
      return lifted;
    }
    report.extension(location, "nested functions");

    String name = declared.name().text();
    List<Type> parameters =
        type.hasPrototype()
            ? Declared.joined(List.of(types.staticChain), type.parameters())
            : List.of();
    Function function =
        new Function(name, type.with(type.result(), parameters), Symbol.Linkage.INTERNAL, location);
    Level outer = levels.getLast();
    function.setEnclosing(outer.function);
    function.setAssemblerName(name + ".nested." + ++count);
    sema.declarationAttributes.apply(scopes.entity(function), declared.attributes);
    sema.symbols.list(scopes.entity(function));
    lifted = new Lifted(function, outer);
    outer.nested.add(lifted);
    if (outer.table == null) {
      outer.table = Variable.temporary(types.voidPointer, location);
    }
    scopes.declare(declared.name(), new Function(name, type, Symbol.Linkage.NONE, location))
            .lifted =
        lifted;
    return lifted;
  }

  void define(Declared declared, Declared.Parameters written, FunctionBodyContext tree) {
    int storage = declared.specified.storage;
    if (levels.isEmpty() || (storage != Specified.NO_STORAGE_CLASS && storage != CParser.Auto)) {
      report.at(DeclarationMessage.FUNCTION_STORAGE, declared.location, declared.name());
      report.forgive(declared.name());
      return;
    }
    Lifted lifted = declare(declared);
    Variable chain =
        new Variable(
            "",
            types.staticChain,
            Variable.Storage.PARAMETER,
            Symbol.Linkage.NONE,
            declared.location);
    chain.add(Attribute.ARTIFICIAL);
    Jumps outer = sema.jumps;
    sema.jumps = new Jumps(sema, outer);
    open.add(lifted);
    scopes.functionDepth++;
    sema.functions.body(
        lifted.function, (FunctionType) declared.type.plain(), written, tree, List.of(chain));
    scopes.functionDepth--;
    open.removeLast();
    sema.jumps = outer;
  }

  /** A call that has been checked against the type that the program sees. */
  Expr redirect(Lifted lifted, Expr.Call call) {
    int at = call.location();
    return new Expr.Call(
        call.type(),
        nodes.addressOf(nodes.reference(lifted.function, at)),
        Declared.joined(List.of(chain(lifted, at)), call.arguments()),
        at);
  }

  private Expr chain(Lifted lifted, int location) {
    return nodes.addressOf(
        use(lifted.outer.function, requireNonNull(lifted.outer.table), location),
        types.staticChain,
        location);
  }

  /** The function anywhere but in a call by name. */
  Expr designator(Lifted lifted, Type type, int location) {
    if (lifted.pointer == null) {
      lifted.pointer = Variable.temporary(types.voidPointer, location);
    }
    return nodes.dereference(
        nodes.convert(use(lifted.outer.function, lifted.pointer, location), type.pointer()),
        location);
  }

  /** Gives a function its frame if it needs one, and makes its trampolines last for the call. */
  void finishFunction(Stmt.Block body) {
    Level level = levels.getLast();
    List<Expr> epilogue = new ArrayList<>();
    for (Lifted lifted : level.nested) {
      int at = lifted.function.location();
      if (lifted.function.body() == null) {
        report.at(DeclarationMessage.UNDEFINED_NESTED_FUNCTION, at, lifted.function);
      } else if (lifted.pointer != null) {
        Expr pointer = nodes.reference(lifted.pointer, at);
        Expr code = nodes.addressOf(nodes.reference(lifted.function, at), types.voidPointer, at);
        if (lifted.needsChain) {
          code =
              sema.library.call(
                  "__stagcc_trampoline_open",
                  types.voidPointer,
                  at,
                  code,
                  nodes.convert(chain(lifted, at), types.voidPointer));
          epilogue.add(sema.library.call("__stagcc_trampoline_close", types.voidType, at, pointer));
        }
        body.statements().addFirst(new Stmt.Evaluate(nodes.assign(pointer, code), body.location()));
      }
    }
    if (level.table != null) {
      level.table.setType(new ArrayType(types.voidPointer, level.shared.size() + 1));
      level.function.setFrame(new Frame(level.table, level.shared, epilogue));
    }
    levels.removeLast();
  }
}
