package stagcc.middle.gimplify;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import stagcc.ir.generic.ComplexType;
import stagcc.ir.generic.EnumType;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.FloatType;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.gimple.AliasTag;

/** Tells type-based alias analysis what each access is (C23 6.5.1, the rule on effective types). */
final class AliasTags {
  private static final int POINTER = 1;
  private static final int FIRST_INTEGER = 2;
  private static final int FIRST_FLOAT = 32;

  private final boolean strict;
  private final Map<Type, AliasTag> byType = new IdentityHashMap<>();
  private final Map<Field, AliasTag> byField = new IdentityHashMap<>();

  AliasTags(boolean strict) {
    this.strict = strict;
  }

  AliasTag of(Type type) {
    if (!strict || type.mayAlias()) {
      return AliasTag.ANY;
    }
    return byType.computeIfAbsent(type.plain(), plain -> new AliasTag(scalar(plain), 0, 0));
  }

  /** Arrays of characters are used as raw storage, and bit-fields share their bytes. */
  AliasTag of(RecordType record, Field field) {
    if (!strict) {
      return AliasTag.ANY;
    }
    return byField.computeIfAbsent(
        field,
        _ -> {
          Type element = field.type().innermost();
          int scalar = scalar(element.plain());
          boolean character = element.isInteger() && element.size() == 1;
          if (field.isBitField()) {
            return new AliasTag(0, owner(record), -1);
          } else if (character && field.type().isArray()) {
            return record.fields().getLast().offset() > field.offset()
                ? new AliasTag(AliasTag.BYTES, owner(record), (int) field.offset())
                : AliasTag.ANY;
          } else if (!character && (scalar == 0 || element.mayAlias())) {
            return AliasTag.ANY;
          }
          return new AliasTag(scalar, owner(record), (int) field.offset());
        });
  }

  private static int scalar(Type type) {
    return switch (type) {
      case PointerType _ -> POINTER;
      case IntegerType _, EnumType _ -> type.size() == 1 ? 0 : FIRST_INTEGER + (int) type.size();
      case FloatType floating -> FIRST_FLOAT + floating.format().ordinal();
      case ComplexType complex -> scalar(complex.part());
      default -> 0;
    };
  }

  /** Compatible types in other units have the same tag and members, so they get the same number. */
  private static int owner(RecordType record) {
    int hash = Objects.hashCode(record.tag());
    for (Field field : record.fields()) {
      hash = hash * 31 + Objects.hashCode(field.name());
    }
    return hash | 1;
  }
}
