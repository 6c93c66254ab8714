package stagcc.front.sema;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Type;

/** The {@code __atomic} builtins, and the older {@code __sync} ones. */
final class AtomicBuiltins extends Topic {
  private static final int ACQUIRE = 2;
  private static final int RELEASE = 3;
  private static final int STRONGEST = Atomics.SEQUENTIALLY_CONSISTENT;
  private static final List<String> OPERATIONS = List.of("add", "sub", "and", "or", "xor", "nand");

  private static final Set<String> OTHERS =
      Set.of(
          "__atomic_load_n",
          "__atomic_load",
          "__atomic_store_n",
          "__atomic_store",
          "__atomic_exchange_n",
          "__atomic_exchange",
          "__atomic_compare_exchange_n",
          "__atomic_compare_exchange",
          "__atomic_test_and_set",
          "__atomic_clear",
          "__atomic_thread_fence",
          "__atomic_signal_fence",
          "__atomic_always_lock_free",
          "__atomic_is_lock_free",
          "__sync_bool_compare_and_swap",
          "__sync_val_compare_and_swap",
          "__sync_lock_test_and_set",
          "__sync_lock_release",
          "__sync_synchronize");

  /** The orders of the call under way that have to be evaluated, by their positions. */
  private final Map<Integer, Expr> orderEffects = new TreeMap<>();

  AtomicBuiltins(Analyzer sema) {
    super(sema);
  }

  static boolean exists(String name) {
    return (name.startsWith("__atomic_") || name.startsWith("__sync_"))
        && (OTHERS.contains(unsized(name)) || operation(unsized(name)) != null);
  }

  /** The name without a size in bytes at its end, such as {@code __atomic_load_4} has. */
  static String unsized(String name) {
    int mark = name.lastIndexOf('_');
    if (!List.of("1", "2", "4", "8", "16").contains(name.substring(mark + 1))) {
      return name;
    }
    String stem = name.substring(0, mark);
    return OTHERS.contains(stem + "_n") ? stem + "_n" : stem;
  }

  private static @Nullable String operation(String name) {
    for (String operation : OPERATIONS) {
      if (List.of(
              "__atomic_fetch_" + operation,
              "__atomic_" + operation + "_fetch",
              "__sync_fetch_and_" + operation,
              "__sync_" + operation + "_and_fetch")
          .contains(name)) {
        return operation;
      }
    }
    return null;
  }

  Expr call(BuiltinUse use) {
    orderEffects.clear();
    Expr result = operate(use);
    return nodes.after(List.copyOf(orderEffects.values()), result);
  }

  private Expr operate(BuiltinUse use) {
    Atomics atomics = sema.atomics;
    int at = use.location;
    return switch (use.name) {
      case "__atomic_load_n" -> atomics.load(scalar(use.takes(2)), order(use, 1));
      case "__atomic_load" ->
          discard(nodes.assign(other(use.takes(3), 1), atomics.load(object(use), order(use, 2))));
      case "__atomic_store_n" ->
          atomics.store(scalar(use.takes(3)), operand(use, 1), order(use, 2));
      case "__atomic_store" -> atomics.store(object(use.takes(3)), other(use, 1), order(use, 2));
      case "__atomic_exchange_n" ->
          atomics.exchange(scalar(use.takes(3)), operand(use, 1), order(use, 2));
      case "__atomic_exchange" ->
          discard(
              nodes.assign(
                  other(use.takes(4), 2),
                  atomics.exchange(object(use), other(use, 1), order(use, 3))));
      case "__atomic_compare_exchange_n", "__atomic_compare_exchange" -> {
        Expr desired = use.takes(6).name.endsWith("_n") ? operand(use, 2) : other(use, 2);
        int success = order(use, 4);
        int failure = order(use, 5);
        int order = failure == 0 || failure == success ? success : STRONGEST;
        yield nodes.let(
            object(use),
            nodes.addressOf(other(use, 1)),
            (pointer, expected) ->
                atomics.compareExchange(pointer, nodes.dereference(expected, at), desired, order));
      }
      case "__atomic_test_and_set" ->
          nodes.convert(
              atomics.exchange(
                  flag(use.takes(2)), nodes.constant(types.unsignedChar, 1, at), order(use, 1)),
              types.bool);
      case "__atomic_clear" ->
          atomics.store(
              flag(use.takes(2)), nodes.constant(types.unsignedChar, 0, at), order(use, 1));
      case "__atomic_thread_fence" ->
          nodes.builtin(
              types.voidType,
              Builtin.ATOMIC_THREAD_FENCE,
              at,
              nodes.integer(order(use.takes(1), 0), at));
      case "__atomic_signal_fence" -> {
        order(use.takes(1), 0);
        yield nodes.builtin(types.voidType, Builtin.ATOMIC_SIGNAL_FENCE, at);
      }
      case "__atomic_always_lock_free", "__atomic_is_lock_free" ->
          nodes.convert(
              nodes.let(
                  use.takes(2).as(0, types.unsignedLong),
                  size ->
                      nodes.binary(
                          Operator.AND_THEN,
                          nodes.binary(
                              Operator.LESS, nodes.binary(Operator.SUBTRACT, size, 1), Long.BYTES),
                          nodes.binary(
                              Operator.EQUAL,
                              nodes.binary(
                                  Operator.AND, size, nodes.binary(Operator.SUBTRACT, size, 1)),
                              0))),
              types.bool);
      case "__sync_synchronize" ->
          nodes.builtin(
              types.voidType, Builtin.ATOMIC_THREAD_FENCE, at, nodes.integer(STRONGEST, at));
      case "__sync_lock_test_and_set" ->
          atomics.exchange(scalar(use.takes(2, Integer.MAX_VALUE)), operand(use, 1), ACQUIRE);
      case "__sync_lock_release" ->
          atomics.store(
              scalar(use.takes(1, Integer.MAX_VALUE)),
              nodes.constant(Atomics.typeAt(scalar(use)), 0, at),
              RELEASE);
      case "__sync_bool_compare_and_swap", "__sync_val_compare_and_swap" -> {
        Expr pointer = scalar(use.takes(3, Integer.MAX_VALUE));
        Expr seen = nodes.temporary(Atomics.typeAt(pointer), at);
        Expr swapped =
            nodes.sequence(
                nodes.assign(seen, operand(use, 1)),
                atomics.compareExchange(pointer, seen, operand(use, 2), STRONGEST));
        yield use.name.contains("bool") ? swapped : nodes.sequence(swapped, seen);
      }
      default -> readModifyWrite(use, requireNonNull(operation(use.name)));
    };
  }

  private Expr readModifyWrite(BuiltinUse use, String operation) {
    boolean legacy = use.name.startsWith("__sync");
    Expr pointer = scalar(legacy ? use.takes(2, Integer.MAX_VALUE) : use.takes(3));
    Type type = Atomics.typeAt(pointer);
    if (type.isBool()) {
      throw use.refuse(0, "a pointer to an integer or a pointer, other than '_Bool'");
    }
    int order = legacy ? STRONGEST : order(use, 2);
    boolean givesOld = !use.name.endsWith("fetch");
    Type bits = types.integer(Math.max(type.size(), Integer.BYTES), false);
    Expr amount =
        nodes.convert(
            use.matching(1, given -> given.isInteger() || given.isPointer(), "an integer"), bits);
    Operator operator =
        switch (operation) {
          case "add" -> Operator.ADD;
          case "sub" -> Operator.SUBTRACT;
          case "or" -> Operator.OR;
          case "xor" -> Operator.XOR;
          default -> Operator.AND;
        };
    if ((operator == Operator.ADD || operator == Operator.SUBTRACT)
        && Atomics.isLockFree(type.size())) {
      return sema.atomics.add(pointer, amount, operator == Operator.SUBTRACT, givesOld, order);
    }
    return nodes.let(
        pointer,
        amount,
        (place, value) ->
            sema.atomics.modify(
                place,
                old -> {
                  Expr result = nodes.binary(operator, nodes.convert(old, bits), value);
                  return nodes.convert(
                      operation.equals("nand")
                          ? nodes.unary(Expr.Unary.Kind.COMPLEMENT, result, use.location)
                          : result,
                      type);
                },
                givesOld,
                order));
  }

  private static Expr object(BuiltinUse use) {
    return use.matching(
        0,
        type -> type.isPointer() && type.pointee().size() > 0 && !type.pointee().isArray(),
        "a pointer to a complete object");
  }

  private static Expr scalar(BuiltinUse use) {
    return use.matching(
        0,
        type -> type.isPointer() && (type.pointee().isInteger() || type.pointee().isPointer()),
        "a pointer to an integer or a pointer");
  }

  private Expr flag(BuiltinUse use) {
    return nodes.convert(
        use.matching(0, Type::isPointer, "a pointer"), types.unsignedChar.pointer());
  }

  /** A value for the atomic object. As in gcc, integers and pointers mix without a cast. */
  private Expr operand(BuiltinUse use, int index) {
    Type type = Atomics.typeAt(scalar(use));
    return nodes.convert(
        use.matching(
            index,
            given ->
                given.isInteger() || given.isPointer() || (given.isFloat() && type.isInteger()),
            "an integer or a pointer"),
        type);
  }

  /** The ordinary object, of the atomic one's size, that an argument points to. */
  private Expr other(BuiltinUse use, int index) {
    Type type = Atomics.typeAt(object(use));
    Expr pointer =
        use.matching(
            index,
            given ->
                given.isPointer()
                    && (given.pointee().isVoid() || given.pointee().size() == type.size()),
            "a pointer to an object of the same size as the first");
    return sema.compatibility.compatibleUnqualified(pointer.type().pointee(), type)
        ? nodes.dereference(nodes.convert(pointer, type.pointer()), use.location)
        : nodes.objectAt(pointer, type);
  }

  /** An order that is not a constant may be any, so the strongest serves. */
  private int order(BuiltinUse use, int index) {
    Expr order = use.as(index, types.signedInt);
    if (Trees.hasSideEffects(order)) {
      orderEffects.put(index, discard(order));
    }
    return order instanceof Expr.IntegerConstant constant
            && constant.value() >= 0
            && constant.value() < STRONGEST
        ? (int) constant.value()
        : STRONGEST;
  }

  private Expr discard(Expr value) {
    return new Expr.Convert(types.voidType, value, value.location());
  }
}
