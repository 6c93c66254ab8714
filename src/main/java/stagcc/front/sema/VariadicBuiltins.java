package stagcc.front.sema;

import java.util.List;
import java.util.Set;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Type;

/** The builtins behind {@code <stdarg.h>}, and those that forward variable arguments. */
final class VariadicBuiltins extends Topic {
  private static final Set<String> NAMES =
      Set.of(
          "va_start",
          "c23_va_start",
          "va_end",
          "va_copy",
          "va_arg",
          "va_arg_pack",
          "va_arg_pack_len");

  VariadicBuiltins(Analyzer sema) {
    super(sema);
  }

  static boolean exists(String name) {
    return NAMES.contains(name);
  }

  Expr call(String name, BuiltinUse use) {
    int at = use.location;
    return switch (name) {
      case "va_start", "c23_va_start" ->
          start(
              use.takes(
                  name.equals("va_start") ? 2 : 1,
                  name.equals("va_start") ? 2 : Integer.MAX_VALUE));
      case "va_end" -> new Expr.Convert(types.voidType, list(use.takes(1), 0), at);
      case "va_copy" ->
          new Expr.Convert(
              types.voidType,
              nodes.assign(
                  nodes.dereference(list(use.takes(2), 0), at),
                  nodes.dereference(list(use, 1), at)),
              at);
      default -> {
        enclosingVariadic(use.takes(0)).add(Attribute.FORWARDS_ARGUMENTS);
        yield nodes.builtin(
            types.signedInt,
            name.endsWith("len") ? Builtin.VA_ARG_PACK_LENGTH : Builtin.VA_ARG_PACK,
            at);
      }
    };
  }

  private Function enclosingVariadic(BuiltinUse use) {
    Function function = sema.functions.current();
    if (function != null && function.signature().isVariadic()) {
      return function;
    }
    report.at(CallMessage.NOT_VARIADIC, use.location, use.name);
    throw new BuiltinUse.Refused();
  }

  private Expr start(BuiltinUse use) {
    if (enclosingVariadic(use).signature().hasMicrosoftConvention()) {
      report.unsupported(use.location, "'va_start' in a function with the attribute 'ms_abi' is");
    }
    return nodes.builtin(types.voidType, Builtin.VA_START, use.location, list(use, 0));
  }

  /** The address of the {@code va_list} that an argument names. */
  private Expr list(BuiltinUse use, int index) {
    Expr list = use.raw(index);
    if (types.vaList instanceof ArrayType array) {
      return use.matching(
          index,
          type -> type.isPointer() && type.pointee().plain() == array.element(),
          "a 'va_list'");
    }
    if (!Trees.isLvalue(list)
        || !sema.compatibility.compatibleUnqualified(list.type(), types.vaList)) {
      throw use.refuse(index, "a 'va_list'");
    }
    return nodes.addressOf(list);
  }

  Expr nextArgument(Expr list, Declared declared, int location) {
    Type type = declared.type.unqualified();
    if (!type.isComplete() || type.isArray()) {
      return invalid(ExpressionMessage.INCOMPLETE_VALUE, location, type);
    }
    Type passed = sema.conversions.promotedArgumentType(type);
    if (passed != type) {
      report.ifEvaluated(CallMessage.PROMOTED_ARGUMENT, declared.location, type, passed);
    }
    try {
      Expr address = list(new BuiltinUse(sema, "va_arg", List.of(list), location), 0);
      Expr value =
          type.sizeVariable() == null
              ? nodes.convert(nodes.builtin(passed, Builtin.VA_ARG, location, address), type)
              : nodes.read(
                  nodes.dereference(
                      nodes.builtin(type.pointer(), Builtin.VA_ARG, location, address), location));
      return nodes.after(declared.effects, value);
    } catch (BuiltinUse.Refused _) {
      return nodes.invalid(location);
    }
  }
}
