package stagcc.middle.gimplify;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Declaration;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.StaticData;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Symbol.Linkage;
import stagcc.ir.gimple.Symbol.TlsModel;
import stagcc.middle.gimplify.abi.CallLayout;
import stagcc.middle.gimplify.abi.CallingConvention;
import stagcc.middle.gimplify.abi.Placement;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.settings.Visibility;
import stagcc.source.SourceMap;

/** Gives GENERIC's symbols their GIMPLE ones, and keeps the list of those still to be defined. */
final class Symbols {
  /** x86-64 promises this alignment for arrays at least as large, and vector code likes it. */
  static final int ARRAY_ALIGNMENT = 16;

  private static final Map<Attribute, Symbol.Attribute> ATTRIBUTES =
      new EnumMap<>(
          Map.ofEntries(
              Map.entry(Attribute.USED, Symbol.Attribute.USED),
              Map.entry(Attribute.ANONYMOUS, Symbol.Attribute.ANONYMOUS),
              Map.entry(Attribute.INLINE, Symbol.Attribute.INLINE_HINT),
              Map.entry(Attribute.ALWAYS_INLINE, Symbol.Attribute.ALWAYS_INLINE),
              Map.entry(Attribute.NOINLINE, Symbol.Attribute.NO_INLINE),
              Map.entry(Attribute.NOIPA, Symbol.Attribute.NO_IPA),
              Map.entry(Attribute.NORETURN, Symbol.Attribute.NO_RETURN),
              Map.entry(Attribute.RETURNS_TWICE, Symbol.Attribute.RETURNS_TWICE),
              Map.entry(Attribute.PURE, Symbol.Attribute.PURE),
              Map.entry(Attribute.CONST, Symbol.Attribute.CONST),
              Map.entry(Attribute.MALLOC, Symbol.Attribute.MALLOC),
              Map.entry(Attribute.COLD, Symbol.Attribute.COLD),
              Map.entry(Attribute.NO_STACK_PROTECTOR, Symbol.Attribute.NO_STACK_PROTECTOR),
              Map.entry(Attribute.BUILTIN, Symbol.Attribute.BUILTIN),
              Map.entry(Attribute.IFUNC, Symbol.Attribute.IFUNC)));

  private final GimpleUnit unit;
  private final Settings settings;
  private final Map<Declaration, Symbol> lowered = new IdentityHashMap<>();
  private final Map<Function, Symbol> inlineCopies = new IdentityHashMap<>();
  private final Map<Function, GimpleFunction> bodies = new IdentityHashMap<>();
  private final Map<stagcc.ir.generic.Label, Label> labels = new IdentityHashMap<>();
  private final Set<Symbol> unused = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<stagcc.ir.generic.Symbol> undefined = new ArrayDeque<>();
  private final CallingConvention convention;

  /** The inline-only function being lowered, until its body turns out to name its own symbol. */
  private @Nullable Symbol watched;

  Symbols(GimpleUnit unit, List<stagcc.ir.generic.Symbol> definitions, Settings settings) {
    this.unit = unit;
    this.settings = settings;
    convention = CallingConvention.of(settings.target());
    for (stagcc.ir.generic.Symbol definition : definitions) {
      if (definition.linkage() != stagcc.ir.generic.Symbol.Linkage.NONE
          && !definition.has(Attribute.INLINE_ONLY)) {
        unused.add(unit.symbol(nameOf(definition))); // This keeps the order of the source.
      }
    }
    for (stagcc.ir.generic.Symbol definition : definitions) {
      if (isKept(definition)) {
        of(definition).add(Symbol.Attribute.USED);
      } else if (definition.linkage() == stagcc.ir.generic.Symbol.Linkage.EXTERNAL
          && !definition.has(Attribute.INLINE_ONLY)) {
        of(definition);
      }
    }
  }

  /** The symbol for a declaration. Asking for it is what gets its definition lowered. */
  Symbol of(stagcc.ir.generic.Symbol source) {
    Symbol symbol = lowered.get(source);
    if (symbol == null) {
      symbol =
          source.linkage() == stagcc.ir.generic.Symbol.Linkage.NONE
                  && source.assemblerName() == null
              ? unit.uniqueSymbol(source.name().isEmpty() ? "C" : source.name())
              : unit.symbol(nameOf(source));
      lowered.put(source, symbol);
      boolean known = !unused.remove(symbol) && symbol.location() != SourceMap.NOWHERE;
      if (!known || isDefinedHere(source)) {
        describe(source, symbol);
      }
    }
    if (symbol == watched) {
      watched = null;
    }
    return symbol;
  }

  /**
   * The symbol to call. A wrapper that must be inlined, such as a fortified {@code read}, calls the
   * real function of its own name; so its body goes under a name of its own.
   */
  Symbol callee(Function function, Function caller) {
    if (function == caller || !isWrapper(function)) {
      return of(function);
    }
    Symbol copy = inlineCopies.get(function);
    if (copy == null) {
      copy = unit.uniqueSymbol(function.name());
      copyAttributes(function, copy);
      copy.set(Symbol.Attribute.BUILTIN, false);
      copy.add(Symbol.Attribute.ALWAYS_INLINE);
      inlineCopies.put(function, copy);
      undefined.add(function);
    }
    return copy;
  }

  void noteUnwantedCall(Function function, int location) {
    unit.unwantedCalls().put(location, function);
  }

  Symbol library(String name) {
    Symbol symbol = unit.libraryFunction(name);
    symbol.add(Symbol.Attribute.FUNCTION);
    return symbol;
  }

  stagcc.ir.generic.@Nullable Symbol nextToDefine() {
    return undefined.poll();
  }

  void dropUnused() {
    unit.symbols().removeIf(unused::contains);
  }

  /** A function's body, which is empty until it is lowered. */
  GimpleFunction body(Function function) {
    GimpleFunction body = bodies.get(function);
    if (body == null) {
      Symbol symbol =
          isWrapper(function) ? Objects.requireNonNull(inlineCopies.get(function)) : of(function);
      body = new GimpleFunction(symbol, layoutOf(function).signature());
      symbol.setBody(body);
      bodies.put(function, body);
    }
    return body;
  }

  CallLayout layoutOf(Function function) {
    List<Type> parameters = parameterTypes(function);
    FunctionType type = function.signature();
    Placement rules = convention.forType(type);
    return rules.asDefinition(
        rules.layOut(type.result(), parameters, parameters.size(), type.isVariadic()));
  }

  static List<Type> parameterTypes(Function function) {
    List<Type> types = new ArrayList<>(function.parameters().size());
    function.parameters().forEach(parameter -> types.add(parameter.type()));
    return types;
  }

  /** Runs the lowering of a body. One for inlining that calls "itself" means the real function. */
  void define(Symbol symbol, Runnable lowering) {
    boolean inlineOnly = symbol.has(Symbol.Attribute.INLINE_ONLY);
    watched = inlineOnly ? symbol : null;
    lowering.run();
    if (inlineOnly && watched == null) {
      symbol.setBody(null);
      symbol.set(Symbol.Attribute.INLINE_ONLY, false);
    }
    watched = null;
  }

  Label label(stagcc.ir.generic.Label source) {
    return labels.computeIfAbsent(source, _ -> body(source.function()).newLabel());
  }

  void defineData(Variable variable) {
    StaticData source = Objects.requireNonNull(variable.data());
    List<Data.Chunk> chunks = new ArrayList<>(source.chunks().size());
    source.chunks().forEach(chunk -> chunks.add(new Data.Chunk(chunk.offset(), chunk.bytes())));
    List<Data.Relocation> relocations = new ArrayList<>(source.relocations().size());
    for (StaticData.Relocation relocation : source.relocations()) {
      relocations.add(
          switch (relocation) {
            case StaticData.SymbolAddress r ->
                new Data.Relocation(r.offset(), Long.BYTES, of(r.symbol()), null, r.addend());
            case StaticData.LabelAddress r ->
                new Data.Relocation(r.offset(), Long.BYTES, label(r.label()), null, r.addend());
            case StaticData.LabelDifference r ->
                new Data.Relocation(
                    r.offset(), r.size(), label(r.to()), label(r.from()), r.addend());
          });
    }
    of(variable).setData(new Data(source.size(), chunks, relocations));
  }

  private void describe(stagcc.ir.generic.Symbol source, Symbol symbol) {
    copyAttributes(source, symbol);
    boolean defined = isDefinedHere(source);
    boolean external = source.linkage() == stagcc.ir.generic.Symbol.Linkage.EXTERNAL;
    symbol.setLinkage(
        !external
            ? Linkage.INTERNAL
            : source.has(Attribute.WEAK)
                ? Linkage.WEAK
                : defined && source.has(Attribute.COMMON) ? Linkage.COMMON : Linkage.EXTERNAL);
    if (external) {
      symbol.setVisibility(
          Objects.requireNonNullElse(
              source.visibility(), defined ? settings.visibility() : Visibility.DEFAULT));
    }
    symbol.set(Symbol.Attribute.VERBATIM, source.assemblerName() != null);
    symbol.set(Symbol.Attribute.BINDS_LOCALLY, bindsLocally(symbol, defined));
    symbol.setSection(source.section());
    switch (source) {
      case Function function -> describe(function, symbol);
      case Variable variable -> describe(variable, symbol);
    }
    stagcc.ir.generic.Symbol aliased = source.aliasTarget();
    if (aliased != null) {
      symbol.setAliased(of(aliased));
    } else if (defined || symbol.has(Symbol.Attribute.INLINE_ONLY)) {
      undefined.add(source);
    }
  }

  private void describe(Function function, Symbol symbol) {
    symbol.setConstructorPriority(function.constructorPriority());
    symbol.setDestructorPriority(function.destructorPriority());
    symbol.set(
        Symbol.Attribute.INLINE_ONLY,
        function.has(Attribute.INLINE_ONLY)
            && function.body() != null
            && !isWrapper(function)
            && settings.level().optimizes());
    if (isWrapper(function)) {
      symbol.set(Symbol.Attribute.ALWAYS_INLINE, false);
    }
  }

  private void describe(Variable variable, Symbol symbol) {
    Type type = variable.type();
    symbol.set(Symbol.Attribute.READ_ONLY, variable.isReadOnly());
    symbol.set(Symbol.Attribute.STRING, isString(variable));
    if (variable.isDefined()
        && type.isArray()
        && type.size() >= ARRAY_ALIGNMENT
        && variable.section() == null
        && !variable.has(Attribute.MERGEABLE)) {
      symbol.setAlignment(Math.max(ARRAY_ALIGNMENT, variable.alignment()));
    }
    if (variable.has(Attribute.THREAD_LOCAL)) {
      TlsModel cheapest =
          settings.has(Flag.PIC)
              ? TlsModel.GLOBAL_DYNAMIC
              : symbol.bindsLocally() ? TlsModel.LOCAL_EXEC : TlsModel.INITIAL_EXEC;
      TlsModel asked =
          variable.tlsModel() == null ? cheapest : TlsModel.valueOf(variable.tlsModel().name());
      symbol.setTlsModel(asked.compareTo(cheapest) > 0 ? asked : cheapest);
    }
  }

  private boolean returnsInMemory(Function function) {
    return convention
        .forType(function.signature())
        .layOut(function.signature().result(), List.of(), 0, false)
        .returnsInMemory();
  }

  private void copyAttributes(stagcc.ir.generic.Symbol source, Symbol symbol) {
    ATTRIBUTES.forEach(
        (attribute, counterpart) -> {
          if (source.has(attribute)) {
            symbol.add(counterpart);
          }
        });
    symbol.set(Symbol.Attribute.FUNCTION, source instanceof Function);
    symbol.setAlignment(source.alignment());
    symbol.setLocation(source.location());
    symbol.setDeclaration(source);
    if (source instanceof Function function && returnsInMemory(function)) {
      symbol.set(Symbol.Attribute.PURE, false);
      symbol.set(Symbol.Attribute.CONST, false);
    }
  }

  private boolean bindsLocally(Symbol symbol, boolean defined) {
    boolean replaceable = symbol.linkage() == Linkage.WEAK || symbol.linkage() == Linkage.COMMON;
    if (symbol.linkage() == Linkage.INTERNAL) {
      return true;
    } else if (symbol.has(Symbol.Attribute.IFUNC)) {
      return false;
    } else if (symbol.visibility() != Visibility.DEFAULT) {
      return (defined || !replaceable)
          && (symbol.visibility() != Visibility.PROTECTED || symbol.isFunction());
    }
    return defined && (settings.target().isApple() ? !replaceable : !settings.has(Flag.PIC));
  }

  /** Without optimization, as in gcc, a debugger finds even the statics that nothing uses. */
  private boolean isKept(stagcc.ir.generic.Symbol source) {
    boolean external = source.linkage() == stagcc.ir.generic.Symbol.Linkage.EXTERNAL;
    return source.has(Attribute.USED)
        || (source instanceof Function function
            && (function.constructorPriority() != Function.NO_PRIORITY
                || function.destructorPriority() != Function.NO_PRIORITY))
        || (!external
            && !settings.level().optimizes()
            && !source.has(Attribute.INLINE)
            && !source.has(Attribute.ALWAYS_INLINE)
            && source.linkage() != stagcc.ir.generic.Symbol.Linkage.NONE);
  }

  private static boolean isWrapper(Function function) {
    return function.has(Attribute.INLINE_ONLY)
        && function.body() != null
        && function.has(Attribute.ALWAYS_INLINE);
  }

  private static boolean isDefinedHere(stagcc.ir.generic.Symbol source) {
    return source.isDefined() && !source.has(Attribute.INLINE_ONLY);
  }

  /** Whether it is a narrow literal whose only zero is its last byte. */
  private static boolean isString(Variable variable) {
    StaticData data = variable.data();
    if (!variable.has(Attribute.MERGEABLE)
        || variable.alignment() != 1
        || data == null
        || data.chunks().size() != 1
        || data.chunks().getFirst().offset() != 0) {
      return false;
    }
    byte[] bytes = data.chunks().getFirst().bytes();
    int length = 0;
    while (length < bytes.length && bytes[length] != 0) {
      length++;
    }
    return length == data.size() - 1;
  }

  private static String nameOf(stagcc.ir.generic.Symbol source) {
    return Objects.requireNonNullElse(source.assemblerName(), source.name());
  }
}
