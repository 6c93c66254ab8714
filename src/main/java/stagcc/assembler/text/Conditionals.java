package stagcc.assembler.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Definition;

/** Follows {@code .if} and its kin. */
final class Conditionals {
  private enum State {
    TAKING,
    WAITING,
    DONE
  }

  private final Operands operands;
  private final Assembly assembly;
  private final Deque<State> open = new ArrayDeque<>();

  Conditionals(Operands operands, Assembly assembly) {
    this.operands = operands;
    this.assembly = assembly;
  }

  boolean isSkipping() {
    return !open.isEmpty() && open.peek() != State.TAKING;
  }

  int depth() {
    return open.size();
  }

  /** Closes the conditionals that an abandoned macro left open. */
  void unwindTo(int depth) {
    while (open.size() > depth) {
      open.pop();
    }
  }

  /** Carries out a directive if it is a conditional, and says whether it was. */
  boolean handle(String name, Statement statement) {
    if (name.length() < ".if".length() || (name.charAt(1) != 'i' && name.charAt(1) != 'e')) {
      return false;
    }
    if (name.startsWith(".if")) {
      boolean skipping = isSkipping();
      open.push(State.DONE);
      if (!skipping) {
        replace(holds(name, statement) ? State.TAKING : State.WAITING);
      }
      return true;
    }
    boolean ends = name.equals(".endif");
    if (!ends && !name.equals(".else") && !name.equals(".elseif")) {
      return false;
    }
    if (open.isEmpty()) {
      throw AssemblerMessage.UNBALANCED_DIRECTIVE.reject(name, ".if");
    }
    if (ends) {
      open.pop();
    } else if (open.peek() != State.WAITING) {
      replace(State.DONE);
    } else if (name.equals(".else") || holds(".if", statement)) {
      replace(State.TAKING);
    }
    return true;
  }

  private void replace(State state) {
    open.pop();
    open.push(state);
  }

  private boolean holds(String name, Statement statement) {
    String rest = statement.rest();
    return switch (name) {
      case ".if", ".ifne" -> operands.constant(rest) != 0;
      case ".ifeq" -> operands.constant(rest) == 0;
      case ".iflt" -> operands.constant(rest) < 0;
      case ".ifle" -> operands.constant(rest) <= 0;
      case ".ifgt" -> operands.constant(rest) > 0;
      case ".ifge" -> operands.constant(rest) >= 0;
      case ".ifdef" -> isDefined(rest);
      case ".ifndef", ".ifnotdef" -> !isDefined(rest);
      case ".ifb" -> rest.isEmpty();
      case ".ifnb" -> !rest.isEmpty();
      case ".ifc", ".ifeqs" -> areEqual(statement.fields());
      case ".ifnc", ".ifnes" -> !areEqual(statement.fields());
      default -> throw AssemblerMessage.UNKNOWN_DIRECTIVE.reject(name);
    };
  }

  private boolean isDefined(String name) {
    Definition definition = assembly.symbols().find(operands.symbol(name));
    return definition != null && definition.isDefined();
  }

  private static boolean areEqual(List<String> fields) {
    if (fields.size() < 2) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("two strings");
    }
    return Macro.unquote(fields.getFirst())
        .equals(Macro.unquote(String.join(",", fields.subList(1, fields.size()))));
  }
}
