package stagcc.front.sema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Variable;
import stagcc.source.Range;
import stagcc.source.SourceMap;

/** Questions about the shape of expressions. */
final class Trees {
  private Trees() {}

  static boolean isLvalue(Expr expr) {
    Expr whole = whole(expr);
    return whole instanceof Expr.Reference
        || whole instanceof Expr.Dereference
        || whole instanceof Expr.CompoundLiteral;
  }

  /** The whole object or value of which this is a member, an element or a part. */
  static Expr whole(Expr expr) {
    if (expr instanceof Expr.Member member) {
      return whole(member.record());
    }
    if (expr instanceof Expr.Index index) {
      return whole(index.array());
    }
    return expr instanceof Expr.Part part ? whole(part.complex()) : expr;
  }

  /** The symbol that an expression names, if it is no more than that. */
  static @Nullable Symbol symbol(Expr expr) {
    return expr instanceof Expr.Reference reference ? reference.symbol() : null;
  }

  /** The symbol whose address a call goes to, if it goes to one by name. */
  static @Nullable Symbol callee(Expr.Call call) {
    return call.callee() instanceof Expr.AddressOf address ? symbol(address.operand()) : null;
  }

  /** The variable that an expression names, if it is no more than that. */
  static @Nullable Variable variable(Expr expr) {
    return expr instanceof Expr.Reference reference
            && reference.symbol() instanceof Variable variable
        ? variable
        : null;
  }

  /** The bit-field whose value this is, and whose width therefore decides its promotion. */
  static @Nullable Field bitField(Expr expr) {
    if (expr instanceof Expr.Member member) {
      return member.field().isBitField() ? member.field() : null;
    }
    if (expr instanceof Expr.Assign assign) {
      return bitField(assign.target());
    }
    if (expr instanceof Expr.Update update) {
      return bitField(update.target());
    }
    return expr instanceof Expr.Sequence sequence ? bitField(sequence.second()) : null;
  }

  static Expr withoutConversions(Expr expr) {
    while (expr instanceof Expr.Convert convert) {
      expr = convert.operand();
    }
    return expr;
  }

  /** C23 6.3.2.3. */
  static boolean isNullPointerConstant(Expr expr) {
    if (expr.type().plain() instanceof PointerType pointer
        && (!pointer.target().isVoid() || pointer.target().qualifiers() != 0)) {
      return false;
    }
    return expr instanceof Expr.IntegerConstant constant
        && constant.isZero()
        && isMadeOfIntegers(constant);
  }

  /** C23 6.6, which allows less than we can fold. */
  static boolean isIntegerConstantExpression(Expr expr) {
    return expr instanceof Expr.IntegerConstant
        && expr.type().isInteger()
        && isMadeOfIntegers(expr);
  }

  /** An operand that is skipped, such as a division by zero, need not have a value. */
  private static boolean isMadeOfIntegers(Expr expr) {
    return switch (expr) {
      case Expr.IntegerConstant constant ->
          !(constant.origin() instanceof Expr.Folded folded)
              || (folded.isDefined() && isMadeOfIntegers(folded.operation()));
      case Expr.Convert convert ->
          convert.operand().type().isInteger() && isMadeOfIntegers(convert.operand());
      case Expr.Unary _, Expr.Binary _, Expr.Conditional _, Expr.Sequence _ ->
          expr.operands().stream()
              .allMatch(operand -> operand.type().isInteger() && isMadeOfIntegers(operand));
      default -> false;
    };
  }

  /** The bytes, without the final zero, of the narrow string literal that a pointer points to. */
  static @Nullable String stringAt(Expr pointer) {
    if (withoutConversions(pointer) instanceof Expr.AddressOf address
        && symbol(address.operand()) instanceof Variable variable
        && variable.has(Attribute.MERGEABLE)
        && variable.type().innermost().size() == 1
        && variable.data() != null
        && variable.data().chunks().size() == 1) {
      String bytes = new String(variable.data().chunks().getFirst().bytes(), ISO_8859_1);
      return bytes.indexOf('\0') < 0 ? null : bytes.substring(0, bytes.indexOf('\0'));
    }
    return null;
  }

  static boolean hasSideEffects(Expr expr) {
    boolean itself =
        switch (expr) {
          case Expr.Assign _,
              Expr.Update _,
              Expr.Call _,
              Expr.BlockValue _,
              Expr.CompoundLiteral _ ->
              true;
          case Expr.BuiltinCall call -> call.builtin().hasSideEffects();
          default -> expr.type().isVolatile();
        };
    return itself || expr.operands().stream().anyMatch(Trees::hasSideEffects);
  }

  /** From the first token that an expression is known to have, to the last. */
  static Range range(Expr expr, SourceMap sources) {
    int first = sources.inFile(expr.location());
    int last = first;
    Expr written =
        expr instanceof Expr.IntegerConstant constant
                && constant.origin() instanceof Expr.Folded folded
            ? folded.operation()
            : expr;
    for (Expr operand : written.operands()) {
      Range range = range(operand, sources);
      first = Math.min(first, range.first());
      last = Math.max(last, range.last());
    }
    return new Range(first, last);
  }
}
