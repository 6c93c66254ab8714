package stagcc.front.sema;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.CParser.AssignmentExpressionContext;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.Initializer;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.source.Warning;

/**
 * Constant expressions (C23 6.6). Arithmetic on constants is folded as it is built, so an integer
 * constant expression is already a constant. A static initializer may be more: an address, or, as
 * in gcc, the value of a {@code const} object.
 */
final class Constants extends Topic {

  Constants(Analyzer sema) {
    super(sema);
  }

  Expr.@Nullable IntegerConstant integerConstant(AssignmentExpressionContext tree, String what) {
    Expr value = sema.expressions.value(tree);
    if (foldAddresses(value) instanceof Expr.IntegerConstant constant
        && constant.type().isInteger()) {
      checkStrictness(value, what);
      return constant;
    }
    report.at(ExpressionMessage.NOT_INTEGER_CONSTANT, at(tree), what, value);
    return null;
  }

  /**
   * Under {@code -pedantic}, points out what can be folded but is no integer constant expression.
   */
  void checkStrictness(Expr value, String what) {
    if (report.wants(Warning.PEDANTIC) && !Trees.isIntegerConstantExpression(value)) {
      report.at(ExpressionMessage.ONLY_FOLDED, value.location(), what, value);
    }
  }

  @Nullable BigInteger integer(AssignmentExpressionContext tree, String what) {
    Expr.IntegerConstant constant = integerConstant(tree, what);
    return constant != null ? constant.exact() : null;
  }

  /** Folds what needs no object's value. */
  Expr foldAddresses(Expr expr) {
    return expr instanceof Expr.IntegerConstant
        ? expr
        : nodes.folder().insisting(() -> fold(expr, false));
  }

  /** Folds all that a static initializer may. */
  Expr foldAll(Expr expr) {
    return expr instanceof Expr.IntegerConstant || expr instanceof Expr.RealConstant
        ? expr
        : nodes.folder().insisting(() -> fold(expr, true));
  }

  private Expr fold(Expr expr, boolean readsObjects) {
    UnaryOperator<Expr> fold = operand -> fold(operand, readsObjects);
    return switch (expr) {
      case Expr.Convert convert -> {
        Expr operand = fold.apply(convert.operand());
        yield convert.type().isBool() && isNeverNull(operand)
            ? nodes.constant(convert.type(), 1, expr.location())
            : nodes.convert(operand, convert.type());
      }
      case Expr.Unary unary -> {
        Expr operand = fold.apply(unary.operand());
        yield unary.kind() == Expr.Unary.Kind.NOT && isNeverNull(operand)
            ? nodes.integer(0, expr.location())
            : nodes.unary(unary.kind(), operand, expr.location());
      }
      case Expr.Binary binary ->
          binary(binary, fold.apply(binary.left()), fold.apply(binary.right()));
      case Expr.Conditional choice ->
          truth(fold.apply(choice.condition())) instanceof Expr.IntegerConstant known
              ? fold.apply(known.isZero() ? choice.otherwise() : choice.then())
              : expr;
      case Expr.Compose compose ->
          new Expr.Compose(
              compose.type(), compose.parts().stream().map(fold).toList(), expr.location());
      case Expr.BuiltinCall call when readsObjects && call.builtin() == Builtin.CONSTANT_P ->
          nodes.integer(0, expr.location());
      case Expr.Call call
          when Trees.callee(call) instanceof Function function
              && function.has(Attribute.BUILTIN)
              && !function.name().equals("alloca") ->
          sema.builtins.expandLibraryCall(
              function,
              new Expr.Call(
                  call.type(),
                  call.callee(),
                  call.arguments().stream().map(fold).toList(),
                  call.location()));
      case Expr.BuiltinCall call when call.builtin() == Builtin.EXPECT ->
          fold.apply(call.arguments().getFirst());
      case Expr.AddressOf address when readsObjects ->
          nodes.addressOf(place(address.operand()), address.type(), expr.location());
      case Expr.Reference _, Expr.Member _, Expr.Index _, Expr.Dereference _, Expr.CompoundLiteral _
          when readsObjects && expr.type().isScalar() ->
          valueOf(place(expr));
      default -> expr;
    };
  }

  /** Folds the indexes and the pointer that lead to an lvalue. */
  private Expr place(Expr lvalue) {
    return switch (lvalue) {
      case Expr.Member member ->
          new Expr.Member(member.type(), place(member.record()), member.field(), member.location());
      case Expr.Index index ->
          new Expr.Index(
              index.type(), place(index.array()), fold(index.index(), true), index.location());
      case Expr.Dereference dereference ->
          new Expr.Dereference(
              dereference.type(), fold(dereference.pointer(), true), dereference.location());
      default -> lvalue;
    };
  }

  private Expr binary(Expr.Binary binary, Expr left, Expr right) {
    Operator operator = binary.operator();
    int location = binary.location();
    if (operator.isLogical()) {
      return nodes.binary(binary.type(), operator, truth(left), truth(right), location);
    }
    if (operator == Operator.SUBTRACT
        || operator == Operator.POINTER_DIFFERENCE
        || operator.isComparison()) {
      Address a = Address.of(left);
      Address b = a == null ? null : Address.of(right);
      if (a != null && b != null && a.base() == b.base() && a.minus() == b.minus()) {
        Expr difference = nodes.constant(types.signedLong, a.addend() - b.addend(), location);
        return operator.isComparison()
            ? nodes.binary(operator, difference, 0)
            : nodes.convert(difference, binary.type());
      }
      boolean distinct =
          (right instanceof Expr.IntegerConstant zero && zero.isZero())
              || (a != null && b != null && startsOwnObject(a) && startsOwnObject(b));
      if ((operator == Operator.EQUAL || operator == Operator.NOT_EQUAL)
          && distinct
          && isNeverNull(left)) {
        return nodes.integer(operator == Operator.EQUAL ? 0 : 1, location);
      }
    }
    if (binary.type().isComplex() || left.type().isComplex()) {
      return ComplexConstants.fold(nodes, binary.type(), operator, left, right, location);
    }
    if (left instanceof Expr.Compose a
        && right instanceof Expr.Compose b
        && !operator.isComparison()) {
      List<Expr> lanes =
          IntStream.range(0, a.parts().size())
              .mapToObj(lane -> nodes.binary(operator, a.parts().get(lane), b.parts().get(lane)))
              .toList();
      return new Expr.Compose(binary.type(), lanes, location);
    }
    return nodes.binary(binary.type(), operator, left, right, location);
  }

  private boolean startsOwnObject(Address address) {
    return address.addend() == 0
        && address.base() instanceof Symbol symbol
        && !symbol.has(Attribute.WEAK)
        && !symbol.has(Attribute.MERGEABLE)
        && scopes.entity(symbol).aliasName == null;
  }

  private Expr truth(Expr condition) {
    return isNeverNull(condition) ? nodes.integer(1, condition.location()) : condition;
  }

  private static boolean isNeverNull(Expr expr) {
    Address address = expr.type().isPointer() ? Address.of(expr) : null;
    return address != null
        && !(address.base() instanceof Symbol symbol && symbol.has(Attribute.WEAK));
  }

  /**
   * The value of a scalar lvalue, if it lies in an object whose value is known; else the lvalue.
   */
  Expr valueOf(Expr lvalue) {
    List<Initializer.Element> contents = contents(lvalue);
    if (contents == null || contents.size() > 1) {
      return lvalue;
    }
    if (contents.isEmpty()) {
      return nodes.constant(lvalue.type().unqualified(), 0, lvalue.location());
    }
    Initializer.Element only = contents.getFirst();
    Expr value = only.value();
    if (only.offset() != 0
        || value.type().size() != lvalue.type().size()
        || value.type().isInteger() != lvalue.type().isInteger()) {
      return lvalue;
    }
    if (value instanceof Expr.IntegerConstant integer) {
      Type stored =
          only.bitField() == null
              ? integer.type()
              : types.bitField(only.bitField().width(), integer.type().isSigned());
      return Folder.wrap(
          lvalue.type().unqualified(),
          Folder.wrap(stored, integer.exact(), null, 0).exact(),
          null,
          lvalue.location());
    }
    return foldAll(value);
  }

  /** The stores that gave an lvalue its value, with offsets from its own start; null if unknown. */
  private @Nullable List<Initializer.Element> contents(Expr lvalue) {
    Expr whole = Trees.whole(lvalue);
    Long offset = Nodes.offsetInWhole(lvalue);
    Object object =
        whole instanceof Expr.CompoundLiteral literal
            ? literal.initializer()
            : Trees.variable(whole);
    Address address =
        whole instanceof Expr.Dereference dereference ? Address.of(dereference.pointer()) : null;
    if (offset != null && address != null) {
      object = address.base();
      offset += address.addend();
    }
    if (object instanceof Variable variable) {
      if (offset == null
          || offset < 0
          || offset + lvalue.type().size() > variable.type().size()
          || variable.has(Attribute.WEAK)) {
        return null;
      }
      object =
          variable.has(Attribute.MERGEABLE)
                  && variable.type().isArray()
                  && variable.type().innermost().isInteger()
              ? Initializer.of(nodes.reference(variable, 0))
              : scopes.entity(variable).constantValue;
    }
    if (offset == null || !(object instanceof Initializer initializer)) {
      return null;
    }
    Initializer.Element wanted = new Initializer.Element(offset, Trees.bitField(lvalue), lvalue);
    List<Initializer.Element> found = new ArrayList<>();
    return collect(initializer.elements(), wanted, found) ? found : null;
  }

  private boolean collect(
      List<Initializer.Element> elements,
      Initializer.Element wanted,
      List<Initializer.Element> found) {
    for (int i = Stores.firstEndingAfter(elements, Stores.start(wanted));
        i < elements.size() && Stores.start(elements.get(i)) < Stores.end(wanted);
        i++) {
      Initializer.Element element = elements.get(i);
      if (Stores.start(element) >= Stores.start(wanted)
          && Stores.end(element) <= Stores.end(wanted)
          && (wanted.value().type().isArray()
              || wanted.value().type().isRecord()
              || !element.value().type().isArray())) {
        found.add(
            new Initializer.Element(
                element.offset() - wanted.offset(), element.bitField(), element.value()));
      } else if (characters(element).isEmpty() || !collect(characters(element), wanted, found)) {
        return false;
      }
    }
    return true;
  }

  /** One store for each character, if this one stores a string literal; else none. */
  List<Initializer.Element> characters(Initializer.Element string) {
    List<Initializer.Element> characters = new ArrayList<>();
    Type type = string.value().type().innermost();
    if (isImage(string.value()) && type.isInteger()) {
      byte[] bytes = StaticDataWriter.bytesOf(string.value());
      int size = (int) type.size();
      for (int at = 0; at < bytes.length; at += size) {
        long value = 0;
        for (int i = size - 1; i >= 0; i--) {
          value = value << Byte.SIZE | Byte.toUnsignedLong(bytes[at + i]);
        }
        characters.add(
            new Initializer.Element(
                string.offset() + at,
                null,
                nodes.constant(type, value, string.value().location())));
      }
    }
    return characters;
  }

  /** Whether this names an anonymous constant, whose bytes are known. */
  static boolean isImage(Expr expr) {
    return Trees.symbol(expr) instanceof Variable variable && variable.has(Attribute.MERGEABLE);
  }

  /** Reduces an initializer to numbers, addresses and strings, and reports what cannot be. */
  Initializer require(Initializer initializer) {
    List<Initializer.Element> constants = new ArrayList<>(initializer.elements().size());
    for (Initializer.Element element : initializer.elements()) {
      if (!reduce(element, constants)) {
        report.at(DeclarationMessage.NOT_CONSTANT, element.value().location(), element.value());
      }
    }
    return new Initializer(constants, initializer.clearFirst());
  }

  private boolean reduce(Initializer.Element element, List<Initializer.Element> out) {
    Expr value = foldAll(element.value());
    Type type = value.type();
    Address address = element.bitField() == null ? Address.of(value) : null;
    if (value instanceof Expr.IntegerConstant
        || value instanceof Expr.RealConstant
        || isImage(value)
        || (value instanceof Expr.Compose && type.isComplex() && Nodes.isConstant(value))
        || (address != null && (type.size() == PointerType.SIZE || address.minus() != null))) {
      out.add(
          value == element.value()
              ? element
              : new Initializer.Element(element.offset(), element.bitField(), value));
      return true;
    }
    List<Initializer.Element> parts =
        switch (value) {
          case Expr.Compose vector when type.isVector() ->
              IntStream.range(0, vector.parts().size())
                  .mapToObj(
                      lane ->
                          new Initializer.Element(
                              lane * vector.parts().get(lane).type().size(),
                              null,
                              vector.parts().get(lane)))
                  .toList();
          case Expr.Reinterpret cast -> List.of(new Initializer.Element(0, null, cast.operand()));
          default -> type.isScalar() ? null : contents(value);
        };
    return parts != null
        && parts.stream()
            .allMatch(
                part ->
                    reduce(
                        new Initializer.Element(
                            element.offset() + part.offset(), part.bitField(), part.value()),
                        out));
  }
}
