package stagcc.front.sema;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.ComplexType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.FloatType;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.target.FloatFormat;

/** {@code __builtin_clear_padding}, which zeroes the bits of an object that no member holds. */
final class Padding extends Topic {
  private static final int MOST_BYTES = 1 << 12;
  private static final int X87_BITS = 80;

  private final BitSet held = new BitSet();

  Padding(Analyzer sema) {
    super(sema);
  }

  Expr clear(BuiltinUse use) {
    int at = use.location;
    Expr object =
        use.matching(
            0,
            type ->
                type.isPointer()
                    && type.pointee().size() > 0
                    && type.pointee().size() <= MOST_BYTES
                    && !type.pointee().has(Type.CONST),
            "a pointer to a modifiable object of at most " + MOST_BYTES + " bytes");
    Type type = object.type().pointee();
    mark(type, 0);
    byte[] masks = Arrays.copyOf(held.toByteArray(), (int) type.size());
    return nodes.let(
        nodes.convert(object, types.unsignedChar.pointer()),
        bytes -> {
          List<Expr> stores = new ArrayList<>();
          for (int i = 0; i < masks.length; i++) {
            if (masks[i] != -1) {
              Expr octet =
                  nodes.dereference(
                      sema.operators.offset(bytes, nodes.integer(i, at), false, at), at);
              stores.add(
                  new Expr.Update(
                      octet.type(),
                      Operator.AND,
                      octet,
                      nodes.integer(masks[i], at),
                      types.signedInt,
                      false,
                      at));
            }
          }
          return nodes.after(stores, nodes.nothing(at));
        });
  }

  private void mark(Type type, int bit) {
    switch (type.plain()) {
      case RecordType record -> {
        for (Field field : record.fields()) {
          int start = bit + (int) field.offset() * Byte.SIZE + field.bit();
          if (!field.isBitField()) {
            mark(field.type(), start);
          } else if (field.name() != null) {
            held.set(start, start + field.width());
          }
        }
      }
      case ArrayType array -> markEach(array.element(), type.size(), bit);
      case ComplexType complex -> markEach(complex.part(), type.size(), bit);
      case FloatType real when real.format() == FloatFormat.X87 -> held.set(bit, bit + X87_BITS);
      default -> held.set(bit, bit + (int) type.size() * Byte.SIZE);
    }
  }

  private void markEach(Type element, long size, int bit) {
    for (int offset = 0; offset < size; offset += (int) element.size()) {
      mark(element, bit + offset * Byte.SIZE);
    }
  }
}
