package stagcc.ir.generic;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Spells types as C declares them, inside out. */
public final class TypePrinter {
  private TypePrinter() {}

  /** The declaration of {@code declarator}, which may be empty, with this type. */
  public static String declare(Type type, String declarator) {
    return spell(type, 0, declarator, true);
  }

  /** The type with each typedef name replaced by its meaning. */
  public static String expand(Type type) {
    return spell(type, 0, "", false);
  }

  private static String spell(Type type, int qualifiers, String inner, boolean keepNames) {
    return switch (type) {
      case Variant variant
          when variant.typedef() != null && (keepNames || isUntagged(variant.base())) ->
          named(qualifiers, variant.typedef().name(), inner);
      case Variant variant ->
          spell(variant.base(), qualifiers | variant.addedQualifiers(), inner, keepNames);
      case PointerType pointer when pointer.isOnlyNull() -> named(qualifiers, "nullptr_t", inner);
      case PointerType pointer ->
          spell(pointer.target(), 0, "*" + (words(qualifiers) + inner).stripTrailing(), keepNames);
      case ArrayType array -> {
        String length =
            array.length() != ArrayType.UNKNOWN
                ? Long.toString(array.length())
                : array.extent() != null ? "*" : "";
        yield spell(array.element(), qualifiers, grouped(inner) + "[" + length + "]", keepNames);
      }
      case FunctionType function ->
          spell(function.result(), 0, grouped(inner) + parameters(function, keepNames), keepNames);
      case VectorType vector ->
          named(qualifiers, "__vector(" + vector.lanes() + ") " + vector.lane(), inner);
      case ComplexType complex -> named(qualifiers, "_Complex " + complex.part(), inner);
      case RecordType record ->
          named(qualifiers, tagged(record.isUnion() ? "union" : "struct", record.tag()), inner);
      case EnumType enumeration -> named(qualifiers, tagged("enum", enumeration.tag()), inner);
      case IntegerType integer -> named(qualifiers, integer.name(), inner);
      case FloatType real -> named(qualifiers, real.name(), inner);
      case VoidType _ -> named(qualifiers, "void", inner);
      case ErrorType _ -> named(qualifiers, "<error>", inner);
    };
  }

  private static boolean isUntagged(Type type) {
    return (type instanceof RecordType record && record.tag() == null)
        || (type instanceof EnumType enumeration && enumeration.tag() == null);
  }

  private static String parameters(FunctionType function, boolean keepNames) {
    StringJoiner list = new StringJoiner(", ", "(", ")");
    for (Type parameter : function.parameters()) {
      list.add(spell(parameter, 0, "", keepNames));
    }
    if (function.isVariadic()) {
      list.add("...");
    }
    return list.setEmptyValue(function.hasPrototype() ? "(void)" : "()")
        + (function.hasMicrosoftConvention() ? " __attribute__((ms_abi))" : "");
  }

  private static String tagged(String keyword, @Nullable String tag) {
    return keyword + " " + (tag == null ? "<anonymous>" : tag);
  }

  private static String grouped(String inner) {
    return inner.startsWith("*") ? "(" + inner + ")" : inner;
  }

  private static String named(int qualifiers, String name, String inner) {
    return words(qualifiers) + name + (inner.isEmpty() || inner.startsWith("[") ? "" : " ") + inner;
  }

  /** The keywords for a set of qualifiers, each followed by a space. */
  public static String words(int qualifiers) {
    return ((qualifiers & Type.CONST) != 0 ? "const " : "")
        + ((qualifiers & Type.VOLATILE) != 0 ? "volatile " : "")
        + ((qualifiers & Type.RESTRICT) != 0 ? "restrict " : "")
        + ((qualifiers & Type.ATOMIC) != 0 ? "_Atomic " : "");
  }
}
