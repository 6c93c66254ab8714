package stagcc.back.emit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import stagcc.back.expand.Symbols;
import stagcc.back.machine.BackMessage;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Listing;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Section;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Symbol;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;

/**
 * Writes what a unit has besides code: objects, aliases, constructors, and what linkers must know.
 */
public final class DataEmitter {
  private static final int POINTER = Long.BYTES;

  private final GimpleUnit unit;
  private final Settings settings;
  private final Symbols symbols;
  private final Diagnostics diagnostics;
  private final boolean apple;

  public DataEmitter(GimpleUnit unit, Settings settings, Symbols symbols, Diagnostics diagnostics) {
    this.unit = unit;
    this.settings = settings;
    this.symbols = symbols;
    this.diagnostics = diagnostics;
    apple = settings.target().isApple();
  }

  /** What precedes the functions. */
  public void emitHeader(Listing listing) {
    listing.sourceName(unit.name().substring(unit.name().lastIndexOf('/') + 1));
    for (String text : unit.assembly()) {
      listing.enter(Section.of(Section.Kind.TEXT));
      listing.inlineAssembly(text, SourceMap.NOWHERE);
    }
  }

  public void emitData(Listing listing) {
    List<Symbol> constructors = new ArrayList<>();
    for (Symbol symbol : unit.symbols()) {
      Data data = symbol.data();
      Symbol aliased = symbol.aliased();
      if (data != null) {
        define(symbol, data, listing);
      } else if (aliased != null) {
        if (apple && symbol.has(Symbol.Attribute.IFUNC)) {
          throw unsupported("'ifunc'", symbol);
        }
        listing.assign(declare(symbol, listing), name((Symbol) aliased.current()).reference());
      } else if (symbol.body() == null) {
        declareUndefined(symbol, listing);
      } else if (symbol.constructorPriority() != Symbol.NO_PRIORITY) {
        constructors.add(symbol);
      }
      if (symbol.body() != null && symbol.destructorPriority() != Symbol.NO_PRIORITY) {
        list(Section.Kind.DESTRUCTORS, symbol, symbol.destructorPriority(), listing);
      }
    }
    // Mach-O has no priorities, only the order within an object.
    constructors.sort((a, b) -> Integer.compare(a.constructorPriority(), b.constructorPriority()));
    for (Symbol symbol : constructors) {
      list(Section.Kind.CONSTRUCTORS, symbol, symbol.constructorPriority(), listing);
    }
  }

  /** Says what kind of symbol a definition is and who sees it, and returns its name. */
  stagcc.ir.asm.Symbol declare(Symbol symbol, Listing listing) {
    stagcc.ir.asm.Symbol name = name(symbol);
    if (!(name instanceof stagcc.ir.asm.Symbol.Named)) {
      return name;
    }
    if (symbol.linkage() != Symbol.Linkage.INTERNAL) {
      listing.mark(
          name,
          symbol.linkage() == Symbol.Linkage.WEAK
              ? Item.Attribute.WEAK_DEFINITION
              : Item.Attribute.GLOBAL);
      markVisibility(symbol, listing);
    }
    listing.mark(
        name,
        symbol.has(Symbol.Attribute.IFUNC)
            ? Item.Attribute.INDIRECT_FUNCTION
            : symbol.isFunction() ? Item.Attribute.FUNCTION : Item.Attribute.OBJECT);
    if (symbol.has(Symbol.Attribute.USED)) {
      listing.mark(name, Item.Attribute.USED);
    }
    return name;
  }

  Section sectionOf(Symbol symbol) {
    Section.Kind kind = kindOf(symbol);
    String chosen = symbol.section();
    if (chosen != null) {
      boolean zeroFilled = chosen.startsWith(".bss") || chosen.startsWith(".tbss");
      return Section.named(
          chosen,
          zeroFilled
              ? kind
              : kind == Section.Kind.ZERO
                  ? Section.Kind.DATA
                  : kind == Section.Kind.THREAD_ZERO ? Section.Kind.THREAD_DATA : kind);
    }
    boolean own =
        settings.has(symbol.isFunction() ? Flag.FUNCTION_SECTIONS : Flag.DATA_SECTIONS)
            && kind != Section.Kind.STRINGS;
    return own ? Section.suffixed(kind, symbol.name()) : Section.of(kind);
  }

  private static Section.Kind kindOf(Symbol symbol) {
    Data data = symbol.data();
    if (data == null) {
      return Section.Kind.TEXT;
    }
    if (symbol.isThreadLocal()) {
      return data.isZero() ? Section.Kind.THREAD_ZERO : Section.Kind.THREAD_DATA;
    }
    if (Symbols.isString(symbol)) {
      return Section.Kind.STRINGS;
    }
    if (!symbol.has(Symbol.Attribute.READ_ONLY)) {
      return data.isZero() ? Section.Kind.ZERO : Section.Kind.DATA;
    }
    for (Data.Relocation relocation : data.relocations()) {
      if (relocation.base() == null) {
        return Section.Kind.RELOCATED_READ_ONLY;
      }
    }
    return Section.Kind.READ_ONLY;
  }

  private void declareUndefined(Symbol symbol, Listing listing) {
    if (symbol.linkage() == Symbol.Linkage.WEAK) {
      listing.mark(name(symbol), Item.Attribute.WEAK_REFERENCE);
    }
    if (!apple) {
      markVisibility(symbol, listing);
    }
  }

  private void markVisibility(Symbol symbol, Listing listing) {
    switch (symbol.visibility()) {
      case HIDDEN -> listing.mark(name(symbol), Item.Attribute.HIDDEN);
      case PROTECTED -> listing.mark(name(symbol), Item.Attribute.PROTECTED);
      case INTERNAL ->
          listing.mark(name(symbol), apple ? Item.Attribute.HIDDEN : Item.Attribute.INTERNAL);
      case DEFAULT -> {}
    }
  }

  private void define(Symbol symbol, Data data, Listing listing) {
    if (symbol.linkage() == Symbol.Linkage.COMMON && !symbol.isThreadLocal()) {
      markVisibility(symbol, listing);
      listing.common(name(symbol), Math.max(1, data.size()), symbol.alignment());
      return;
    }
    // A weak definition cannot be in one of Mach-O's zero-filled sections.
    boolean coalesced =
        apple && symbol.linkage() == Symbol.Linkage.WEAK && kindOf(symbol) == Section.Kind.ZERO;
    listing.enter(coalesced ? Section.of(Section.Kind.DATA) : sectionOf(symbol));
    if (symbol.alignment() > 1) {
      listing.align(symbol.alignment());
    }
    boolean described = apple && symbol.isThreadLocal();
    stagcc.ir.asm.Symbol name =
        described ? stagcc.ir.asm.Symbol.of(symbol.name() + "$tlv$init") : declare(symbol, listing);
    listing.define(name);
    contents(data, listing);
    if (name instanceof stagcc.ir.asm.Symbol.Named) {
      listing.end(name);
    }
    if (apple && data.size() == 0) {
      listing.zeros(1);
    }
    if (described) {
      listing.enter(Section.of(Section.Kind.THREAD_DESCRIPTORS));
      listing.align(POINTER);
      listing.define(declare(symbol, listing));
      listing.value(POINTER, stagcc.ir.asm.Symbol.of("_tlv_bootstrap").reference());
      listing.value(POINTER, 0);
      listing.value(POINTER, name.reference());
    }
  }

  private void contents(Data data, Listing listing) {
    long done = 0;
    int chunk = 0;
    for (Data.Relocation relocation : data.relocations()) {
      chunk = bytes(data.chunks(), chunk, done, relocation.offset(), listing);
      Expression target =
          (relocation.target() instanceof Label label
                  ? symbols.of(label)
                  : name((Symbol) relocation.target()))
              .reference(relocation.addend(), Modifier.NONE);
      Label base = relocation.base();
      listing.value(
          relocation.size(),
          base == null
              ? target
              : new Expression.Binary(
                  Expression.Operator.SUBTRACT, target, symbols.of(base).reference()));
      done = relocation.offset() + relocation.size();
    }
    bytes(data.chunks(), chunk, done, data.size(), listing);
  }

  /** Writes the bytes between two offsets, and returns the first chunk that reaches beyond them. */
  private static int bytes(
      List<Data.Chunk> chunks, int first, long from, long to, Listing listing) {
    int index = first;
    for (; index < chunks.size() && chunks.get(index).offset() < to; index++) {
      Data.Chunk chunk = chunks.get(index);
      long start = Math.max(from, chunk.offset());
      long end = Math.min(to, chunk.offset() + chunk.bytes().length);
      if (start < end) {
        if (start > from) {
          listing.zeros(start - from);
        }
        listing.bytes(
            end - start == chunk.bytes().length
                ? chunk.bytes()
                : Arrays.copyOfRange(
                    chunk.bytes(), (int) (start - chunk.offset()), (int) (end - chunk.offset())));
        from = end;
      }
      if (chunk.offset() + chunk.bytes().length > to) {
        break;
      }
    }
    if (to > from) {
      listing.zeros(to - from);
    }
    return index;
  }

  private void list(Section.Kind kind, Symbol function, int priority, Listing listing) {
    listing.enter(
        priority == Symbol.DEFAULT_PRIORITY
            ? Section.of(kind)
            : Section.suffixed(kind, String.format(Locale.ROOT, "%05d", priority)));
    listing.align(POINTER);
    listing.value(POINTER, name(function).reference());
  }

  private stagcc.ir.asm.Symbol name(Symbol symbol) {
    return symbols.of(symbol).symbol;
  }

  private CompilationStopped unsupported(String what, Symbol symbol) {
    return diagnostics.stop(
        BackMessage.UNSUPPORTED_ON_TARGET, symbol.location(), what, settings.target().triple());
  }
}
