package stagcc.middle.lto;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.InlineAssembly;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Scope;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.middle.edit.Edges;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.source.Position;
import stagcc.source.SourceMap;

/**
 * Writes a unit as the gimplifier left it. {@link UnitReader} reads the same things in the same
 * order.
 */
final class UnitWriter {
  private final SourceMap sources;
  private final boolean withLines;
  private final Map<Symbol, Integer> symbols = new HashMap<>();
  private final Map<String, Integer> files = new LinkedHashMap<>();
  private final Map<Scope, Integer> scopes = new HashMap<>();
  private final Map<AliasTag, Integer> tags = new HashMap<>();
  private byte[] bytes = new byte[Format.MORE];
  private int size;
  private int lastLocation;

  private UnitWriter(SourceMap sources, boolean withLines) {
    this.sources = sources;
    this.withLines = withLines;
  }

  static byte[] write(GimpleUnit unit, Settings settings, SourceMap sources) {
    UnitWriter writer = new UnitWriter(sources, settings.has(Flag.DEBUG_INFO));
    writer.identify(Format.FINGERPRINT);
    writer.text(unit.target().triple());
    writer.text(settings.level().name());
    writer.list(settings.flags(), flag -> writer.text(flag.name()));
    writer.unit(unit);
    byte[] sealed = Arrays.copyOf(writer.bytes, writer.size + Integer.BYTES);
    ByteBuffer.wrap(sealed).putInt(writer.size, Format.checksum(sealed));
    return sealed;
  }

  /** The bytes with which a release of this fingerprint starts. */
  static byte[] start(int fingerprint) {
    UnitWriter writer = new UnitWriter(new SourceMap(), false);
    writer.identify(fingerprint);
    return Arrays.copyOf(writer.bytes, writer.size);
  }

  private void identify(int fingerprint) {
    text(Format.MAGIC);
    numbers(Format.VERSION, fingerprint);
  }

  private void unit(GimpleUnit unit) {
    list(unit.assembly(), this::text);
    list(
        unit.symbols(),
        symbol -> {
          symbols.put(symbol, symbols.size());
          text(symbol.name());
        });
    unit.symbols().forEach(this::declare);
    for (Symbol symbol : unit.symbols()) {
      Data data = symbol.data();
      if (data != null) {
        data(data);
      }
      GimpleFunction body = symbol.body();
      if (body != null) {
        body(body);
      }
    }
  }

  private void declare(Symbol symbol) {
    long attributes = 0;
    for (Symbol.Attribute attribute : Symbol.Attribute.values()) {
      attributes |= symbol.has(attribute) ? 1L << attribute.ordinal() : 0;
    }
    numbers(
        attributes,
        symbol.linkage().ordinal(),
        symbol.visibility().ordinal(),
        symbol.tlsModel().ordinal(),
        symbol.alignment(),
        symbol.constructorPriority(),
        symbol.destructorPriority(),
        symbols.getOrDefault(symbol.aliased(), -1),
        symbol.data() == null ? -1 : symbol.data().size());
    text(Objects.requireNonNullElse(symbol.section(), ""));
    location(symbol.location());
    GimpleFunction body = symbol.body();
    number(body == null ? -1 : body.labels().size());
    if (body != null) {
      signature(body.signature());
    }
  }

  private void data(Data data) {
    list(
        data.chunks(),
        chunk -> {
          number(chunk.offset());
          bytes(chunk.bytes());
        });
    list(
        data.relocations(),
        relocation -> {
          numbers(relocation.offset(), relocation.size(), relocation.addend());
          operand(relocation.target());
          operand(Objects.requireNonNullElse(relocation.base(), Constant.FALSE));
        });
  }

  private void body(GimpleFunction function) {
    Edges.dropUnreachable(function);
    function.renumber();
    scopes.clear();
    scopes.put(function.scope(), 0);
    location(function.endLocation());
    numbers(function.blockLimit(), function.valueLimit(), function.slotLimit());
    list(
        function.slots(),
        slot -> {
          text(slot.name());
          numbers(slot.id(), slot.size(), slot.alignment(), slot.holdsArray() ? 1 : 0);
          scope(slot.scope());
        });
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        instruction(at);
      }
    }
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; at.opcode() != Opcode.PHI && i < at.operandCount(); i++) {
          operand(at.operand(i));
        }
      }
      numbers(block.label() == null ? -1 : block.label().number(), block.successorCount());
      for (int i = 0; i < block.successorCount(); i++) {
        number(block.successor(i).id());
        for (Instruction phi = block.successor(i).firstPhi(); phi != null; phi = phi.nextPhi()) {
          operand(phi.operand(block.indexInSuccessor(i)));
        }
      }
    }
  }

  private void instruction(Instruction at) {
    numbers(
        at.opcode().ordinal(),
        at.mode().ordinal(),
        at.opcode() == Opcode.PHI ? 0 : at.operandCount(),
        at.flags(),
        at.immediate(),
        at.width().ordinal());
    location(at.location());
    scope(at.scope());
    if (at.opcode().isAtomic()) {
      number(at.order().ordinal());
    }
    switch (at.opcode()) {
      case COMPARE, SELECT, BRANCH ->
          numbers(
              at.condition().ordinal(),
              Float.floatToIntBits(at.probability())
                  ^ Float.floatToIntBits(Instruction.UNKNOWN_PROBABILITY));
      case LOAD, STORE -> tag(at.tag());
      case CALL -> signature(at.signature());
      case SWITCH ->
          list(List.of(at.cases()), arm -> numbers(arm.low(), arm.high(), arm.successor()));
      case SHUFFLE -> Arrays.stream(at.lanes()).forEach(this::number);
      case ASM, ASM_GOTO -> assembly(at.assembly());
      default -> {}
    }
  }

  /** The first mention of a tag, a scope or a file defines it; later ones give its number. */
  private <T> boolean isNew(Map<T, Integer> known, T item) {
    Integer index = known.get(item);
    number(index == null ? -1 : index);
    return index == null;
  }

  private void tag(AliasTag tag) {
    if (isNew(tags, tag)) {
      numbers(tag.scalar(), tag.owner(), tag.offset());
      tags.put(tag, tags.size());
    }
  }

  private void scope(Scope scope) {
    if (isNew(scopes, scope)) {
      scope(Objects.requireNonNull(scope.parent()));
      scopes.put(scope, scopes.size());
    }
  }

  private void location(int location) {
    if (!withLines) {
      return;
    }
    Position position =
        location == lastLocation || location == SourceMap.NOWHERE
            ? null
            : sources.position(location);
    number(position == null ? 0 : Math.max(1, position.line()));
    if (position != null && isNew(files, position.file())) {
      text(position.file());
      files.put(position.file(), files.size());
    }
    lastLocation = location;
  }

  private void signature(Signature signature) {
    Consumer<Place> write =
        place ->
            numbers(place.kind().ordinal(), place.mode().ordinal(), place.index(), place.size());
    list(signature.parameters(), write);
    list(signature.results(), write);
    numbers(signature.variadic() ? 1 : 0, signature.stackBytes());
  }

  private void assembly(InlineAssembly assembly) {
    Consumer<InlineAssembly.Operand> write =
        operand -> {
          text(operand.constraint());
          numbers(operand.mode().ordinal(), operand.inMemory() ? 1 : 0);
          text(Objects.requireNonNullElse(operand.register(), ""));
        };
    text(assembly.template());
    list(assembly.outputs(), write);
    list(assembly.inputs(), write);
    list(assembly.clobbers(), this::text);
    numbers(assembly.isVolatile() ? 1 : 0, assembly.basic() ? 1 : 0);
  }

  private void operand(Value value) {
    switch (value) {
      case Instruction at -> numbers(Format.Operand.INSTRUCTION.ordinal(), at.id());
      case Constant constant ->
          numbers(
              (constant.isUndefined() ? Format.Operand.UNDEFINED : Format.Operand.CONSTANT)
                  .ordinal(),
              constant.mode().ordinal(),
              constant.value(),
              constant.high());
      case Symbol symbol ->
          numbers(Format.Operand.SYMBOL.ordinal(), Objects.requireNonNull(symbols.get(symbol)));
      case Slot slot -> numbers(Format.Operand.SLOT.ordinal(), slot.id());
      case Label label ->
          numbers(
              Format.Operand.LABEL.ordinal(),
              Objects.requireNonNull(symbols.get(label.function())),
              label.number());
    }
  }

  private <T> void list(Collection<T> items, Consumer<T> write) {
    number(items.size());
    items.forEach(write);
  }

  private void text(String text) {
    bytes(text.getBytes(StandardCharsets.UTF_8));
  }

  private void bytes(byte[] more) {
    number(more.length);
    reserve(more.length);
    System.arraycopy(more, 0, bytes, size, more.length);
    size += more.length;
  }

  private void numbers(long... numbers) {
    for (long number : numbers) {
      number(number);
    }
  }

  private void number(long number) {
    reserve(2 * Long.BYTES);
    long rest = number << 1 ^ number >> (Long.SIZE - 1);
    for (; rest >>> Format.PAYLOAD_BITS != 0; rest >>>= Format.PAYLOAD_BITS) {
      bytes[size++] = (byte) (rest | Format.MORE);
    }
    bytes[size++] = (byte) rest;
  }

  private void reserve(int count) {
    if (count > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + count));
    }
  }
}
