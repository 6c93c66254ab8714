package stagcc.middle.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.target.Mode;

/**
 * Copies blocks within a function, and afterwards restores SSA form for all copies at once.
 *
 * <p>An instruction and its copies are a family. Until {@link #repair}, an operand that names any
 * member means "whichever member ran last", as if the family were one variable. So a pass may copy
 * and rewire many regions freely, provided that it removes no member meanwhile.
 */
public final class Duplicator {
  private final Context context;
  private final GimpleFunction function;
  private final Map<Instruction, Family> families = new HashMap<>();
  private final List<Family> inOrder = new ArrayList<>();

  private record Use(Instruction user, int index) {}

  private record Definition(Block block, Value value) {}

  private record Family(Instruction original, List<Definition> definitions, List<Use> uses) {}

  /** The copies of some blocks and of their instructions. */
  public static final class Copy {
    private final Map<Block, Block> blocks = new HashMap<>();
    private final Map<Value, Value> values = new HashMap<>();

    /** The copy of a block, or the block itself if it was not copied. */
    public Block of(Block original) {
      return blocks.getOrDefault(original, original);
    }

    public Value of(Value original) {
      return values.getOrDefault(original, original);
    }
  }

  public Duplicator(Context context) {
    this.context = context;
    this.function = context.function();
  }

  /**
   * Copies a region. Edges within it are copied; those that leave it keep their targets. Nothing
   * leads into the copy until the caller {@linkplain Edges#redirect redirects} edges.
   */
  public Copy copy(List<Block> region) {
    Copy copy = new Copy();
    for (Block block : region) {
      Block twin = function.newBlock();
      copy.blocks.put(block, twin);
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Instruction clone =
            function.newInstruction(
                at.opcode(),
                at.mode(),
                at.opcode() == Opcode.PHI ? new Value[0] : at.operands(),
                at.location(),
                at.scope());
        clone.copyAttributes(at);
        twin.insert(clone, null);
        copy.values.put(at, clone);
        if (at.mode() != Mode.VOID) {
          Family family = family(at);
          family.definitions.add(new Definition(twin, clone));
          families.put(clone, family);
        }
      }
    }
    for (Block block : region) {
      Block twin = copy.of(block);
      for (Instruction at = twin.first(); at != null; at = at.next()) {
        for (int i = 0; at.opcode() != Opcode.PHI && i < at.operandCount(); i++) {
          at.setOperand(i, copy.of(at.operand(i)));
        }
      }
      for (int i = 0; i < block.successorCount(); i++) {
        Block target = block.successor(i);
        twin.addSuccessor(copy.of(target));
        for (Instruction phi = target.firstPhi(); phi != null; phi = phi.nextPhi()) {
          ((Instruction) copy.of(phi)).addOperand(copy.of(phi.operand(block.indexInSuccessor(i))));
        }
      }
    }
    return copy;
  }

  /**
   * Says that after {@code block}, which holds no member of its family, {@code original} is {@code
   * value}.
   */
  public void redefine(Instruction original, Block block, Value value) {
    family(original).definitions.add(new Definition(block, value));
  }

  private Family family(Instruction member) {
    Family family = families.get(member);
    if (family == null) {
      family = new Family(member, new ArrayList<>(), new ArrayList<>());
      family.definitions.add(new Definition(member.block(), member));
      families.put(member, family);
      inOrder.add(family);
    }
    return family;
  }

  /**
   * Drops the blocks that are now unreachable, and gives each use the definition that reaches it.
   */
  public void repair() {
    Edges.dropUnreachable(function);
    if (inOrder.isEmpty()) {
      return;
    }
    Family[] byId = new Family[function.valueLimit()];
    families.forEach((member, family) -> byId[member.id()] = family);
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount(); i++) {
          if (at.operand(i) instanceof Instruction operand
              && byId[operand.id()] != null
              && operand.block() != placeOfUse(at, i)) {
            byId[operand.id()].uses.add(new Use(at, i));
          }
        }
      }
    }
    SsaUpdater updater = new SsaUpdater(context);
    for (Family family : inOrder) {
      updater.begin(family.original.mode(), family.original.variable());
      for (int i = 0; !family.uses.isEmpty() && i < family.definitions.size(); i++) {
        updater.define(family.definitions.get(i).block, family.definitions.get(i).value);
      }
      for (Use use : family.uses) {
        use.user.setOperand(use.index, updater.valueAtEnd(placeOfUse(use.user, use.index)));
      }
    }
    function
        .bindings()
        .removeIf(
            binding -> binding.value() instanceof Instruction value && families.containsKey(value));
  }

  private static Block placeOfUse(Instruction user, int index) {
    return user.opcode() == Opcode.PHI ? user.block().predecessor(index) : user.block();
  }
}
