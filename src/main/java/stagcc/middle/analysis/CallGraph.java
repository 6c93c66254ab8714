package stagcc.middle.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Symbol;

/** Who calls whom, directly, and which functions are used in other ways. */
public final class CallGraph {
  /** A symbol's place in the graph. */
  public static final class Node {
    private final Symbol symbol;
    private final List<Node> callees = new ArrayList<>();
    private final List<Node> mentioned = new ArrayList<>();
    private final List<Instruction> calls = new ArrayList<>();
    private final List<Symbol> callers = new ArrayList<>();
    private boolean addressTaken;
    private boolean visited;
    private int wave = -1;

    private Node(Symbol symbol) {
      this.symbol = symbol;
    }

    public Symbol symbol() {
      return symbol;
    }

    /** The calls to it. */
    public List<Instruction> calls() {
      return calls;
    }

    /** The function that holds each of {@link #calls}. */
    public List<Symbol> callers() {
      return callers;
    }

    public List<Node> callees() {
      return callees;
    }

    /** Whether {@link #calls} are all the ways in which it can run. */
    public boolean isLocal() {
      return !addressTaken
          && symbol.linkage() == Symbol.Linkage.INTERNAL
          && !isKept(symbol)
          && !symbol.has(Symbol.Attribute.NO_IPA);
    }
  }

  private final Map<Symbol, Node> nodes = new HashMap<>();
  private final List<GimpleFunction> functions;

  CallGraph(GimpleUnit unit) {
    functions = unit.functions();
    for (Symbol symbol : unit.symbols()) {
      Symbol aliased = symbol.aliased();
      if (aliased != null) {
        node(aliased).addressTaken = true;
      }
      Data data = symbol.data();
      if (data != null) {
        for (Data.Relocation relocation : data.relocations()) {
          if (relocation.target() instanceof Symbol target) {
            node(target).addressTaken = true;
          }
        }
      }
    }
    functions.forEach(this::scan);
  }

  /** Whether a symbol is used by something that we cannot see. */
  public static boolean isKept(Symbol symbol) {
    return symbol.has(Symbol.Attribute.USED)
        || symbol.constructorPriority() != Symbol.NO_PRIORITY
        || symbol.destructorPriority() != Symbol.NO_PRIORITY;
  }

  private void scan(GimpleFunction function) {
    Node caller = node(function.symbol());
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {

        for (int i = 0; i < at.operandCount(); i++) {
          if (at.operand(i) instanceof Symbol symbol && symbol.isFunction()) {
            Node node = node(symbol);
            if (i == 0 && at.opcode() == Opcode.CALL) {
              caller.callees.add(node);
              node.calls.add(at);
              node.callers.add(function.symbol());
            } else {
              node.addressTaken = true;
              caller.mentioned.add(node);
            }
          }
        }
      }
    }
  }

  private Node node(Symbol symbol) {
    return nodes.computeIfAbsent(symbol, Node::new);
  }

  /** Null if nothing uses the symbol and it has no body. */
  public @Nullable Node find(Symbol symbol) {
    return nodes.get(symbol);
  }

  public Node of(GimpleFunction function) {
    return Objects.requireNonNull(nodes.get(function.symbol()));
  }

  /**
   * The functions in groups, such that each calls only functions of earlier groups, except where a
   * call closes a cycle. Within a group they can be optimized in parallel.
   */
  public List<List<GimpleFunction>> waves() {
    List<List<GimpleFunction>> waves = new ArrayList<>();
    for (GimpleFunction function : functions) {
      int wave = place(of(function));
      while (waves.size() <= wave) {
        waves.add(new ArrayList<>());
      }
      waves.get(wave).add(function);
    }
    return waves;
  }

  private int place(Node node) {
    if (!node.visited && node.symbol.body() != null) {
      node.visited = true;
      int wave = 0;
      for (Node callee : node.callees) {
        wave = Math.max(wave, place(callee) + 1);
      }
      // A function whose address is passed along may be called directly after inlining.
      for (Node mentioned : node.mentioned) {
        wave = Math.max(wave, place(mentioned) + 1);
      }
      node.wave = wave;
    }
    return node.wave;
  }
}
