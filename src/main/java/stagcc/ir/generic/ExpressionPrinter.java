package stagcc.ir.generic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prints expressions as C would spell them, with every conversion shown. */
final class ExpressionPrinter {
  private final StringBuilder out;
  private final Consumer<Expr.BlockValue> blocks;
  private final Map<Symbol, String> anonymous = new HashMap<>();

  ExpressionPrinter(StringBuilder out, Consumer<Expr.BlockValue> blocks) {
    this.out = out;
    this.blocks = blocks;
  }

  void print(@Nullable Expr expr) {
    switch (expr) {
      case null -> {}
      case Expr.IntegerConstant constant ->
          out.append(constant.exact()).append(expr.type().isPointer() ? "B" : "");
      case Expr.RealConstant constant -> out.append(constant.value());
      case Expr.Reference reference -> out.append(name(reference.symbol()));
      case Expr.Dereference dereference -> prefix("*", dereference.pointer());
      case Expr.Member member -> {
        boolean arrow = member.record() instanceof Expr.Dereference;
        postfix(
            arrow ? member.record().operands().getFirst() : member.record(),
            (arrow ? "->" : ".")
                + Objects.requireNonNullElse(member.field().name(), "<anonymous>"));
      }
      case Expr.Index index -> {
        postfix(index.array(), "");
        list("[", List.of(index.index()), "]");
      }
      case Expr.Part part -> prefix(part.imaginary() ? "__imag__ " : "__real__ ", part.complex());
      case Expr.CompoundLiteral literal -> {
        out.append('(').append(literal.type()).append(") ");
        elements(literal.initializer());
      }
      case Expr.AddressOf address ->
          prefix(
              address.operand().type().isArray() && !address.type().pointee().isArray()
                  ? "(" + address.type() + ") &"
                  : "&",
              address.operand());
      case Expr.LabelAddress address -> out.append("&&").append(address.label().name());
      case Expr.Convert convert -> prefix("(" + convert.type() + ") ", convert.operand());
      case Expr.Reinterpret cast ->
          list("VIEW_CONVERT_EXPR<" + cast.type() + ">(", cast.operands(), ")");
      case Expr.Compose compose ->
          list(
              compose.type().isComplex() ? "COMPLEX_EXPR <" : "{",
              compose.parts(),
              compose.type().isComplex() ? ">" : "}");
      case Expr.Splat splat -> list("VEC_DUPLICATE_EXPR <", splat.operands(), ">");
      case Expr.Unary unary -> prefix(symbol(unary.kind()), unary.operand());
      case Expr.Binary binary -> infix(binary.left(), binary.operator().symbol(), binary.right());
      case Expr.Conditional choice -> {
        infix(choice.condition(), "?", choice.then());
        out.append(" : ");
        grouped(choice.otherwise());
      }
      case Expr.Sequence sequence -> list("(", sequence.operands(), ")");
      case Expr.Assign assign -> assignment(assign.target(), "=", assign.value());
      case Expr.Update update when update.postfix() ->
          postfix(
              update.target(),
              update.value() instanceof Expr.IntegerConstant step && step.isNegative()
                  ? "--"
                  : update.operator().symbol().repeat(2));
      case Expr.Update update ->
          assignment(update.target(), update.operator().symbol() + "=", update.value());
      case Expr.Call call -> {
        postfix(call.function() == null ? call.callee() : call.callee().operands().getFirst(), " ");
        list("(", call.arguments(), ")");
      }
      case Expr.BuiltinCall call -> list("." + call.builtin() + " (", call.arguments(), ")");
      case Expr.BlockValue value -> blocks.accept(value);
      case Expr.Invalid _ -> out.append("<<< error >>>");
    }
  }

  static String symbol(Expr.Unary.Kind kind) {
    return switch (kind) {
      case NEGATE -> "-";
      case COMPLEMENT, CONJUGATE -> "~";
      case NOT -> "!";
    };
  }

  void initializer(Initializer initializer, Type type) {
    List<Initializer.Element> elements = initializer.elements();
    if (elements.size() == 1
        && elements.getFirst().value().type().size() == type.size()
        && !initializer.clearFirst()) {
      print(elements.getFirst().value());
    } else {
      elements(initializer);
    }
  }

  /** Each store after its offset in bytes, and for a bit-field its name. */
  private void elements(Initializer initializer) {
    String separator = "";
    out.append('{');
    for (Initializer.Element element : initializer.elements()) {
      out.append(separator)
          .append("[+")
          .append(element.offset())
          .append(element.bitField() == null ? "" : " ." + element.bitField().name())
          .append("]=");
      print(element.value());
      separator = ", ";
    }
    out.append('}');
  }

  /** A symbol's own name; a string literal's text; or gcc's {@code D.} and a number. */
  String name(Symbol symbol) {
    if (!symbol.name().isEmpty()) {
      return symbol.name();
    }
    if (symbol instanceof Variable variable
        && variable.has(Attribute.MERGEABLE)
        && variable.type().innermost().size() == 1
        && variable.data() != null
        && variable.data().chunks().size() == 1) {
      byte[] bytes = variable.data().chunks().getFirst().bytes();
      if (bytes.length == variable.type().size() && bytes[bytes.length - 1] == 0) {
        return quote(new String(bytes, 0, bytes.length - 1, ISO_8859_1));
      }
    }
    return anonymous.computeIfAbsent(symbol, _ -> "D." + (anonymous.size() + 1));
  }

  /** A string literal for these bytes. */
  static String quote(String bytes) {
    StringBuilder quoted = new StringBuilder("\"");
    bytes
        .chars()
        .forEach(
            octet ->
                quoted.append(
                    switch (octet) {
                      case '\n' -> "\\n";
                      case '\t' -> "\\t";
                      case '"', '\\' -> "\\" + (char) octet;
                      default ->
                          octet >= ' ' && octet <= '~'
                              ? Character.toString(octet)
                              : "\\%03o".formatted(octet);
                    }));
    return quoted.append('"').toString();
  }

  private void assignment(Expr target, String operator, Expr value) {
    print(target);
    out.append(' ').append(operator).append(' ');
    print(value);
  }

  private void infix(Expr left, String operator, Expr right) {
    grouped(left);
    out.append(' ').append(operator).append(' ');
    grouped(right);
  }

  private void prefix(String operator, Expr operand) {
    out.append(operator);
    grouped(operand);
  }

  private void postfix(Expr operand, String operator) {
    boolean loose =
        operand instanceof Expr.Dereference
            || operand instanceof Expr.Convert
            || operand instanceof Expr.AddressOf
            || operand instanceof Expr.Unary;
    if (loose) {
      list("(", List.of(operand), ")");
    } else {
      grouped(operand);
    }
    out.append(operator);
  }

  private void grouped(Expr operand) {
    boolean compound =
        operand instanceof Expr.Binary
            || operand instanceof Expr.Conditional
            || operand instanceof Expr.Assign
            || (operand instanceof Expr.Update update && !update.postfix());
    list(compound ? "(" : "", List.of(operand), compound ? ")" : "");
  }

  private void list(String open, List<Expr> items, String close) {
    out.append(open);
    for (int i = 0; i < items.size(); i++) {
      out.append(i == 0 ? "" : ", ");
      print(items.get(i));
    }
    out.append(close);
  }
}
