package stagcc.front.sema;

import java.util.ArrayList;
import java.util.List;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.Type;

/** {@code __builtin_tgmath}, on which {@code <tgmath.h>} rests. */
final class TypeGenericCalls extends Topic {
  TypeGenericCalls(Analyzer sema) {
    super(sema);
  }

  /**
   * Calls the one of several functions whose parameters suit the arguments that follow them (C23
   * 7.27).
   */
  Expr call(BuiltinUse use) {
    List<List<Type>> signatures = new ArrayList<>();
    int arity = 1;
    for (int i = 0; i < use.count() - arity; i++) {
      int wanted = i == 0 ? 0 : arity;
      Expr function =
          use.matching(
              i,
              type ->
                  type.isPointer()
                      && type.pointee().plain() instanceof FunctionType signature
                      && !signature.parameters().isEmpty()
                      && (wanted == 0 || wanted == signature.parameters().size()),
              "a function like the others");
      signatures.add(((FunctionType) function.type().pointee().plain()).parameters());
      arity = signatures.getFirst().size();
    }
    use.takes(signatures.size() + arity);
    Type chosen = null;
    int generic = 0;
    List<Expr> arguments = new ArrayList<>();
    for (int i = 0; i < arity; i++) {
      int position = i;
      boolean varies =
          signatures.stream()
              .anyMatch(
                  other ->
                      !sema.compatibility.compatibleUnqualified(
                          other.get(position), signatures.getFirst().get(position)));
      Expr argument =
          varies
              ? use.matching(signatures.size() + i, Type::isArithmetic, "a number")
              : use.raw(signatures.size() + i);
      arguments.add(argument);
      if (varies) {
        Type type =
            Conversions.realPart(argument.type()).isFloat()
                ? argument.type().plain()
                : argument.type().isComplex() ? types.complex(types.doubleType) : types.doubleType;
        chosen = chosen == null ? type : sema.conversions.common(chosen, type);
        generic = position;
      }
    }
    int best = chosen == null ? -1 : bestFit(signatures, generic, chosen);
    if (best < 0) {
      throw use.refuse(signatures.size() + generic, "of a type that one of the functions takes");
    }
    return sema.calls.call(use.raw(best), arguments, use.location);
  }

  /**
   * The function that takes just this type; else its complex form; else the first that takes a
   * wider one.
   */
  private int bestFit(List<List<Type>> signatures, int position, Type type) {
    List<Type> offered =
        signatures.stream().map(signature -> signature.get(position).plain()).toList();
    int found =
        offered.contains(type)
            ? offered.indexOf(type)
            : offered.indexOf(types.complex(Conversions.realPart(type)));
    for (int i = 0; found < 0 && i < offered.size(); i++) {
      found =
          offered.get(i).isArithmetic()
                  && sema.conversions.common(offered.get(i), type).size() == offered.get(i).size()
              ? i
              : found;
    }
    return found;
  }
}
