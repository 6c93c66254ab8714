package stagcc.ir.generic;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints a function's GENERIC in the C-like form of {@code -fdump-tree-original}. */
public final class GenericPrinter {
  /** A line of the dump, and the place in the source that it came from. */
  public record Line(String text, int location) {}

  /** Deeper statements stay at this depth, so that a dump's size is linear in the program's. */
  static final int DEEPEST_INDENT = 60;

  private final List<Line> lines = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private final ExpressionPrinter expressions = new ExpressionPrinter(text, this::blockValue);
  private int depth;

  private GenericPrinter() {}

  /** Every function that has a body, each after gcc's header line. */
  public static String print(TranslationUnit unit) {
    StringBuilder out = new StringBuilder();
    for (Symbol symbol : unit.symbols()) {
      if (symbol instanceof Function function && function.body() != null) {
        out.append("\n;; Function ")
            .append(function)
            .append(" (null)\n;; enabled by -tree-original\n\n\n");
        lines(function).forEach(line -> out.append(line.text).append('\n'));
        out.append('\n');
      }
    }
    return out.toString();
  }

  public static List<Line> lines(Function function) {
    GenericPrinter printer = new GenericPrinter();
    if (function.body() != null) {
      printer.statement(function.body());
    }
    return printer.lines;
  }

  private void statement(Stmt statement) {
    int location = statement.location();
    switch (statement) {
      case Stmt.Block block -> {
        line("{", location);
        contents(block);
        line("}", block.end());
      }
      case Stmt.Declare declare -> declare(declare);
      case Stmt.Evaluate evaluate -> line("", evaluate.expression(), ";", location);
      case Stmt.If choice -> {
        line("if (", choice.condition(), ")", location);
        nested(choice.then());
        if (choice.otherwise() != null) {
          line("else", choice.otherwise().location());
          nested(choice.otherwise());
        }
      }
      case Stmt.Loop loop -> loop(loop);
      case Stmt.Switch choice -> {
        line("switch (", choice.value(), ")", location);
        nested(choice.body());
      }
      case Stmt.Place place -> line(place.label().name() + ":;", location);
      case Stmt.Goto jump ->
          line(
              (jump.label().kind() == Label.Kind.NAMED ? "goto " : "") + jump.label().name() + ";",
              location);
      case Stmt.ComputedGoto jump -> line("goto *", jump.address(), ";", location);
      case Stmt.Return leave ->
          line(leave.value() == null ? "return" : "return ", leave.value(), ";", location);
      case Stmt.Asm asm -> assembly(asm);
    }
  }

  private void contents(Stmt.Block block) {
    depth++;
    for (Declaration declaration : block.declarations()) {
      if (declaration instanceof Variable variable && variable.isStatic()) {
        line(
            "static " + TypePrinter.declare(variable.type(), variable.name()) + ";",
            variable.location());
      }
    }
    block.statements().forEach(this::statement);
    depth--;
  }

  private void nested(Stmt statement) {
    depth++;
    statement(statement);
    depth--;
  }

  private void declare(Stmt.Declare declare) {
    text.append(TypePrinter.declare(declare.variable().type(), declare.variable().name()));
    if (declare.initializer() != null) {
      text.append(" = ");
      expressions.initializer(declare.initializer(), declare.variable().type());
    }
    Expr cleanup = declare.guard() == null ? null : declare.guard().cleanup();
    line(cleanup == null ? "" : " finally ", cleanup, ";", declare.location());
  }

  private void loop(Stmt.Loop loop) {
    if (!loop.testFirst()) {
      line("do", loop.location());
      nested(loop.body());
      line(
          "while (",
          loop.condition(),
          ");",
          loop.condition() == null ? loop.location() : loop.condition().location());
      return;
    }
    if (loop.step() == null && loop.condition() != null) {
      line("while (", loop.condition(), ")", loop.location());
    } else {
      text.append("for (; ");
      expressions.print(loop.condition());
      line("; ", loop.step(), ")", loop.location());
    }
    nested(loop.body());
  }

  private void assembly(Stmt.Asm asm) {
    text.append(asm.isVolatile() ? "__asm__ __volatile__(" : "__asm__(")
        .append(ExpressionPrinter.quote(asm.template()));
    for (List<Stmt.AsmOperand> operands :
        asm.basic() ? List.<List<Stmt.AsmOperand>>of() : List.of(asm.outputs(), asm.inputs())) {
      String separator = " ";
      text.append(" :");
      for (Stmt.AsmOperand operand : operands) {
        text.append(separator).append(ExpressionPrinter.quote(operand.constraint())).append(' ');
        expressions.print(operand.value());
        separator = ", ";
      }
    }
    if (!asm.clobbers().isEmpty() || !asm.labels().isEmpty()) {
      text.append(" : ")
          .append(
              asm.clobbers().stream()
                  .map(ExpressionPrinter::quote)
                  .collect(Collectors.joining(", ")));
    }
    if (!asm.labels().isEmpty()) {
      text.append(" : ")
          .append(asm.labels().stream().map(Label::name).collect(Collectors.joining(", ")));
    }
    line(");", asm.location());
  }

  private void blockValue(Expr.BlockValue value) {
    line("({", value.location());
    contents(value.block());
    if (value.value() != null) {
      depth++;
      line("", value.value(), ";", value.value().location());
      depth--;
    }
    text.append("})");
  }

  private void line(String before, @Nullable Expr expr, String after, int location) {
    text.append(before);
    expressions.print(expr);
    line(after, location);
  }

  private void line(String end, int location) {
    lines.add(new Line("  ".repeat(Math.min(depth, DEEPEST_INDENT)) + text + end, location));
    text.setLength(0);
  }
}
