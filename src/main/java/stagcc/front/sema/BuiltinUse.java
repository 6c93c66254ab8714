package stagcc.front.sema;

import java.util.List;
import java.util.function.Predicate;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Type;

/**
 * One call of a builtin, with the checks that all of them need. A failed check abandons the call.
 */
final class BuiltinUse {
  /** Unwinds to {@link Builtins#call} once an error has been reported. */
  static final class Refused extends RuntimeException {
    Refused() {
      super(null, null, false, false);
    }
  }

  final String name;
  final int location;
  private final Analyzer sema;
  private final List<Expr> arguments;

  BuiltinUse(Analyzer sema, String name, List<Expr> arguments, int location) {
    this.sema = sema;
    this.name = name;
    this.arguments = arguments;
    this.location = location;
  }

  int count() {
    return arguments.size();
  }

  BuiltinUse takes(int count) {
    return takes(count, count);
  }

  BuiltinUse takes(int least, int most) {
    if (count() < least || count() > most) {
      sema.calls.reportCount(
          "'" + name + "'",
          count(),
          count() < least ? least : most,
          count() < least && least < most,
          location);
      throw new Refused();
    }
    return this;
  }

  /** The argument as it was written, not yet decayed. */
  Expr raw(int index) {
    return arguments.get(index);
  }

  Expr value(int index) {
    return checked(sema.conversions.value(raw(index)));
  }

  Expr as(int index, Type type) {
    return checked(sema.assignments.convert(raw(index), type, Assignments.Purpose.ARGUMENT));
  }

  Expr matching(int index, Predicate<Type> test, String what) {
    Expr value = value(index);
    if (!test.test(value.type())) {
      throw refuse(index, what);
    }
    return value;
  }

  long constant(int index, long least, long most) {
    if (sema.constants.foldAll(value(index)) instanceof Expr.IntegerConstant constant
        && constant.value() >= least
        && constant.value() <= most) {
      return constant.value();
    }
    throw refuse(index, "a constant from " + least + " to " + most);
  }

  Refused refuse(int index, String what) {
    sema.report.at(
        CallMessage.BUILTIN_ARGUMENT, raw(index).location(), index + 1, name, what, raw(index));
    return new Refused();
  }

  private static Expr checked(Expr value) {
    if (value.type().isError()) {
      throw new Refused();
    }
    return value;
  }
}
