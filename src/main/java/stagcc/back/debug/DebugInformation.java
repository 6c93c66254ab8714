package stagcc.back.debug;

import static java.util.Objects.requireNonNull;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import stagcc.back.emit.Annotator;
import stagcc.back.expand.Symbols;
import stagcc.back.machine.Machine;
import stagcc.host.Workers;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Listing;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Section;
import stagcc.ir.generic.Declaration;
import stagcc.ir.generic.Enumerator;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Variable;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Scope;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.rtl.RtlFunction;
import stagcc.settings.Settings;
import stagcc.settings.Standard;
import stagcc.source.Position;
import stagcc.source.SourceMap;

/**
 * Describes a unit: its functions with their scopes and variables, its objects, and their types.
 */
public final class DebugInformation {
  private final GimpleUnit unit;
  private final Machine machine;
  private final Settings settings;
  private final Symbols symbols;
  private final SourceFiles files;
  private final Listing listing;
  private final Map<GimpleFunction, FunctionRecorder> recorders = new ConcurrentHashMap<>();

  private final Die root = new Die(Dwarf.TAG_COMPILE_UNIT);
  private final TypeEntries types;
  private final Lists ranges;
  private final Lists locations;
  private final Map<Declaration, Symbol> statics = new IdentityHashMap<>();
  private final Map<Object, Die> abstractFunctions = new IdentityHashMap<>();

  /** {@code listing} is empty, and is to hold the debug sections. */
  public DebugInformation(
      GimpleUnit unit,
      Machine machine,
      Symbols symbols,
      SourceMap sources,
      Workers workers,
      Listing listing) {
    this.unit = unit;
    this.machine = machine;
    this.symbols = symbols;
    this.listing = listing;
    settings = machine.settings;
    files = new SourceFiles(unit, sources, settings, workers);
    types = new TypeEntries(root, files);
    ranges = new Lists(listing, Lists.Kind.RANGES, settings);
    locations = new Lists(listing, Lists.Kind.LOCATIONS, settings);
  }

  /** What has to precede the functions. */
  public void declareFiles(Listing header) {
    files.declare(header);
  }

  /** Any thread may ask. */
  public Annotator recorder(GimpleFunction source, RtlFunction function) {
    FunctionRecorder recorder = new FunctionRecorder(source, function, files, machine);
    recorders.put(source, recorder);
    return recorder;
  }

  /** Writes the sections, once all functions have been emitted. */
  public Listing finish() {
    boolean apple = settings.target().isApple();
    Label lines = listing.newLabel();
    Standard standard = settings.standard();
    int version = settings.dwarfVersion();
    root.string(Dwarf.AT_PRODUCER, "stagcc " + Settings.VERSION)
        .number(
            Dwarf.AT_LANGUAGE,
            standard.atLeast(Standard.C11) && version >= Dwarf.VERSION
                ? Dwarf.LANG_C11
                : standard.atLeast(Standard.C99) ? Dwarf.LANG_C99 : Dwarf.LANG_C89)
        .name(files.mapped(unit.name()))
        .string(Dwarf.AT_COMP_DIR, files.mapped(settings.directory()))
        .sectionOffset(Dwarf.AT_STMT_LIST, Lists.offset(lines, lines, apple));
    describeObjects();
    describeCode();

    Label abbreviationsStart = listing.newLabel();
    Stream abbreviations = new Stream().define(abbreviationsStart);
    Expression table = Lists.offset(abbreviationsStart, abbreviationsStart, apple);
    Stream info = new Stream().fixed(Dwarf.OFFSET_SIZE, 0).fixed(Short.BYTES, version);
    if (version >= Dwarf.VERSION) {
      info.put(Dwarf.UT_COMPILE).put(Dwarf.ADDRESS_SIZE).value(Dwarf.OFFSET_SIZE, table);
    } else {
      info.value(Dwarf.OFFSET_SIZE, table).put(Dwarf.ADDRESS_SIZE);
    }
    new DieWriter(info, abbreviations, version).writeUnit(root);
    info.patch(0, info.size() - Dwarf.OFFSET_SIZE);
    files.declare(listing);
    listing.enter(Section.debug("info"));
    info.writeTo(listing);
    listing.enter(Section.debug("abbrev"));
    abbreviations.writeTo(listing);
    ranges.write();
    locations.write();
    listing.enter(Section.debug("line"));
    listing.define(lines);
    return listing;
  }

  private void describeObjects() {
    for (Symbol symbol : unit.symbols()) {
      if (symbol.declaration() instanceof Variable variable
          && !variable.name().isEmpty()
          && !symbol.has(Symbol.Attribute.ANONYMOUS)) {
        statics.put(variable, symbol);
        if (variable.linkage() != stagcc.ir.generic.Symbol.Linkage.NONE) {
          Die die =
              declared(root.child(Dwarf.TAG_VARIABLE), variable)
                  .flag(Dwarf.AT_EXTERNAL, symbol.linkage() != Symbol.Linkage.INTERNAL);
          locateStatic(die.flag(Dwarf.AT_DECLARATION, !symbol.isDefined()), variable);
        }
      }
    }
  }

  private void describeCode() {
    List<FunctionRecorder> functions =
        unit.functions().stream().map(function -> requireNonNull(recorders.get(function))).toList();
    if (functions.isEmpty()) {
      return;
    }
    ranges.begin(root.lowAddress(Expression.ZERO));
    functions.forEach(function -> ranges.add(function.extent, function.extent.start()));
    ranges.end();
    functions.forEach(this::describe);
  }

  private void describe(FunctionRecorder function) {
    Symbol symbol = function.source.symbol();
    Die die =
        subprogram(symbol)
            .covers(function.extent)
            .expression(Dwarf.AT_FRAME_BASE, new Stream().put(Dwarf.OP_CALL_FRAME_CFA));
    Variables variables = requireNonNull(function.variables);
    variables.noteLengths(types);
    Map<Scope, Die> entries = new IdentityHashMap<>();
    entries.put(function.source.scope(), die);
    declare(function.source.scope(), symbol, die, variables);
    function.scopes.forEach(
        (scope, spans) -> {
          Die parent = requireNonNull(entries.get(scope.parent()));
          Symbol inlined = scope.inlined();
          Die entry =
              inlined != null
                  ? inlinedCall(parent, scope, inlined)
                  : scope.declarations().isEmpty() ? parent : parent.child(Dwarf.TAG_LEXICAL_BLOCK);
          entries.put(scope, entry);
          if (entry != parent) {
            cover(entry, spans, function.extent.start());
            declare(scope, inlined, entry, variables);
          }
        });
  }

  private Die subprogram(Symbol symbol) {
    Die die =
        root.child(Dwarf.TAG_SUBPROGRAM)
            .flag(Dwarf.AT_EXTERNAL, symbol.linkage() != Symbol.Linkage.INTERNAL)
            .flag(Dwarf.AT_NORETURN, symbol.has(Symbol.Attribute.NO_RETURN));
    if (symbol.declaration() instanceof Function function) {
      types
          .typed(die.name(function.name()), function.signature().result())
          .flag(Dwarf.AT_PROTOTYPED, function.signature().hasPrototype());
    } else {
      die.name(symbol.name());
    }
    return files.locate(die, symbol.location());
  }

  private Die inlinedCall(Die parent, Scope scope, Symbol callee) {
    Die origin =
        abstractFunctions.computeIfAbsent(
            callee, _ -> subprogram(callee).number(Dwarf.AT_INLINE, Dwarf.INL_INLINED));
    Position call = files.position(scope.callLocation());
    return parent
        .child(Dwarf.TAG_INLINED_SUBROUTINE)
        .reference(Dwarf.AT_ABSTRACT_ORIGIN, origin)
        .number(Dwarf.AT_CALL_FILE, files.number(call.file()))
        .number(Dwarf.AT_CALL_LINE, call.line())
        .number(Dwarf.AT_CALL_COLUMN, call.column());
  }

  private void cover(Die die, List<Span> spans, Label base) {
    if (spans.size() == 1) {
      die.covers(spans.getFirst());
      return;
    }
    ranges.begin(die);
    spans.forEach(span -> ranges.add(span, base));
    ranges.end();
  }

  /**
   * Describes what a scope declares. If it is the body of {@code owner}, that starts with
   * parameters.
   */
  private void declare(Scope scope, @Nullable Symbol owner, Die die, Variables variables) {
    Function function =
        owner != null && owner.declaration() instanceof Function declared ? declared : null;
    int parameters = function == null ? 0 : function.parameters().size();
    int index = 0;
    for (Declaration declaration : scope.declarations()) {
      boolean isParameter = index++ < parameters;
      if (!(declaration instanceof Variable variable)) {
        if (!(declaration instanceof Function)) {
          types.of(
              declaration instanceof Enumerator enumerator
                  ? enumerator.owner()
                  : declaration.type());
        }
      } else if (isParameter
          || (!variable.name().isEmpty()
              && variable.linkage() == stagcc.ir.generic.Symbol.Linkage.NONE)) {
        Die entry =
            declared(
                die.child(isParameter ? Dwarf.TAG_FORMAL_PARAMETER : Dwarf.TAG_VARIABLE), variable);
        if (variable.isStatic()) {
          locateStatic(entry, variable);
        } else {
          variables.locate(entry, variable, scope, locations);
        }
      }
      if (index == parameters && function != null && function.signature().isVariadic()) {
        die.child(Dwarf.TAG_UNSPECIFIED_PARAMETERS);
      }
    }
  }

  private Die declared(Die die, Variable variable) {
    return files.locate(
        types.typed(die.name(variable.name()), variable.type()), variable.location());
  }

  private void locateStatic(Die die, Variable variable) {
    Symbol symbol = statics.get(variable);
    if (symbol == null || !symbol.isDefined()) {
      return;
    }
    stagcc.ir.asm.Symbol name = symbols.of(symbol).symbol;
    if (!symbol.isThreadLocal()) {
      die.expression(
          Dwarf.AT_LOCATION,
          new Stream().put(Dwarf.OP_ADDR).value(Dwarf.ADDRESS_SIZE, name.reference()));
      return;
    }
    // macOS names a variable's descriptor. GNU's tools for arm64 have no relocation for its offset,
    // so there, as with gcc, debuggers find an external variable by its symbol.
    Modifier modifier = settings.target().isApple() ? Modifier.NONE : Modifier.TLS_MODULE_OFFSET;
    if (modifier == Modifier.NONE || modifier.spelling(settings.target()) != null) {
      Stream offset =
          new Stream().put(Dwarf.OP_CONST8U).value(Dwarf.ADDRESS_SIZE, name.reference(0, modifier));
      die.expression(Dwarf.AT_LOCATION, offset.put(Dwarf.OP_FORM_TLS_ADDRESS));
    }
  }
}
