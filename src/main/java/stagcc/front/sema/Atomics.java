package stagcc.front.sema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Type;

/**
 * Atomic operations on objects of any type. One of 1, 2, 4 or 8 bytes travels as an unsigned
 * integer through a {@link Builtin}; any other goes by address to the runtime library, which takes
 * a lock.
 */
final class Atomics extends Topic {
  static final int SEQUENTIALLY_CONSISTENT = 5;

  Atomics(Analyzer sema) {
    super(sema);
  }

  static boolean isLockFree(long size) {
    return size <= Long.BYTES && Long.bitCount(size) == 1;
  }

  Expr read(Expr lvalue) {
    return load(nodes.addressOf(lvalue), SEQUENTIALLY_CONSISTENT);
  }

  Expr write(Expr lvalue, Expr value) {
    return nodes.let(
        value,
        stored ->
            nodes.sequence(
                store(nodes.addressOf(lvalue), stored, SEQUENTIALLY_CONSISTENT), stored));
  }

  /** A compound assignment to an atomic object. */
  Expr update(Operator operator, Expr lvalue, Expr operand, boolean postfix, int location) {
    Type type = lvalue.type().unqualified();
    if (sema.operators
        .binary(operator, nodes.temporary(type, location), operand, location)
        .type()
        .isError()) {
      return nodes.invalid(location);
    }
    boolean additive = operator == Operator.ADD || operator == Operator.SUBTRACT;
    return report.skipping(
        true,
        () ->
            nodes.let(
                nodes.addressOf(lvalue),
                operand,
                (pointer, value) -> {
                  if (additive && isWholeInteger(type) && value.type().isInteger()) {
                    return add(
                        pointer,
                        value,
                        operator == Operator.SUBTRACT,
                        postfix,
                        SEQUENTIALLY_CONSISTENT);
                  }
                  return modify(
                      pointer,
                      old ->
                          sema.assignments.convert(
                              sema.operators.binary(operator, old, value, location),
                              type,
                              Assignments.Purpose.ASSIGNMENT),
                      postfix,
                      SEQUENTIALLY_CONSISTENT);
                }));
  }

  private static boolean isWholeInteger(Type type) {
    return type.isInteger()
        && type.asInteger().precision() == type.size() * Byte.SIZE
        && isLockFree(type.size());
  }

  Expr load(Expr pointer, int order) {
    Type type = typeAt(pointer);
    if (isLockFree(type.size())) {
      return fromBits(builtin(Builtin.ATOMIC_LOAD, bitsOf(type), order, pointer), type);
    }
    Expr result = nodes.temporary(type, pointer.location());
    return nodes.sequence(library("__atomic_load", types.voidType, order, pointer, result), result);
  }

  Expr store(Expr pointer, Expr value, int order) {
    if (isLockFree(value.type().size())) {
      return builtin(Builtin.ATOMIC_STORE, types.voidType, order, pointer, toBits(value));
    }
    return inMemory(
        value, source -> library("__atomic_store", types.voidType, order, pointer, source));
  }

  Expr exchange(Expr pointer, Expr value, int order) {
    Type type = typeAt(pointer);
    if (isLockFree(type.size())) {
      return fromBits(
          builtin(Builtin.ATOMIC_EXCHANGE, bitsOf(type), order, pointer, toBits(value)), type);
    }
    Expr result = nodes.temporary(type, pointer.location());
    return nodes.sequence(
        inMemory(
            value,
            source -> library("__atomic_exchange", types.voidType, order, pointer, source, result)),
        result);
  }

  /**
   * Whether the exchange happened; if not, {@code expected}, an lvalue without effects, gets what
   * was there.
   */
  Expr compareExchange(Expr pointer, Expr expected, Expr desired, int order) {
    Type type = typeAt(pointer);
    int at = pointer.location();
    if (!isLockFree(type.size())) {
      return inMemory(
          desired,
          source ->
              library("__atomic_compare_exchange", types.bool, order, pointer, expected, source));
    }
    return nodes.let(
        toBits(desired),
        toBits(expected),
        (wanted, before) ->
            nodes.let(
                builtin(
                    Builtin.ATOMIC_COMPARE_EXCHANGE, bitsOf(type), order, pointer, before, wanted),
                found -> {
                  Expr same =
                      nodes.binary(
                          Operator.EQUAL,
                          sema.conversions.promote(found),
                          sema.conversions.promote(before));
                  return nodes.conditional(
                      same,
                      nodes.constant(types.bool, 1, at),
                      nodes.sequence(
                          nodes.assign(expected, fromBits(found, type)),
                          nodes.constant(types.bool, 0, at)),
                      at);
                }));
  }

  /** Adds to an integer, or adds bytes to a pointer, wrapping around. */
  Expr add(Expr pointer, Expr amount, boolean subtract, boolean givesOld, int order) {
    Type type = typeAt(pointer);
    Type bits = bitsOf(type);
    Type wide = type.size() < Integer.BYTES ? types.unsignedInt : bits;
    Expr step = nodes.convert(amount, wide);
    return nodes.let(
        subtract ? nodes.unary(Expr.Unary.Kind.NEGATE, step, amount.location()) : step,
        delta -> {
          Expr old =
              builtin(Builtin.ATOMIC_FETCH_ADD, bits, order, pointer, nodes.convert(delta, bits));
          return nodes.convert(
              givesOld ? old : nodes.binary(Operator.ADD, nodes.convert(old, wide), delta), type);
        });
  }

  /** Replaces a value by a function of it, trying again until no other thread has come between. */
  Expr modify(Expr pointer, UnaryOperator<Expr> function, boolean givesOld, int order) {
    Type type = typeAt(pointer);
    int at = pointer.location();
    Expr old = nodes.temporary(type, at);
    Expr updated = nodes.temporary(type, at);
    Expr failed =
        nodes.unary(Expr.Unary.Kind.NOT, compareExchange(pointer, old, updated, order), at);
    Stmt body = new Stmt.Evaluate(nodes.assign(updated, function.apply(old)), at);
    return nodes.sequence(
        nodes.assign(old, load(pointer, 0)),
        sema.jumps.repeat(body, failed, givesOld ? old : updated));
  }

  static Type typeAt(Expr pointer) {
    return pointer.type().pointee().unqualified();
  }

  private Type bitsOf(Type type) {
    return types.integer(type.size(), false);
  }

  private Expr toBits(Expr value) {
    Type type = value.type();
    return type.isRecord() || type.isComplex()
        ? inMemory(value, copy -> nodes.objectAt(nodes.addressOf(copy), bitsOf(type)))
        : nodes.reinterpret(value, bitsOf(type));
  }

  private Expr fromBits(Expr bits, Type type) {
    return type.isRecord() || type.isComplex()
        ? inMemory(bits, copy -> nodes.objectAt(nodes.addressOf(copy), type))
        : nodes.reinterpret(bits, type);
  }

  private Expr inMemory(Expr value, UnaryOperator<Expr> body) {
    Expr copy = nodes.temporary(value.type(), value.location());
    return nodes.sequence(nodes.assign(copy, value), body.apply(copy));
  }

  private Expr builtin(Builtin builtin, Type type, int order, Expr... operands) {
    int at = operands[0].location();
    return new Expr.BuiltinCall(
        type, builtin, Declared.joined(List.of(operands), List.of(nodes.integer(order, at))), at);
  }

  /** Calls {@code name(size, pointer, &object..., order)}; a comparison takes the order twice. */
  private Expr library(String name, Type result, int order, Expr pointer, Expr... objects) {
    int at = pointer.location();
    List<Expr> arguments =
        new ArrayList<>(
            List.of(
                nodes.size(typeAt(pointer).size(), at), nodes.convert(pointer, types.voidPointer)));
    for (Expr object : objects) {
      arguments.add(nodes.addressOf(object, types.voidPointer, at));
    }
    arguments.addAll(Collections.nCopies(result.isVoid() ? 1 : 2, nodes.integer(order, at)));
    return sema.library.call(name, result, at, arguments.toArray(Expr[]::new));
  }
}
