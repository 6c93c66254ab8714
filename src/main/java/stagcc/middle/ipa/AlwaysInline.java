package stagcc.middle.ipa;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Symbol;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Program;
import stagcc.middle.edit.Edges;

/** Inlines the functions that demand it. This happens at every level, before anything else. */
public final class AlwaysInline {
  private final Program program;
  private final Set<GimpleFunction> started = new HashSet<>();
  private final Map<GimpleFunction, Optional<String>> obstacles = new HashMap<>();

  private AlwaysInline(Program program) {
    this.program = program;
  }

  public static void run(Program program) {
    AlwaysInline pass = new AlwaysInline(program);
    for (GimpleFunction function : program.unit().functions()) {
      boolean involved = false;
      for (Symbol symbol : program.references(function)) {
        involved |= symbol.has(Symbol.Attribute.ALWAYS_INLINE);
      }
      if (involved) {
        pass.expand(function);
      }
    }
  }

  private void expand(GimpleFunction function) {
    if (!started.add(function)) {
      return;
    }
    List<Instruction> calls = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Symbol callee = at.callee();
        if (callee != null && callee.has(Symbol.Attribute.ALWAYS_INLINE) && callee.body() != null) {
          calls.add(at);
        }
      }
    }
    Context context = new Context(program, function, false);
    // From the last call back, so that splitting a long block moves each instruction once.
    for (Instruction call : calls.reversed()) {
      GimpleFunction callee = Objects.requireNonNull(Objects.requireNonNull(call.callee()).body());
      expand(callee);
      // A recursive call stays a call, as does one that a definition elsewhere can serve.
      Optional<String> obstacle = obstacles.get(callee);
      if (obstacle != null && obstacle.isEmpty() && Splice.fits(call, callee)) {
        Splice.inline(context, call, callee);
      }
    }
    if (!calls.isEmpty()) {
      Edges.dropUnreachable(function);
      program.setReferences(function, null);
    }
    if (function.symbol().has(Symbol.Attribute.ALWAYS_INLINE)) {
      obstacles.put(function, Optional.ofNullable(obstacle(function)));
    }
  }

  /** Why a body cannot be copied into another function, or null. */
  static @Nullable String obstacle(GimpleFunction function) {
    for (Label label : function.labels()) {
      if (label.block() != null || label.isInData()) {
        return "it keeps the address of a label";
      }
    }
    boolean forced = function.symbol().has(Symbol.Attribute.ALWAYS_INLINE);
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        String obstacle =
            switch (at.opcode()) {
              case REGISTER_SAVE_AREA, INCOMING_ARGUMENTS -> "it uses variable arguments";
              case INDIRECT_JUMP -> "it has a computed goto";
              case FRAME_ADDRESS, RETURN_ADDRESS -> forced ? null : "it inspects its frame";
              case ALLOCA -> forced ? null : "it allocates on the stack";
              case ASM, ASM_GOTO ->
                  forced || !at.assembly().template().contains(":")
                      ? null
                      : "its assembly may define a label";
              case CALL -> at.has(Instruction.RETURNS_TWICE) ? "it uses setjmp" : null;
              default -> null;
            };
        if (obstacle != null) {
          return obstacle;
        }
      }
    }
    return null;
  }
}
