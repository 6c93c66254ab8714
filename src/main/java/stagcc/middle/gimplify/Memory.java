package stagcc.middle.gimplify;

import static java.util.Objects.requireNonNull;

import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.Frame;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Scope;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Value;
import stagcc.middle.gimplify.BitFields.Range;
import stagcc.target.Mode;

/** Moves values of any type to and from objects, and gives automatic objects their slots. */
final class Memory {
  static final Value[] NOTHING = {};

  private final Function function;
  private final Builder builder;
  private final BitFields bitFields;
  private final Map<Variable, Value> addresses = new IdentityHashMap<>();

  Memory(Function function, Builder builder) {
    this.function = function;
    this.builder = builder;
    bitFields = new BitFields(builder);
  }

  /** Gives a variable a slot. That of a variable-length array holds the array's address. */
  Slot allocate(Variable variable, Scope scope) {
    Type type = variable.type();
    int alignment =
        type.isArray() && type.size() >= Symbols.ARRAY_ALIGNMENT ? Symbols.ARRAY_ALIGNMENT : 1;
    Slot slot =
        type.sizeVariable() != null
            ? builder.function().newSlot(variable.name(), Long.BYTES, Long.BYTES, scope)
            : builder
                .function()
                .newSlot(
                    variable.name(), type.size(), Math.max(alignment, variable.alignment()), scope);
    slot.setHoldsArray(type.sizeVariable() == null && holdsArray(type));
    slot.setDeclaration(variable);
    addresses.put(variable, slot);
    return slot;
  }

  /** Gives a block's variable a slot, unless it got one on entry because it is shared. */
  void declare(Variable variable) {
    if (function.frame() == null || !addresses.containsKey(variable)) {
      allocate(variable, builder.scope());
    }
  }

  /** Tells the nested functions where the shared variables are. */
  void fill(Frame frame) {
    Value table = home(frame.table());
    if (function.enclosing() != null) {
      builder.store(Mode.I64, table, 0, staticChain());
    }
    for (int i = 0; i < frame.shared().size(); i++) {
      builder.store(Mode.I64, table, (i + 1L) * Long.BYTES, home(frame.shared().get(i)));
    }
  }

  /** Makes a parameter live where the caller put it. */
  void bind(Variable variable, Value address) {
    addresses.put(variable, address);
  }

  /** What was allocated or bound for a variable; one that no block declares lives throughout. */
  Value home(Variable variable) {
    Value address = addresses.get(variable);
    if (address == null && function.enclosing() != null) {
      address = inOuterFrame(variable);
    }
    return address != null ? address : allocate(variable, builder.function().scope());
  }

  private @Nullable Value inOuterFrame(Variable variable) {
    int distance = 0;
    for (Function outer = function.enclosing(); outer != null; outer = outer.enclosing()) {
      Frame frame = requireNonNull(outer.frame());
      int index = frame.shared().indexOf(variable);
      if (index >= 0 || variable == frame.table()) {
        Value table = staticChain();
        for (int i = 0; i < distance; i++) {
          table = builder.load(Mode.I64, table, 0);
        }
        return index < 0 ? table : builder.load(Mode.I64, table, (index + 1L) * Long.BYTES);
      }
      distance++;
    }
    return null;
  }

  private Value staticChain() {
    return builder.load(Mode.I64, home(function.parameters().getFirst()), 0);
  }

  Lvalue temporary(Type type) {
    if (type.sizeVariable() != null) {
      int alignment = Math.max(Symbols.ARRAY_ALIGNMENT, type.alignment());
      return Lvalue.at(type.plain(), builder.emit(Opcode.ALLOCA, Mode.I64, alignment, size(type)));
    }
    Slot slot =
        builder.function().newSlot("", type.size(), type.plain().alignment(), builder.scope());
    return Lvalue.at(type.plain(), slot);
  }

  /** A value in memory: an aggregate where it already is, anything else in a temporary. */
  Lvalue spill(Type type, Value[] value) {
    if (Shape.isAggregate(type)) {
      return Lvalue.at(type, value[0]);
    }
    Lvalue temporary = temporary(type);
    store(temporary, value);
    return temporary;
  }

  Value address(Lvalue place) {
    return builder.offset(place.base(), place.offset());
  }

  Value size(Type type) {
    Variable size = type.sizeVariable();
    return size == null ? Constant.i64(type.size()) : builder.load(Mode.I64, home(size), 0);
  }

  Value[] load(Lvalue place) {
    Type type = place.type();
    if (Shape.isAggregate(type)) {
      return new Value[] {address(place)};
    } else if (type.size() == 0) {
      return NOTHING;
    }
    Shape shape = Shape.of(type);
    Range bits = place.bits();
    if (bits != null) {
      return loadBits(place, bits, shape);
    }
    int flags = place.flags() | (shape.signed() ? Instruction.SIGNED : 0);
    Value[] parts = new Value[shape.count()];
    for (int i = 0; i < parts.length; i++) {
      long offset = place.offset() + (long) i * shape.width().size();
      parts[i] = builder.load(shape.width(), place.base(), offset, place.tag(), flags);
    }
    return parts;
  }

  void store(Lvalue place, Value[] value) {
    Type type = place.type();
    Range bits = place.bits();
    if (Shape.isAggregate(type)) {
      if (type.size() > 0 || type.sizeVariable() != null) {
        builder.copyMemory(address(place), value[0], size(type)).addFlags(place.flags());
      }
    } else if (bits == null) {
      Mode width = Shape.of(type).width();
      for (int i = 0; i < value.length; i++) {
        builder.store(
            width,
            place.base(),
            place.offset() + (long) i * width.size(),
            value[i],
            place.tag(),
            place.flags());
      }
    } else if (bits.width() <= Long.SIZE) {
      bitFields.write(place, bits, value[0]);
    } else {
      bitFields.write(place, Range.exact(bits.bit(), Long.SIZE), value[0]);
      bitFields.write(
          place.part(type, Long.BYTES),
          Range.exact(bits.bit(), bits.width() - Long.SIZE),
          value[1]);
    }
  }

  /** What reading {@code place} would give, after {@code value} was stored there. */
  Value[] asStored(Lvalue place, Value[] value) {
    Range bits = place.bits();
    if (bits == null) {
      return value;
    }
    return value.length > 1
        ? load(place)
        : new Value[] {bitFields.extract(value[0], 0, bits.width(), place.type().isSigned())};
  }

  /** The {@code size} bytes at an offset in an object, as the low bytes of a value of any mode. */
  Value loadBytes(Lvalue object, int offset, int size, Mode mode) {
    if (size == mode.size() || (mode.isInteger() && Integer.bitCount(size) == 1)) {
      return builder.load(
          mode.isInteger() ? Mode.integer(size) : mode, object.base(), object.offset() + offset);
    }
    Range range = Range.exact(0, size * Byte.SIZE);
    return builder.bitCast(
        bitFields.read(object.part(object.type(), offset), range, Mode.integer(mode.size()), false),
        mode);
  }

  void storeBytes(Lvalue object, int offset, int size, Value value) {
    if (size == value.mode().size()) {
      builder.store(value.mode(), object.base(), object.offset() + offset, value);
    } else {
      Value bits = builder.bitCast(value, Mode.integer(value.mode().size()));
      bitFields.write(object.part(object.type(), offset), Range.exact(0, size * Byte.SIZE), bits);
    }
  }

  private Value[] loadBits(Lvalue place, Range bits, Shape shape) {
    boolean signed = place.type().isSigned();
    if (bits.width() > Long.SIZE) {
      Range upper = Range.exact(bits.bit(), bits.width() - Long.SIZE);
      return new Value[] {
        bitFields.read(place, Range.exact(bits.bit(), Long.SIZE), Mode.I64, false),
        bitFields.read(place.part(place.type(), Long.BYTES), upper, Mode.I64, signed)
      };
    }
    Value low = bitFields.read(place, bits, shape.mode(), signed);
    return shape.count() == 1 ? new Value[] {low} : WideIntegers.extend(builder, low, signed);
  }

  private static boolean holdsArray(Type type) {
    if (type.plain() instanceof RecordType record) {
      for (Field field : record.fields()) {
        if (holdsArray(field.type())) {
          return true;
        }
      }
    }
    return type.isArray();
  }
}
