package stagcc.front.sema;

import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Label;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Variable;

/**
 * An address constant (C23 6.6): {@code base - minus + addend}, where a base is a symbol or a
 * label.
 */
record Address(Object base, @Nullable Label minus, long addend) {
  /** What a folded expression is as an address that the linker can work out, if it is one. */
  static @Nullable Address of(Expr expr) {
    return switch (expr) {
      case Expr.LabelAddress label -> new Address(label.label(), null, 0);
      case Expr.AddressOf address ->
          plus(
              switch (Trees.whole(address.operand())) {
                case Expr.Reference reference when hasFixedAddress(reference.symbol()) ->
                    new Address(reference.symbol(), null, 0);
                case Expr.Dereference dereference -> of(dereference.pointer());
                default -> null;
              },
              Nodes.offsetInWhole(address.operand()));
      case Expr.Convert convert when expr.type().isPointer() || expr.type().isInteger() -> {
        Address address = of(convert.operand());
        boolean narrowable = address != null && address.minus != null && !expr.type().isBool();
        yield expr.type().size() == PointerType.SIZE
                || (narrowable && expr.type().size() < PointerType.SIZE)
            ? address
            : null;
      }
      case Expr.Binary binary -> of(binary);
      default -> null;
    };
  }

  private static @Nullable Address of(Expr.Binary binary) {
    boolean adds = binary.operator() == Operator.ADD || binary.operator() == Operator.POINTER_ADD;
    if (!adds
        && binary.operator() != Operator.SUBTRACT
        && binary.operator() != Operator.POINTER_DIFFERENCE) {
      return null;
    }
    if (binary.right() instanceof Expr.IntegerConstant right) {
      return plus(of(binary.left()), adds ? right.value() : -right.value());
    }
    Address right = of(binary.right());
    if (adds) {
      return binary.left() instanceof Expr.IntegerConstant left ? plus(right, left.value()) : null;
    }
    Address left = of(binary.left());
    return left != null
            && right != null
            && right.base instanceof Label from
            && right.minus == null
            && left.base instanceof Label
            && left.minus == null
        ? new Address(left.base, from, left.addend - right.addend)
        : null;
  }

  private static @Nullable Address plus(@Nullable Address address, @Nullable Long more) {
    return address == null || more == null
        ? null
        : new Address(address.base, address.minus, address.addend + more);
  }

  private static boolean hasFixedAddress(Symbol symbol) {
    return !(symbol instanceof Variable variable)
        || (variable.isStatic() && !variable.has(Attribute.THREAD_LOCAL));
  }
}
