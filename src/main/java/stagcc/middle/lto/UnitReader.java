package stagcc.middle.lto;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Case;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.InlineAssembly;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.MemoryOrder;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Scope;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.settings.Flag;
import stagcc.settings.Level;
import stagcc.settings.Visibility;
import stagcc.source.Position;
import stagcc.source.SourceFile;
import stagcc.source.SourceMap;
import stagcc.source.SourceText;
import stagcc.target.Mode;
import stagcc.target.Target;

/** Reads what {@link UnitWriter} wrote. */
final class UnitReader {
  private static final Opcode[] OPCODES = Opcode.values();
  private static final Mode[] MODES = Mode.values();
  private static final Condition[] CONDITIONS = Condition.values();
  private static final Format.Operand[] OPERANDS = Format.Operand.values();

  /** Lines are given locations in pages of this many, each a file of empty lines. */
  private static final int PAGE_LINES = 1024;

  private final ByteBuffer input;
  private final List<Symbol> symbols = new ArrayList<>();
  private final List<String> files = new ArrayList<>();
  private final List<Scope> scopes = new ArrayList<>();
  private final List<AliasTag> tags = new ArrayList<>();
  private final Map<Position, SourceFile> pages = new HashMap<>();
  private final String triple;
  private final String level;
  private final List<String> flags;
  private @Nullable SourceMap sources;
  private Instruction[] values = {};
  private Slot[] slots = {};
  private int lastLocation;

  /** Reads the header of bytes that are {@linkplain #isReadable readable}. */
  UnitReader(byte[] bytes) {
    input = ByteBuffer.wrap(bytes);
    text();
    number();
    number();
    triple = text();
    level = text();
    flags = list(this::text);
  }

  /** Whether the bytes are whole, and of this release or an earlier one. */
  static boolean isReadable(byte[] bytes) {
    return Format.readableFingerprints()
            .mapToObj(UnitWriter::start)
            .anyMatch(
                start ->
                    bytes.length >= start.length + Integer.BYTES
                        && Arrays.equals(bytes, 0, start.length, start, 0, start.length))
        && ByteBuffer.wrap(bytes).getInt(bytes.length - Integer.BYTES) == Format.checksum(bytes);
  }

  String triple() {
    return triple;
  }

  Level level() {
    return Level.valueOf(level);
  }

  boolean has(Flag flag) {
    return flags.contains(flag.name());
  }

  GimpleUnit read(String name, Target target, SourceMap sourceMap) {
    sources = has(Flag.DEBUG_INFO) ? sourceMap : null;
    GimpleUnit unit = new GimpleUnit(name, target);
    unit.assembly().addAll(list(this::text));
    symbols.addAll(list(() -> unit.symbol(text())));
    symbols.forEach(this::declare);
    for (Symbol symbol : symbols) {
      Data data = symbol.data();
      if (data != null) {
        symbol.setData(
            new Data(
                data.size(),
                list(() -> new Data.Chunk(number(), bytes())),
                list(this::relocation)));
      }
      GimpleFunction body = symbol.body();
      if (body != null) {
        body(body);
      }
    }
    return unit;
  }

  private void declare(Symbol symbol) {
    long attributes = number();
    for (Symbol.Attribute attribute : Symbol.Attribute.values()) {
      symbol.set(attribute, (attributes >> attribute.ordinal() & 1) != 0);
    }
    symbol.setLinkage(Symbol.Linkage.values()[integer()]);
    symbol.setVisibility(Visibility.values()[integer()]);
    symbol.setTlsModel(Symbol.TlsModel.values()[integer()]);
    symbol.setAlignment(integer());
    symbol.setConstructorPriority(integer());
    symbol.setDestructorPriority(integer());
    int aliased = integer();
    symbol.setAliased(aliased < 0 ? null : symbols.get(aliased));
    long size = number();
    symbol.setData(size < 0 ? null : Data.zeros(size));
    symbol.setSection(textOrNull());
    symbol.setLocation(location());
    int labels = integer();
    if (labels >= 0) {
      GimpleFunction body = new GimpleFunction(symbol, signature());
      for (int i = 0; i < labels; i++) {
        body.newLabel();
      }
    }
  }

  private Data.Relocation relocation() {
    long offset = number();
    int size = integer();
    long addend = number();
    return new Data.Relocation(
        offset, size, operand(), operand() instanceof Label base ? base : null, addend);
  }

  private void body(GimpleFunction function) {
    scopes.clear();
    scopes.add(function.scope());
    function.setEndLocation(location());
    for (int i = integer(); i > 1; i--) {
      function.newBlock();
    }
    values = new Instruction[integer()];
    slots = new Slot[integer()];
    for (int i = integer(); i > 0; i--) {
      slot(function);
    }
    for (Block block : function.blocks()) {
      while (!block.isTerminated()) {
        block.insert(instruction(function), null);
      }
    }
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; at.opcode() != Opcode.PHI && i < at.operandCount(); i++) {
          at.setOperand(i, operand());
        }
      }
      int label = integer();
      block.setLabel(label < 0 ? null : function.labels().get(label));
      for (int i = integer(); i > 0; i--) {
        Block successor = function.blocks().get(integer());
        block.addSuccessor(successor);
        for (Instruction phi = successor.firstPhi(); phi != null; phi = phi.nextPhi()) {
          phi.addOperand(operand());
        }
      }
    }
  }

  private void slot(GimpleFunction function) {
    String name = text();
    int id = integer();
    long size = number();
    int alignment = integer();
    boolean array = truth();
    slots[id] = function.newSlot(name, size, alignment, scope());
    slots[id].setHoldsArray(array);
  }

  private Instruction instruction(GimpleFunction function) {
    Instruction at =
        function.newInstruction(
            OPCODES[integer()],
            MODES[integer()],
            new Value[integer()],
            SourceMap.NOWHERE,
            function.scope());
    values[at.id()] = at;
    at.setFlags(integer());
    at.setImmediate(number());
    at.setWidth(MODES[integer()]);
    at.setPlace(location(), scope());
    if (at.opcode().isAtomic()) {
      at.setOrder(MemoryOrder.values()[integer()]);
    }
    switch (at.opcode()) {
      case COMPARE, SELECT, BRANCH -> {
        at.setCondition(CONDITIONS[integer()]);
        at.setProbability(
            Float.intBitsToFloat(
                integer() ^ Float.floatToIntBits(Instruction.UNKNOWN_PROBABILITY)));
      }
      case LOAD, STORE ->
          at.setTag(known(tags, () -> new AliasTag(integer(), integer(), integer())));
      case CALL -> at.setSignature(signature());
      case SWITCH ->
          at.setCases(list(() -> new Case(number(), number(), integer())).toArray(new Case[0]));
      case SHUFFLE ->
          at.setLanes(IntStream.range(0, at.mode().lanes()).map(lane -> integer()).toArray());
      case ASM, ASM_GOTO ->
          at.setAssembly(
              new InlineAssembly(
                  text(),
                  list(this::assemblyOperand),
                  list(this::assemblyOperand),
                  list(this::text),
                  truth(),
                  truth()));
      default -> {}
    }
    return at;
  }

  private <T> T known(List<T> items, Supplier<T> define) {
    int index = integer();
    if (index < 0) {
      items.add(define.get());
    }
    return index < 0 ? items.getLast() : items.get(index);
  }

  private Scope scope() {
    return known(scopes, () -> scope().nested());
  }

  private int location() {
    int line = sources == null ? 0 : integer();
    if (line > 0) {
      Position start =
          new Position(known(files, this::text), (line - 1) / PAGE_LINES * PAGE_LINES + 1, 1);
      lastLocation = pages.computeIfAbsent(start, this::page).base() + 1 + (line - start.line());
    }
    return lastLocation;
  }

  private SourceFile page(Position start) {
    SourceFile page =
        Objects.requireNonNull(sources)
            .addFile(
                start.file(),
                new SourceText("\n".repeat(PAGE_LINES + 1).getBytes(StandardCharsets.UTF_8)),
                SourceMap.NOWHERE,
                false);
    page.rename(page.base(), start.file(), start.line(), false);
    return page;
  }

  private Signature signature() {
    return new Signature(list(this::place), list(this::place), truth(), integer());
  }

  private Place place() {
    return new Place(Place.Kind.values()[integer()], MODES[integer()], integer(), integer());
  }

  private InlineAssembly.Operand assemblyOperand() {
    return new InlineAssembly.Operand(text(), MODES[integer()], truth(), textOrNull());
  }

  private Value operand() {
    return switch (OPERANDS[integer()]) {
      case INSTRUCTION -> values[integer()];
      case CONSTANT -> Constant.of(MODES[integer()], number(), number());
      case UNDEFINED ->
          Constant.undefined(Constant.of(MODES[integer()], number(), number()).mode());
      case SYMBOL -> symbols.get(integer());
      case SLOT -> slots[integer()];
      case LABEL -> Objects.requireNonNull(symbols.get(integer()).body()).labels().get(integer());
    };
  }

  private <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    for (int i = integer(); i > 0; i--) {
      items.add(item.get());
    }
    return items;
  }

  private @Nullable String textOrNull() {
    String text = text();
    return text.isEmpty() ? null : text;
  }

  private String text() {
    return new String(bytes(), StandardCharsets.UTF_8);
  }

  private byte[] bytes() {
    byte[] bytes = new byte[integer()];
    input.get(bytes);
    return bytes;
  }

  private boolean truth() {
    return number() != 0;
  }

  private int integer() {
    return (int) number();
  }

  private long number() {
    long bits = 0;
    int next = Format.MORE;
    for (int shift = 0; (next & Format.MORE) != 0; shift += Format.PAYLOAD_BITS) {
      next = input.get();
      bits |= (long) (next & (Format.MORE - 1)) << shift;
    }
    return bits >>> 1 ^ -(bits & 1);
  }
}
