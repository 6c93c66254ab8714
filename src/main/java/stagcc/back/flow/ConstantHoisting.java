package stagcc.back.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.back.regalloc.Moves;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Loop;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;

/**
 * Loads each constant or address once before a loop, and once between calls elsewhere. This costs
 * nothing where registers are short, since the allocator then loads it again where it is needed.
 */
public final class ConstantHoisting {
  /** How much more often a load must run than its new place, to be moved there. */
  private static final float LEAST_GAIN = 1.5f;

  private final RtlFunction function;
  private final Moves moves;
  private final int[] definitions;
  private final Map<Loop, BasicBlock> preheaders = new IdentityHashMap<>();
  private final Map<Loop, Map<List<Object>, Reg>> hoisted = new IdentityHashMap<>();

  private ConstantHoisting(RtlFunction function, Moves moves) {
    this.function = function;
    this.moves = moves;
    definitions = new int[function.registerLimit()];
    for (BasicBlock block : function.blocks) {
      for (Insn insn : block.insns) {
        for (int i = 0; i < insn.operands.length; i++) {
          if (insn.form.roles[i].writes() && insn.operands[i] instanceof Reg register) {
            definitions[register.number]++;
          }
        }
      }
    }
  }

  public static void hoist(RtlFunction function, Moves moves) {
    ConstantHoisting hoisting = new ConstantHoisting(function, moves);
    for (BasicBlock block : List.copyOf(function.blocks)) {
      hoisting.hoistFrom(block);
    }
    if (!hoisting.preheaders.isEmpty()) {
      hoisting.placePreheaders();
    }
  }

  private void hoistFrom(BasicBlock block) {
    Map<List<Object>, Reg> nearby = new HashMap<>();
    Loop loop = outermostWorthLeaving(block);
    for (int i = 0; i < block.insns.size(); i++) {
      Insn insn = block.insns.get(i);
      if (insn.clobbers != 0) {
        nearby.clear();
      }
      if (!insn.isConstant()
          || insn.form.code == Code.UNDEFINED
          || !(insn.operands[0] instanceof Reg register)
          || !register.isPseudo()
          || definitions[register.number] != 1) {
        continue;
      }
      List<Object> key = new ArrayList<>(Arrays.asList(insn.operands));
      key.set(0, insn.form);
      Reg earlier =
          (loop == null ? nearby : hoisted.computeIfAbsent(loop, _ -> new HashMap<>()))
              .putIfAbsent(key, register);
      if (earlier != null) {
        block.insns.set(i, moves.move(register, earlier, insn));
      } else if (loop != null) {
        List<Insn> preheader = preheaders.computeIfAbsent(loop, this::newPreheader).insns;
        preheader.add(preheader.size() - 1, block.insns.remove(i--));
      }
    }
  }

  private static @Nullable Loop outermostWorthLeaving(BasicBlock block) {
    Loop best = null;
    float frequency = block.frequency;
    for (Loop loop = block.loop;
        loop != null && !loop.hasSideEntry && loop.header.label == null;
        loop = loop.parent) {
      if (loop.entryFrequency * LEAST_GAIN < frequency) {
        best = loop;
        frequency = loop.entryFrequency;
      }
    }
    return best;
  }

  private BasicBlock newPreheader(Loop loop) {
    BasicBlock preheader = function.newBlock();
    preheader.loop = loop.parent;
    preheader.frequency = loop.entryFrequency;
    preheader.insns.add(moves.jump(loop.header.insns.getFirst()));
    for (BasicBlock source : List.copyOf(loop.header.predecessors)) {
      if (!loop.contains(source)) {
        source.redirect(source.successors.indexOf(loop.header), preheader);
      }
    }
    preheader.addSuccessor(loop.header);
    return preheader;
  }

  private void placePreheaders() {
    List<BasicBlock> old =
        List.copyOf(function.blocks.subList(0, function.blocks.size() - preheaders.size()));
    function.blocks.clear();
    for (BasicBlock block : old) {
      BasicBlock preheader =
          block.loop != null && block.loop.header == block ? preheaders.get(block.loop) : null;
      if (preheader != null) {
        function.blocks.add(preheader);
      }
      function.blocks.add(block);
    }
    function.renumber();
  }
}
