package stagcc.front.sema;

import java.util.List;
import stagcc.front.sema.Attributes.Written;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variant;
import stagcc.ir.generic.VectorType;
import stagcc.target.FloatFormat;
import stagcc.target.Target;

/** Applies the attributes that make or change a type. */
final class TypeAttributes extends Topic {
  private static final int MOST_VECTOR_BYTES = 1 << 12;

  TypeAttributes(Analyzer sema) {
    super(sema);
  }

  /** Applies {@code mode} and {@code vector_size}, which make another type of a basic one. */
  Type modify(Type type, List<Written> attributes) {
    for (Written attribute : attributes) {
      if (attribute.kind() == AttributeKind.MODE) {
        type = withMode(type, attribute).qualified(type.qualifiers());
      } else if (attribute.kind() == AttributeKind.VECTOR_SIZE) {
        type = vectorOf(type, sema.attributes.number(attribute, 0), attribute);
      }
    }
    return type;
  }

  /** Applies {@code ms_abi} to a function, or to the one that a pointer points to. */
  Type withConvention(Type type, List<Written> attributes) {
    Written attribute = Attributes.find(attributes, AttributeKind.MS_ABI);
    if (attribute == null || type.isError()) {
      return type;
    }
    Type subject = type.isPointer() ? type.pointee() : type;
    if (sema.settings.target().cpu() != Target.Cpu.X86_64
        || !(subject.plain() instanceof FunctionType function)) {
      sema.attributes.ignore(attribute);
      return type;
    }
    Type changed = function.withMicrosoftConvention();
    return type.isPointer() ? changed.pointer().qualified(type.qualifiers()) : changed;
  }

  private Type withMode(Type type, Written attribute) {
    String mode = AttributeKind.bare(Attributes.word(attribute, 0));
    int letters = mode.startsWith("V") ? Math.max(0, mode.length() - 2) : 0;
    Type result =
        switch (mode.substring(letters)) {
          case "QI", "byte" -> types.integer(1, type.isSigned());
          case "HI" -> types.integer(2, type.isSigned());
          case "SI" -> types.integer(4, type.isSigned());
          case "DI", "word", "pointer", "unwind_word" ->
              type.isPointer() ? type : types.integer(8, type.isSigned());
          case "TI" -> types.integer(16, type.isSigned());
          case "HF", "HC" -> types.float16;
          case "SF", "SC" -> types.floatType;
          case "DF", "DC" -> types.doubleType;
          case "XF", "XC" -> types.longDouble;
          case "TF", "TC" ->
              types.longDouble.format() == FloatFormat.BINARY128
                  ? types.longDouble
                  : types.float128;
          default -> types.error;
        };
    result = mode.endsWith("C") && result.isFloat() ? types.complex(result) : result;
    if (result.isError()
        || result.isInteger() != type.isInteger()
        || !type.isScalar()
        || (letters > 0 && !mode.matches("V\\d{1,3}.."))) {
      return invalidType(DeclarationMessage.INVALID_MODE, attribute.location(), mode, type);
    }
    return letters == 0
        ? result
        : vectorOf(result, result.size() * Integer.parseInt(mode.substring(1, letters)), attribute);
  }

  private Type vectorOf(Type type, long size, Written attribute) {
    Type vector =
        switch (type.plain()) {
          case PointerType pointer -> vectorOf(pointer.target(), size, attribute).pointer();
          case ArrayType array when array.extent() == null ->
              array.withElement(vectorOf(array.element(), size, attribute));
          case FunctionType function ->
              function.with(vectorOf(function.result(), size, attribute), function.parameters());
          default -> {
            boolean whole =
                type.isFloat()
                    || (type.isInteger()
                        && type.asInteger().precision() == type.size() * Byte.SIZE);
            if (!whole
                || type.isHuge()
                || size < type.size()
                || size > MOST_VECTOR_BYTES
                || Long.bitCount(size) != 1) {
              yield invalidType(
                  DeclarationMessage.INVALID_VECTOR, attribute.location(), size, type);
            }
            Type made = new VectorType(type.plain(), (int) (size / type.size()));
            // There, an object is aligned for the widest registers even where they are not in use.
            yield size > made.alignment() && sema.settings.target() == Target.X86_64_LINUX
                ? Variant.aligned(made, (int) size)
                : made;
          }
        };
    return vector.qualified(type.qualifiers());
  }

  /** The attributes that a typedef or a type name gives its type. */
  Type applyToTypedef(Type type, List<Written> attributes) {
    if (attributes.isEmpty() || type.isError()) {
      return type;
    }
    int alignment = sema.attributes.requestedAlignment(attributes);
    Written transparent = Attributes.find(attributes, AttributeKind.TRANSPARENT_UNION);
    if (transparent != null && type.plain() instanceof RecordType record) {
      applyToRecord(record, List.of(transparent));
    }
    Type aliasing =
        Attributes.has(attributes, AttributeKind.MAY_ALIAS) ? Variant.aliasing(type) : type;
    return alignment == 0 ? aliasing : Variant.aligned(aliasing, alignment);
  }

  void applyToRecord(RecordType record, List<Written> attributes) {
    if (Attributes.has(attributes, AttributeKind.MAY_ALIAS)) {
      record.attributes().add(Attribute.MAY_ALIAS);
    }
    Written attribute = Attributes.find(attributes, AttributeKind.TRANSPARENT_UNION);
    if (attribute != null) {
      if (record.isUnion()
          && !record.fields().isEmpty()
          && record.fields().getFirst().type().size() == record.size()) {
        record.attributes().add(Attribute.TRANSPARENT_UNION);
      } else {
        sema.attributes.ignore(attribute);
      }
    }
  }
}
