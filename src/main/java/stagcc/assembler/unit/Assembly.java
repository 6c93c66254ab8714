package stagcc.assembler.unit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Section;
import stagcc.ir.asm.Symbol;
import stagcc.object.ByteWriter;
import stagcc.object.macho.MachO;
import stagcc.settings.Visibility;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.target.Target;

/** A unit being assembled. Listings and text both act on it, in order, on one thread. */
public final class Assembly implements CodeSink {
  /** No section with contents may be larger, so that objects fit in arrays. */
  static final long LARGEST_SECTION = 1L << 30;

  private static final long LARGEST_RESERVATION = 1L << 46;

  private record Identity(String name, String group, String linkedTo, long unique) {}

  private final Target target;
  private final Encoder encoder;
  private final ObjectFormat format;
  private final Diagnostics diagnostics;
  private final Symbols symbols;
  private final Evaluator evaluator;
  private final FrameTable frames = new FrameTable();
  private final LineTable lines = new LineTable();
  private final Map<Identity, Contents> sections = new LinkedHashMap<>();
  private final Map<Section, Contents> entered = new HashMap<>();
  private final List<String> sourceNames = new ArrayList<>();
  private final Map<String, Definition> versions = new LinkedHashMap<>();
  private Contents current;
  private Contents previous;
  private boolean splitAtSymbols;

  public Assembly(Target target, Encoder encoder, ObjectFormat format, Diagnostics diagnostics) {
    this.target = target;
    this.encoder = encoder;
    this.format = format;
    this.diagnostics = diagnostics;
    symbols = new Symbols(target);
    evaluator = new Evaluator(symbols, target.isApple());
    current = previous = section(format.header(Section.of(Section.Kind.TEXT)));
  }

  public Target target() {
    return target;
  }

  public Diagnostics diagnostics() {
    return diagnostics;
  }

  public ObjectFormat format() {
    return format;
  }

  public Symbols symbols() {
    return symbols;
  }

  public Evaluator evaluator() {
    return evaluator;
  }

  public FrameTable frames() {
    return frames;
  }

  public LineTable lines() {
    return lines;
  }

  Encoder encoder() {
    return encoder;
  }

  public Collection<Contents> sections() {
    return sections.values();
  }

  public List<String> sourceNames() {
    return sourceNames;
  }

  /** From {@code .symver}: each {@code name@VERSION}, and the symbol that it stands for. */
  public Map<String, Definition> versions() {
    return versions;
  }

  /** Mach-O: whether a linker may split sections at symbols. */
  public boolean splitsAtSymbols() {
    return splitAtSymbols;
  }

  public void splitAtSymbols() {
    splitAtSymbols = true;
  }

  public Contents current() {
    return current;
  }

  public Contents previous() {
    return previous;
  }

  /** The section with this identity. The first header to name it gives its attributes. */
  public Contents section(Contents.Header header) {
    return sections.computeIfAbsent(
        new Identity(header.name(), header.group(), header.linkedTo(), header.unique()),
        _ -> new Contents(header, sections.size()));
  }

  public Contents section(Section section) {
    return entered.computeIfAbsent(section, key -> section(format.header(key)));
  }

  public void enter(Contents section) {
    previous = current;
    current = section;
  }

  /** Carries out any item but inline assembly, or throws a {@link Rejection}. */
  public void apply(Item item, int location) {
    // Nearly all items are of these three kinds, and a switch on types is slow until it has been
    // optimized.
    if (item instanceof Item.Define label) {
      define(label.symbol());
    } else if (item instanceof Item.Frame frame) {
      frames.add(frame, current.here(), location);
    } else if (item instanceof Item.Line line) {
      lines.add(line, current);
    } else {
      applyOther(item, location);
    }
  }

  private void applyOther(Item item, int location) {
    switch (item) {
      case Item.Instruction instruction -> encoder.encode(instruction, this, diagnostics);
      case Item.Value(int size, Expression value) -> value(this, size, value, location);
      case Item.Enter(Section section) -> enter(section(section));
      case Item.Align(int alignment, int mostBytes) -> align(alignment, mostBytes, -1);
      case Item.Mark(Symbol symbol, Item.Attribute attribute) -> mark(symbol, attribute);
      case Item.End(Symbol symbol) -> {
        if (!target.isApple()) {
          symbols.get(symbol).size = Expression.difference(labelHere(), symbol);
        }
      }
      case Item.Assign(Symbol symbol, Expression value) -> assign(symbol, value, location);
      case Item.Common(Symbol symbol, long size, int alignment) -> common(symbol, size, alignment);
      case Item.Bytes(byte[] bytes) -> current.bytes.bytes(bytes);
      case Item.Leb128(boolean signed, Expression value) -> leb128(signed, value, location);
      case Item.Zeros(long count) -> fill(count, 0);
      case Item.SourceName(String name) -> sourceNames.add(name);
      case Item.LineFile file -> lines.declare(file);
      case Item.Comment _ -> {}
      case Item.Define _, Item.Frame _, Item.Line _, Item.InlineAssembly _ ->
          throw new IllegalArgumentException(item.toString());
    }
  }

  /** Writes a LEB128 number, or leaves a gap for it. */
  public void leb128(boolean signed, Expression value, int location) {
    if (value instanceof Expression.Constant constant) {
      current.bytes.leb128(constant.value(), signed, 0);
      return;
    }
    if (!signed
        && value instanceof Expression.Binary binary
        && binary.operator() == Expression.Operator.SUBTRACT) {
      Place to = placeOf(binary.left());
      Place from = placeOf(binary.right());
      if (from != null && to != null && from.section() == to.section()) {
        if (from.gaps() == to.gaps()) {
          current.bytes.uleb128(to.offset() - from.offset());
        } else {
          current.addGap(new Gap.Distance(from, to));
        }
        return;
      }
    }
    current.addGap(new Gap.Leb(signed, value, location));
  }

  /** Where an expression is, if it is a bare label that has been defined. */
  private @Nullable Place placeOf(Expression value) {
    return value instanceof Expression.Reference reference
            && reference.addend() == 0
            && reference.modifier() == Modifier.NONE
        ? symbols.get(reference.symbol()).place
        : null;
  }

  /** Writes an integer datum to any sink. */
  public static void value(CodeSink out, int size, Expression value, int location) {
    if (value instanceof Expression.Constant constant) {
      out.bytes().integer(size, constant.value());
    } else {
      out.fixup(Use.data(size), value, 0, location);
      out.bytes().zeros(size);
    }
  }

  @Override
  public ByteWriter bytes() {
    return current.bytes;
  }

  @Override
  public void fixup(Use use, Expression value, int bias, int location) {
    current.fixups.add(new Fixup(current.here(), use, value, bias, location));
  }

  @Override
  public void branch(Branch branch) {
    current.addGap(new Gap.Jump(branch));
  }

  public Definition define(Symbol symbol) {
    Definition definition = symbols.get(symbol);
    if (definition.isDefined()) {
      throw AssemblerMessage.SYMBOL_ALREADY_DEFINED.reject(symbols.name(symbol));
    }
    definition.place = current.here();
    if (!definition.isTemporary() && (definition.description & MachO.N_ALT_ENTRY) == 0) {
      current.atom = definition;
    }
    definition.atom = current.atom;
    return definition;
  }

  /**
   * Defines labels of a scope at offsets from here, with no gap between. A negative one is left.
   */
  public void defineAll(int scope, int[] offsets) {
    symbols.defineAll(scope, new Symbols.Run(current.here(), current.atom, offsets));
  }

  /** A new label at the current place: the value of {@code .} in an expression. */
  public Label labelHere() {
    Label label = symbols.newLabel();
    define(label);
    return label;
  }

  /** A new label at a place that was noted earlier. */
  Label labelAt(Place place) {
    Label label = symbols.newLabel();
    symbols.get(label).place = place;
    return label;
  }

  public void assign(Symbol symbol, Expression value, int location) {
    Definition definition = symbols.get(symbol);
    if (definition.isDefined() && definition.value == null) {
      throw AssemblerMessage.SYMBOL_ALREADY_DEFINED.reject(symbols.name(symbol));
    }
    if (definition.value != null
        && definition.shortcut != null
        && !definition.isExternal()
        && symbol instanceof Symbol.Named) {
      definition = symbols.renew(symbol);
    }
    if (definition.value == null) {
      symbols.assigned().add(definition);
    }
    definition.value = value;
    definition.location = location;
  }

  public void mark(Symbol symbol, Item.Attribute attribute) {
    boolean unspoken =
        target.isApple()
            ? attribute == Item.Attribute.FUNCTION
                || attribute == Item.Attribute.OBJECT
                || attribute == Item.Attribute.PROTECTED
            : attribute == Item.Attribute.USED;
    if (unspoken) {
      return;
    }
    Definition definition = symbols.get(symbol);
    switch (attribute) {
      case GLOBAL ->
          definition.binding =
              definition.isExternal() ? definition.binding : Definition.Binding.GLOBAL;
      case WEAK_DEFINITION, WEAK_REFERENCE -> definition.binding = Definition.Binding.WEAK;
      case HIDDEN -> definition.visibility = Visibility.HIDDEN;
      case PROTECTED -> definition.visibility = Visibility.PROTECTED;
      case INTERNAL -> definition.visibility = Visibility.INTERNAL;
      case FUNCTION ->
          definition.kind =
              definition.kind == Definition.Kind.INDIRECT_FUNCTION
                  ? definition.kind
                  : Definition.Kind.FUNCTION;
      case OBJECT -> definition.kind = Definition.Kind.OBJECT;
      case INDIRECT_FUNCTION -> definition.kind = Definition.Kind.INDIRECT_FUNCTION;
      case USED -> definition.description |= MachO.N_NO_DEAD_STRIP;
    }
  }

  /** Declares a common symbol. One that was declared local gets room of its own. */
  public void common(Symbol symbol, long size, long alignment) {
    Definition definition = symbols.get(symbol);
    if (definition.binding == Definition.Binding.LOCAL) {
      reserve(section(Section.of(Section.Kind.ZERO)), symbol, size, alignment);
    } else if (definition.isDefined() && definition.commonAlignment == 0) {
      throw AssemblerMessage.SYMBOL_ALREADY_DEFINED.reject(symbols.name(symbol));
    } else {
      definition.commonAlignment = checkAlignment(alignment);
      mark(symbol, Item.Attribute.GLOBAL);
    }
    definition.size = Expression.of(size);
    definition.kind = Definition.Kind.OBJECT;
  }

  /** Defines a symbol as zeros at the end of a section, and stays in the current one. */
  public void reserve(Contents section, Symbol symbol, long size, long alignment) {
    Contents saved = current;
    current = section;
    try {
      align(alignment, 0, 0);
      define(symbol);
      fill(size, 0);
    } finally {
      current = saved;
    }
  }

  /** Pads to an alignment with a byte; a negative one means no-ops in code and zeros elsewhere. */
  public void align(long alignment, long mostBytes, int fill) {
    current.alignment = Math.max(current.alignment, checkAlignment(alignment));
    Gap.Padding padding =
        new Gap.Padding(
            alignment,
            mostBytes,
            current.header().role() == Contents.Role.CODE ? fill : Math.max(fill, 0));
    if (current.gaps.isEmpty() && padding.fill() >= 0) {
      fill(Layout.padding(padding, current.here().offset()), padding.fill());
    } else if (alignment > 1) {
      current.addGap(padding);
    }
  }

  public void fill(long count, int fill) {
    boolean virtual = current.header().role() == Contents.Role.ZEROS && fill == 0;
    if (count < 0) {
      throw AssemblerMessage.VALUE_OUT_OF_RANGE.reject(count);
    } else if (count
        > (virtual ? LARGEST_RESERVATION : LARGEST_SECTION) - current.here().offset()) {
      throw AssemblerMessage.ASSEMBLY_TOO_LARGE.reject(
          "the data is too large: a section may hold 1 GB, or 64 TB if it is all zeros");
    }
    if (virtual) {
      current.reserved += count;
    } else {
      int start = current.bytes.size();
      current.bytes.zeros((int) count);
      Arrays.fill(current.bytes.array(), start, current.bytes.size(), (byte) fill);
    }
  }

  /** Fills a count of bytes, or up to an address, that only the layout will tell. */
  public void space(Expression value, boolean toAddress, int fill, int location) {
    current.addGap(new Gap.Space(value, toAddress, fill, location));
  }

  /** Lays the unit out and writes it; throws {@link CompilationStopped} after any error. */
  public byte[] finish() {
    resolveAliases();
    stopOnErrors();
    evaluator.beginLayout();
    Layout layout = new Layout(this);
    layout.settle(section -> section.header().role() == Contents.Role.CODE);
    lines.numberViews();
    layout.settle(_ -> true);
    frames.write(this);
    lines.write(this);
    stopOnErrors();
    layout.seal();
    stopOnErrors();
    byte[] object = format.write(this);
    stopOnErrors();
    return object;
  }

  /** Turns each symbol whose value is a label plus a constant into a label of its own. */
  private void resolveAliases() {
    for (Definition alias : symbols.assigned()) {
      if (alias.weakAlias || alias.value == null || alias.value instanceof Expression.Binary) {
        continue;
      }
      try {
        Evaluator.Value value = evaluator.evaluate(alias.symbol().reference());
        Definition base = value.plus();
        if (base != null
            && base.place != null
            && value.minus() == null
            && value.modifier() == Modifier.NONE) {
          alias.value = null;
          alias.place =
              new Place(
                  base.place.section(), base.place.offset() + value.constant(), base.place.gaps());
          alias.atom = base.atom;
          alias.description |= value.constant() != 0 ? MachO.N_ALT_ENTRY : 0;
          alias.kind = alias.kind == Definition.Kind.UNKNOWN ? base.kind : alias.kind;
          alias.size = alias.size == null ? base.size : alias.size;
        }
      } catch (Rejection rejection) {
        rejection.report(diagnostics, alias.location);
      }
    }
  }

  private static long checkAlignment(long alignment) {
    if (Long.bitCount(alignment) != 1 || alignment < 0 || alignment > LARGEST_SECTION) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("an alignment that is a power of two");
    }
    return alignment;
  }

  private void stopOnErrors() {
    if (diagnostics.hasErrors()) {
      throw new CompilationStopped();
    }
  }
}
