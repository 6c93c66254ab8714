package stagcc.ir.generic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import stagcc.source.Position;
import stagcc.source.SourceMap;

/**
 * Draws GENERIC as a tree, one node to a line, in the layout of clang's {@code -ast-dump}. Folded
 * constants show what they were folded from. What system headers define is left out.
 */
public final class TreePrinter {
  private record Node(String text, List<Node> children) {}

  private final SourceMap sources;
  private final StringBuilder out = new StringBuilder();
  private final ExpressionPrinter names = new ExpressionPrinter(new StringBuilder(), _ -> {});

  private TreePrinter(SourceMap sources) {
    this.sources = sources;
  }

  public static String print(TranslationUnit unit, SourceMap sources) {
    TreePrinter printer = new TreePrinter(sources);
    List<Node> symbols =
        unit.symbols().stream()
            .filter(symbol -> !sources.isSystem(sources.inFile(symbol.location())))
            .map(printer::symbol)
            .toList();
    printer.draw(new Node("TranslationUnit", symbols), "");
    return printer.out.toString();
  }

  private void draw(Node node, String margin) {
    out.append(node.text).append('\n');
    for (int i = 0; i < node.children.size(); i++) {
      boolean last = i == node.children.size() - 1;
      out.append(margin).append(last ? "`-" : "|-");
      draw(
          node.children.get(i),
          margin.length() > 2 * GenericPrinter.DEEPEST_INDENT
              ? margin
              : margin + (last ? "  " : "| "));
    }
  }

  private Node node(String kind, int location, String details, List<Node> children) {
    Position position = sources.position(location);
    return new Node(
        (kind + " <" + position.line() + ":" + position.column() + "> " + details).stripTrailing(),
        children);
  }

  private Node symbol(Symbol symbol) {
    List<Node> children = new ArrayList<>();
    String kind = symbol.getClass().getSimpleName();
    if (symbol instanceof Function function && function.body() != null) {
      function.parameters().forEach(parameter -> children.add(symbol(parameter)));
      children.add(statement(function.body()));
    } else if (symbol instanceof Variable variable && variable.data() != null) {
      variable
          .data()
          .chunks()
          .forEach(
              chunk ->
                  children.add(
                      new Node(
                          "Bytes +"
                              + chunk.offset()
                              + " "
                              + HexFormat.ofDelimiter(" ").formatHex(chunk.bytes()),
                          List.of())));
      variable
          .data()
          .relocations()
          .forEach(
              relocation ->
                  children.add(
                      new Node(
                          "Address +" + relocation.offset() + " " + target(relocation),
                          List.of())));
    } else if (symbol instanceof Variable variable
        && variable.storage() == Variable.Storage.PARAMETER) {
      kind = "Parameter";
    }
    String traits =
        Arrays.stream(Attribute.values())
            .filter(symbol::has)
            .map(attribute -> " " + attribute.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining());
    return node(
        kind,
        symbol.location(),
        names.name(symbol)
            + " '"
            + symbol.type()
            + "'"
            + (symbol.linkage() == Symbol.Linkage.INTERNAL ? " static" : "")
            + traits,
        children);
  }

  private String target(StaticData.Relocation relocation) {
    return switch (relocation) {
      case StaticData.SymbolAddress address ->
          names.name(address.symbol()) + " + " + address.addend();
      case StaticData.LabelAddress address -> address.label().name() + " + " + address.addend();
      case StaticData.LabelDifference difference ->
          difference.to().name() + " - " + difference.from().name() + " + " + difference.addend();
    };
  }

  private Node statement(Stmt statement) {
    Stream<?> parts =
        switch (statement) {
          case Stmt.Block block -> block.statements().stream();
          case Stmt.Declare declare ->
              declare.initializer() == null
                  ? Stream.of()
                  : declare.initializer().elements().stream().map(Initializer.Element::value);
          case Stmt.Evaluate evaluate -> Stream.of(evaluate.expression());
          case Stmt.If choice -> Stream.of(choice.condition(), choice.then(), choice.otherwise());
          case Stmt.Loop loop ->
              loop.testFirst()
                  ? Stream.of(loop.condition(), loop.step(), loop.body())
                  : Stream.of(loop.body(), loop.condition());
          case Stmt.Switch choice -> Stream.of(choice.value(), choice.body());
          case Stmt.ComputedGoto jump -> Stream.of(jump.address());
          case Stmt.Return leave -> Stream.ofNullable(leave.value());
          case Stmt.Asm asm ->
              Stream.concat(asm.outputs().stream(), asm.inputs().stream())
                  .map(Stmt.AsmOperand::value);
          case Stmt.Place _, Stmt.Goto _ -> Stream.of();
        };
    String details =
        switch (statement) {
          case Stmt.Declare declare -> declare.variable() + " '" + declare.variable().type() + "'";
          case Stmt.Loop loop -> loop.testFirst() ? "" : "do";
          case Stmt.Place place -> place.label().name();
          case Stmt.Goto jump -> jump.label().name();
          case Stmt.Asm asm -> ExpressionPrinter.quote(asm.template());
          default -> "";
        };
    List<Node> children =
        parts
            .filter(Objects::nonNull)
            .map(part -> part instanceof Stmt inner ? statement(inner) : expression((Expr) part))
            .toList();
    return node(statement.getClass().getSimpleName(), statement.location(), details, children);
  }

  private Node expression(Expr expr) {
    List<Node> children = new ArrayList<>();
    if (expr instanceof Expr.BlockValue value) {
      children.add(statement(value.block()));
    } else if (expr instanceof Expr.IntegerConstant constant
        && constant.origin() instanceof Expr.Folded folded) {
      children.add(expression(folded.operation()));
    }
    expr.operands().forEach(operand -> children.add(expression(operand)));
    String details =
        switch (expr) {
          case Expr.IntegerConstant constant ->
              constant.exact()
                  + switch (constant.origin()) {
                    case Enumerator enumerator -> " " + enumerator;
                    case Expr.TypeQuery query ->
                        " " + query.operator() + "(" + query.operand() + ")";
                    case null, default -> "";
                  };
          case Expr.RealConstant constant -> constant.value().toString();
          case Expr.Reference reference -> names.name(reference.symbol());
          case Expr.Member member ->
              "." + Objects.requireNonNullElse(member.field().name(), "<anonymous>");
          case Expr.Part part -> part.imaginary() ? "imaginary" : "real";
          case Expr.LabelAddress address -> address.label().name();
          case Expr.Unary unary -> "'" + ExpressionPrinter.symbol(unary.kind()) + "'";
          case Expr.Binary binary -> "'" + binary.operator().symbol() + "'";
          case Expr.Update update ->
              "'"
                  + update.operator().symbol()
                  + "=' in '"
                  + update.computation()
                  + (update.postfix() ? "' postfix" : "'");
          case Expr.BuiltinCall call -> call.builtin().name();
          default -> "";
        };
    return node(
        expr.getClass().getSimpleName(),
        expr.location(),
        "'" + expr.type() + "' " + details,
        children);
  }
}
