package stagcc.back.debug;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.ComplexType;
import stagcc.ir.generic.EnumType;
import stagcc.ir.generic.Enumerator;
import stagcc.ir.generic.ErrorType;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.FloatType;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Typedef;
import stagcc.ir.generic.Variable;
import stagcc.ir.generic.Variant;
import stagcc.ir.generic.VectorType;
import stagcc.ir.generic.VoidType;
import stagcc.ir.rtl.FrameSlot;

/** Describes each type once, when it is first needed, as a child of the unit. */
final class TypeEntries {
  /** The qualifiers, and the tag of each. */
  private static final int[][] QUALIFIERS = {
    {Type.ATOMIC, Dwarf.TAG_ATOMIC_TYPE}, {Type.RESTRICT, Dwarf.TAG_RESTRICT_TYPE},
    {Type.CONST, Dwarf.TAG_CONST_TYPE}, {Type.VOLATILE, Dwarf.TAG_VOLATILE_TYPE}
  };

  private final Die unit;
  private final SourceFiles files;
  private final Map<Type, Die> entries = new IdentityHashMap<>();

  /** By tag, and then by the entry of what is pointed to or qualified; the unit stands for void. */
  private final Map<Integer, Map<Die, Die>> derived = new HashMap<>();

  /** The slots that hold the lengths of variable-length arrays. */
  private final Map<Variable, FrameSlot> lengths = new IdentityHashMap<>();

  TypeEntries(Die unit, SourceFiles files) {
    this.unit = unit;
    this.files = files;
  }

  void noteLength(Variable length, FrameSlot slot) {
    lengths.put(length, slot);
  }

  /** Gives an entry its type. */
  Die typed(Die die, Type type) {
    return die.reference(Dwarf.AT_TYPE, of(type));
  }

  /** Null for {@code void}. */
  @Nullable Die of(Type type) {
    Die known = entries.get(type);
    if (known != null) {
      return known;
    }
    return switch (type) {
      case VoidType _, ErrorType _ -> null;
      case Variant variant -> variant(variant);
      case PointerType pointer -> derive(Dwarf.TAG_POINTER_TYPE, of(pointer.target()));
      case IntegerType integer -> base(type, integer.name(), encoding(integer));
      case FloatType real -> base(type, real.name(), Dwarf.ATE_FLOAT);
      case ComplexType complex ->
          base(
              type,
              "complex " + complex.part(),
              complex.part().isFloat() ? Dwarf.ATE_COMPLEX_FLOAT : Dwarf.ATE_LO_USER);
      case EnumType enumeration -> enumeration(enumeration);
      case RecordType record -> record(record);
      case ArrayType array -> array(array);
      case VectorType vector -> {
        Die die =
            typed(add(type, Dwarf.TAG_ARRAY_TYPE), vector.lane()).flag(Dwarf.AT_GNU_VECTOR, true);
        die.child(Dwarf.TAG_SUBRANGE_TYPE).number(Dwarf.AT_COUNT, vector.lanes());
        yield die;
      }
      case FunctionType function -> function(function);
    };
  }

  private Die add(Type type, int tag) {
    Die die = unit.child(tag);
    entries.put(type, die);
    return die;
  }

  private Die base(Type type, String name, int encoding) {
    return add(type, Dwarf.TAG_BASE_TYPE)
        .name(name)
        .number(Dwarf.AT_BYTE_SIZE, type.size())
        .number(Dwarf.AT_ENCODING, encoding);
  }

  private static int encoding(IntegerType type) {
    if (type.rank() == IntegerType.Rank.CHAR) {
      return type.signed() ? Dwarf.ATE_SIGNED_CHAR : Dwarf.ATE_UNSIGNED_CHAR;
    }
    return type.isBool()
        ? Dwarf.ATE_BOOLEAN
        : type.signed() ? Dwarf.ATE_SIGNED : Dwarf.ATE_UNSIGNED;
  }

  private @Nullable Die variant(Variant variant) {
    Typedef typedef = variant.typedef();
    if (typedef != null) {
      return typed(
          files.locate(add(variant, Dwarf.TAG_TYPEDEF).name(typedef.name()), typedef.location()),
          variant.base());
    }
    Die die = of(variant.base());
    for (int[] qualifier : QUALIFIERS) {
      die = (variant.addedQualifiers() & qualifier[0]) != 0 ? derive(qualifier[1], die) : die;
    }
    return die;
  }

  private Die derive(int tag, @Nullable Die from) {
    return derived
        .computeIfAbsent(tag, _ -> new IdentityHashMap<>())
        .computeIfAbsent(
            from == null ? unit : from,
            _ -> {
              Die die = unit.child(tag).reference(Dwarf.AT_TYPE, from);
              return tag == Dwarf.TAG_POINTER_TYPE
                  ? die.number(Dwarf.AT_BYTE_SIZE, PointerType.SIZE)
                  : die;
            });
  }

  private Die enumeration(EnumType type) {
    Die die = add(type, Dwarf.TAG_ENUMERATION_TYPE).name(type.tag());
    if (!type.isComplete()) {
      return die.flag(Dwarf.AT_DECLARATION, true);
    }
    files.locate(
        typed(die, type.underlying()).number(Dwarf.AT_BYTE_SIZE, type.size()), type.location());
    for (Enumerator enumerator : type.enumerators()) {
      Die child = die.child(Dwarf.TAG_ENUMERATOR).name(enumerator.name());
      long value = enumerator.value().longValue();
      if (enumerator.value().signum() < 0) {
        child.signed(Dwarf.AT_CONST_VALUE, value);
      } else {
        child.number(Dwarf.AT_CONST_VALUE, value);
      }
    }
    return die;
  }

  private Die record(RecordType type) {
    Die die =
        add(type, type.isUnion() ? Dwarf.TAG_UNION_TYPE : Dwarf.TAG_STRUCTURE_TYPE)
            .name(type.tag());
    if (!type.isComplete()) {
      return die.flag(Dwarf.AT_DECLARATION, true);
    }
    files.locate(die.number(Dwarf.AT_BYTE_SIZE, type.size()), type.location());
    for (Field field : type.fields()) {
      if (field.name() == null && field.isBitField()) {
        continue;
      }
      Die member =
          files.locate(
              typed(die.child(Dwarf.TAG_MEMBER).name(field.name()), field.type()),
              field.location());
      if (field.isBitField()) {
        member
            .number(Dwarf.AT_BIT_SIZE, field.width())
            .number(Dwarf.AT_DATA_BIT_OFFSET, field.offset() * Byte.SIZE + field.bit());
      } else {
        member.number(Dwarf.AT_DATA_MEMBER_LOCATION, field.offset());
      }
    }
    return die;
  }

  private Die array(ArrayType type) {
    Die die = typed(add(type, Dwarf.TAG_ARRAY_TYPE), type.element());
    Die range = die.child(Dwarf.TAG_SUBRANGE_TYPE);
    ArrayType.Extent extent = type.extent();
    FrameSlot length = extent == null ? null : lengths.get(extent.length());
    if (type.length() != ArrayType.UNKNOWN) {
      range.number(Dwarf.AT_COUNT, type.length());
    } else if (length != null) {
      range.expression(
          Dwarf.AT_COUNT,
          new Stream().put(Dwarf.OP_FBREG).signed(length.offset).put(Dwarf.OP_DEREF));
    }
    return die;
  }

  private Die function(FunctionType type) {
    Die die =
        typed(add(type, Dwarf.TAG_SUBROUTINE_TYPE), type.result())
            .flag(Dwarf.AT_PROTOTYPED, type.hasPrototype());
    for (Type parameter : type.parameters()) {
      typed(die.child(Dwarf.TAG_FORMAL_PARAMETER), parameter);
    }
    if (type.isVariadic() || !type.hasPrototype()) {
      die.child(Dwarf.TAG_UNSPECIFIED_PARAMETERS);
    }
    return die;
  }
}
