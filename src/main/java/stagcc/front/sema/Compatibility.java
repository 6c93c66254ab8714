package stagcc.front.sema;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.EnumType;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Types;
import stagcc.ir.generic.VectorType;
import stagcc.settings.Standard;

/** Compatible and composite types (C23 6.2.7). */
final class Compatibility {
  private final Types types;
  private final Standard standard;

  /** The pairs of records whose members are being compared, so that a cycle ends. */
  private final Set<List<Type>> assumed = new HashSet<>();

  Compatibility(Types types, Standard standard) {
    this.types = types;
    this.standard = standard;
  }

  boolean compatible(Type a, Type b) {
    return (a.qualifiers() == b.qualifiers() || a.isError() || b.isError())
        && compatibleUnqualified(a, b);
  }

  /** Compatible, and neither says more than the other. */
  boolean same(Type a, Type b) {
    return compatible(a, b)
        && composite(a, b) == a
        && composite(b, a) == b
        && (a.plain() instanceof EnumType) == (b.plain() instanceof EnumType);
  }

  /**
   * Ignores the outermost qualifiers but {@code _Atomic}, and with them those of an array's
   * elements.
   */
  boolean compatibleIgnoringQualifiers(Type a, Type b) {
    if (a.plain() instanceof ArrayType x && b.plain() instanceof ArrayType y) {
      return lengthsAgree(x, y) && compatibleIgnoringQualifiers(x.element(), y.element());
    }
    return a.has(Type.ATOMIC) == b.has(Type.ATOMIC) && compatibleUnqualified(a, b);
  }

  boolean compatibleUnqualified(Type first, Type second) {
    Type a = first.plain();
    Type b = second.plain();
    if (a == b || a.isError() || b.isError()) {
      return true;
    }
    return switch (a) {
      case PointerType x ->
          b instanceof PointerType y
              && x.isOnlyNull() == y.isOnlyNull()
              && compatible(x.target(), y.target());
      case ArrayType x ->
          b instanceof ArrayType y && lengthsAgree(x, y) && compatible(x.element(), y.element());
      case FunctionType x -> b instanceof FunctionType y && functions(x, y);
      case VectorType x ->
          b instanceof VectorType y
              && x.lanes() == y.lanes()
              && compatibleUnqualified(x.lane(), y.lane());
      case RecordType x ->
          b instanceof RecordType y
              && standard.atLeast(Standard.C23)
              && x.tag() != null
              && x.tag().equals(y.tag())
              && sameMembers(x, y);
      case EnumType x -> x.underlying() == b;
      default -> b instanceof EnumType y && y.underlying() == a;
    };
  }

  /** C23 lets two definitions of a tag be the same type, if they are alike. */
  boolean sameMembers(RecordType a, RecordType b) {
    if (a.isUnion() != b.isUnion()
        || !a.isComplete()
        || !b.isComplete()
        || a.size() != b.size()
        || a.fields().size() != b.fields().size()) {
      return false;
    }
    if (!assumed.add(List.of(a, b))) {
      return true;
    }
    boolean same = true;
    for (int i = 0; same && i < a.fields().size(); i++) {
      Field x = a.fields().get(i);
      Field y = b.fields().get(i);
      same =
          Objects.equals(x.name(), y.name())
              && x.width() == y.width()
              && x.offset() == y.offset()
              && (x.name() == null
                      && x.type().plain() instanceof RecordType p
                      && y.type().plain() instanceof RecordType q
                  ? sameMembers(p, q)
                  : compatible(x.type(), y.type()));
    }
    assumed.remove(List.of(a, b));
    return same;
  }

  private static boolean lengthsAgree(ArrayType a, ArrayType b) {
    return a.length() == b.length()
        || a.length() == ArrayType.UNKNOWN
        || b.length() == ArrayType.UNKNOWN;
  }

  private boolean functions(FunctionType a, FunctionType b) {
    if (!compatibleUnqualified(a.result(), b.result())
        || a.hasMicrosoftConvention() != b.hasMicrosoftConvention()) {
      return false;
    }
    if (!a.hasPrototype() || !b.hasPrototype()) {
      FunctionType prototype = a.hasPrototype() ? a : b;
      return !prototype.isVariadic()
          && prototype.parameters().stream().noneMatch(this::changesWhenPassed);
    }
    if (a.isVariadic() != b.isVariadic() || a.parameters().size() != b.parameters().size()) {
      return false;
    }
    for (int i = 0; i < a.parameters().size(); i++) {
      Type x = a.parameters().get(i);
      Type y = b.parameters().get(i);
      if (!compatibleIgnoringQualifiers(x, y)
          && !isTransparentMember(x, y)
          && !isTransparentMember(y, x)) {
        return false;
      }
    }
    return true;
  }

  private boolean isTransparentMember(Type union, Type member) {
    return union.plain() instanceof RecordType record
        && record.attributes().contains(Attribute.TRANSPARENT_UNION)
        && record.fields().stream().anyMatch(field -> compatibleUnqualified(field.type(), member));
  }

  /** Whether the default argument promotions change a type. */
  private boolean changesWhenPassed(Type type) {
    return type.plain() == types.floatType || Conversions.isNarrow(type);
  }

  /** Of two compatible types, one that says all that either does; {@code a} itself if it can. */
  Type composite(Type a, Type b) {
    Type merged = a.plain();
    if (merged == b.plain()) {
      return a;
    }
    if (merged instanceof PointerType x && b.plain() instanceof PointerType y) {
      Type target = composite(x.target(), y.target());
      merged = target == x.target() ? x : target.pointer();
    } else if (merged instanceof ArrayType x && b.plain() instanceof ArrayType y) {
      ArrayType sized =
          x.length() != ArrayType.UNKNOWN
                  || !y.isComplete()
                  || (y.length() == ArrayType.UNKNOWN && x.isComplete())
              ? x
              : y;
      Type element =
          sized.extent() == null
              ? composite(sized.element(), (sized == x ? y : x).element())
              : sized.element();
      merged = element == sized.element() ? sized : sized.withElement(element);
    } else if (merged instanceof FunctionType x && b.plain() instanceof FunctionType y) {
      FunctionType known = x.hasPrototype() || !y.hasPrototype() ? x : y;
      List<Type> parameters = new ArrayList<>(known.parameters());
      for (int i = 0; known == x && i < y.parameters().size(); i++) {
        parameters.set(i, composite(parameters.get(i), y.parameters().get(i)));
      }
      Type result = composite(x.result(), y.result());
      merged =
          known == x && result == x.result() && parameters.equals(x.parameters())
              ? x
              : known.with(result, parameters);
    }
    return merged == a.plain() ? a : merged.qualified(a.qualifiers());
  }

  /** Whether a type is, or is derived from, an array of variable length. */
  static boolean isVariablyModified(Type type) {
    return switch (type.plain()) {
      case PointerType pointer -> isVariablyModified(pointer.target());
      case ArrayType array -> array.extent() != null || isVariablyModified(array.element());
      case FunctionType function -> isVariablyModified(function.result());
      default -> type.sizeVariable() != null;
    };
  }
}
