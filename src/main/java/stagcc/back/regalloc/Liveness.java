package stagcc.back.regalloc;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Form;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.IntList;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.target.Mode;

/**
 * Finds where each register is alive. A pseudo-register is followed backwards from its uses to its
 * definitions, one at a time, so the work is in proportion to the result (Brandner et al.,
 * <i>Computing Liveness Sets for SSA-Form Programs</i>, 2011; the method needs no SSA form). A hard
 * register is alive only within a block, and is reserved there.
 *
 * <p>Where thousands of values live across thousands of blocks, that would be too much. Past a
 * budget, a value is simply taken to be alive all the way between its mentions.
 */
final class Liveness {
  private static final int NONE = -1;
  private static final int BASE_BUDGET = 1_000_000;
  private static final int BUDGET_PER_INSN = 40;

  private final RtlFunction function;
  private final Positions positions;
  private final Occupancy occupancy;

  // All mentions of pseudo-registers in order, with a chain through those of each register.
  private final IntList registers = new IntList();
  private final IntList mentions = new IntList();
  private final IntList following = new IntList();
  private final int[] firstMention;
  private final int[] lastMention;

  private final int[] hardWritten = new int[Reg.FIRST_PSEUDO];
  private int blockStart;
  private int lastCall;

  // By block: the last pseudo-register of which this was found to be true.
  private final int[] liveIn;
  private final int[] liveOut;
  private final int[] writtenIn;
  private final BitSet touched = new BitSet();
  private final IntList work = new IntList();

  /** How many more edges may be followed. */
  private long budget;

  private @Nullable Ranges cycles;

  Liveness(RtlFunction function, Positions positions, Occupancy occupancy) {
    this.function = function;
    this.positions = positions;
    this.occupancy = occupancy;
    budget = BASE_BUDGET + (long) BUDGET_PER_INSN * positions.insns.length;
    firstMention = new int[function.registerLimit()];
    lastMention = new int[function.registerLimit()];
    Arrays.fill(firstMention, NONE);
    liveIn = new int[positions.blocks.length];
    liveOut = new int[positions.blocks.length];
    writtenIn = new int[positions.blocks.length];
    for (BasicBlock block : positions.blocks) {
      blockStart = positions.start(block);
      for (int insn = blockStart / 2; insn < positions.end(block) / 2; insn++) {
        scan(insn);
      }
    }
  }

  /** A web for each pseudo-register that is mentioned, by number. */
  @Nullable Web[] webs() {
    @Nullable Web[] webs = new Web[firstMention.length];
    for (int pseudo = Reg.FIRST_PSEUDO; pseudo < webs.length; pseudo++) {
      if (firstMention[pseudo] != NONE) {
        webs[pseudo] = new Web(new Ranges(), function.mode(pseudo));
        build(pseudo, webs[pseudo]);
      }
    }
    return webs;
  }

  /**
   * Gives the webs their mentions, once it is settled which registers share one. A copy within a
   * web is none.
   *
   * @return the webs in the order of their first mentions
   */
  List<Web> distributeMentions(@Nullable Web[] webs) {
    List<Web> inOrder = new ArrayList<>();
    for (int i = 0; i < mentions.size(); i++) {
      Web web = requireNonNull(webs[registers.get(i)]);
      int mention = mentions.get(i);
      Insn insn = positions.insns[Mention.insn(mention)];
      if (insn.isCopy()
          && webs[((Reg) insn.operands[0]).number] == webs[((Reg) insn.operands[1]).number]) {
        continue;
      }
      int count = web.mentionCount;
      if (count > 0 && Mention.insn(web.mentions[count - 1]) == Mention.insn(mention)) {
        web.mentions[count - 1] |= mention | Mention.NEEDS_REGISTER;
        continue;
      }
      if (count == 0) {
        inOrder.add(web);
      }
      if (count == web.mentions.length) {
        web.mentions = Arrays.copyOf(web.mentions, Math.max(2, 2 * count));
      }
      web.mentions[web.mentionCount++] = mention;
    }
    for (Web web : inOrder) {
      summarize(web);
    }
    return inOrder;
  }

  private void summarize(Web web) {
    if (web.mentionCount < web.mentions.length) {
      web.mentions = Arrays.copyOf(web.mentions, web.mentionCount);
    }
    Insn definition = null;
    web.isRewritten = false;
    for (int mention : web.mentions) {
      if (Mention.has(mention, Mention.WRITES)) {
        web.isRewritten = definition != null;
        definition = positions.insns[Mention.insn(mention)];
      }
    }
    if (definition != null && !web.isRewritten && web.mode != Mode.F80 && definition.isConstant()) {
      web.constant = definition;
    }
  }

  private void scan(int index) {
    Insn insn = positions.insns[index];
    Form form = insn.form;
    Rtx[] operands = insn.operands;
    boolean writesHard = false;
    for (int i = 0; i < operands.length; i++) {
      if (operands[i] instanceof Reg register) {
        Form.Role role = form.roles[i];
        if (register.isPseudo() && role != Form.Role.NONE) {
          boolean memory = (form.memoryOperands & 1 << i) != 0 || insn.isCopy();
          note(register, index, flags(role) | (memory ? 0 : Mention.NEEDS_REGISTER));
        } else if (role.reads()) {
          readHard(register.number, index);
        }
        writesHard |= !register.isPseudo() && role.writes();
      } else {
        Address address = operands[i].address();
        if (address != null && form.roles[i] != Form.Role.NONE) {
          readInAddress(address.base, index);
          readInAddress(address.index, index);
        }
      }
    }
    for (long rest = insn.uses; rest != 0; rest &= rest - 1) {
      readHard(Long.numberOfTrailingZeros(rest), index);
    }
    for (int i = 0; writesHard && i < operands.length; i++) {
      if (operands[i] instanceof Reg register && !register.isPseudo() && form.roles[i].writes()) {
        writeHard(register.number, index, form.roles[i] == Form.Role.EARLY_DEFINITION);
      }
    }
    for (long rest = form.clobbers; rest != 0; rest &= rest - 1) {
      writeHard(Long.numberOfTrailingZeros(rest), index, true);
    }
    if (insn.clobbers != 0) {
      lastCall = 2 * index + 1;
      occupancy.reserveCall(lastCall);
    }
  }

  private static int flags(Form.Role role) {
    return switch (role) {
      case NONE, USE -> Mention.READS;
      case DEFINITION -> Mention.WRITES;
      case EARLY_DEFINITION -> Mention.WRITES | Mention.EARLY;
      case UPDATE -> Mention.READS | Mention.WRITES;
    };
  }

  private void readInAddress(@Nullable Rtx part, int insn) {
    if (part instanceof Reg register) {
      if (register.isPseudo()) {
        note(register, insn, Mention.READS | Mention.NEEDS_REGISTER);
      } else {
        readHard(register.number, insn);
      }
    }
  }

  private void readHard(int register, int insn) {
    occupancy.reserve(
        register, Math.max(hardWritten[register], Math.max(blockStart, lastCall)), 2 * insn + 1);
    hardWritten[register] = 2 * insn;
  }

  private void writeHard(int register, int insn, boolean early) {
    hardWritten[register] = 2 * insn + 1;
    occupancy.reserve(register, 2 * insn + (early ? 0 : 1), 2 * insn + 2);
    function.writtenRegisters |= 1L << register;
  }

  private void note(Reg register, int insn, int flags) {
    int pseudo = register.number;
    if (firstMention[pseudo] == NONE) {
      firstMention[pseudo] = mentions.size();
    } else {
      int last = lastMention[pseudo];
      if (Mention.insn(mentions.get(last)) == insn) {
        mentions.set(last, mentions.get(last) | flags | Mention.NEEDS_REGISTER);
        return;
      }
      following.set(last, mentions.size());
    }
    lastMention[pseudo] = mentions.size();
    registers.add(pseudo);
    mentions.add(Mention.of(insn, flags));
    following.add(NONE);
  }

  private BasicBlock blockOf(int link) {
    return positions.blockAt(Mention.position(mentions.get(link)));
  }

  private void build(int pseudo, Web web) {
    int link = firstMention[pseudo];
    BasicBlock first = blockOf(link);
    if (first == blockOf(lastMention[pseudo]) && !Mention.has(mentions.get(link), Mention.READS)) {
      buildInBlock(pseudo, web, first, link);
    } else if (budget < 0) {
      buildHull(pseudo, web);
    } else {
      propagate(pseudo);
      for (int b = touched.nextSetBit(0); b >= 0; b = touched.nextSetBit(b + 1)) {
        link = buildInBlock(pseudo, web, positions.blocks[b], link);
      }
      touched.clear();
    }
    int writes = 0;
    for (link = firstMention[pseudo]; link != NONE; link = following.get(link)) {
      writes += Mention.has(mentions.get(link), Mention.WRITES) ? 1 : 0;
    }
    web.isRewritten = writes > 1;
  }

  /** One range from the first mention to the last, and around any cycle that holds either. */
  private void buildHull(int pseudo, Web web) {
    if (cycles == null) {
      cycles = findCycles();
    }
    web.isOverestimated = true;
    int first = mentions.get(firstMention[pseudo]);
    int last = mentions.get(lastMention[pseudo]);
    web.ranges.append(
        cycles.startAround(Mention.start(first)), cycles.endAround(Mention.end(last) - 1));
  }

  /** The positions that lie between the two ends of a backward edge. */
  private Ranges findCycles() {
    Ranges spans = new Ranges();
    for (BasicBlock target : positions.blocks) {
      for (BasicBlock source : target.predecessors) {
        if (source.index >= target.index) {
          spans.append(positions.start(target), positions.end(source));
        }
      }
    }
    return spans;
  }

  private void propagate(int pseudo) {
    for (int link = firstMention[pseudo]; link != NONE; link = following.get(link)) {
      int block = blockOf(link).index;
      touched.set(block);
      if (Mention.has(mentions.get(link), Mention.READS)
          && writtenIn[block] != pseudo
          && liveIn[block] != pseudo) {
        liveIn[block] = pseudo;
        work.add(block);
      }
      if (Mention.has(mentions.get(link), Mention.WRITES)) {
        writtenIn[block] = pseudo;
      }
    }
    while (!work.isEmpty()) {
      List<BasicBlock> predecessors = positions.blocks[work.removeLast()].predecessors;
      for (int i = 0; i < predecessors.size(); i++) {
        int block = predecessors.get(i).index;
        budget--;
        liveOut[block] = pseudo;
        touched.set(block);
        if (writtenIn[block] != pseudo && liveIn[block] != pseudo) {
          liveIn[block] = pseudo;
          work.add(block);
        }
      }
    }
  }

  /** Adds the ranges within one block, and returns the first mention beyond it. */
  private int buildInBlock(int pseudo, Web web, BasicBlock block, int link) {
    int limit = positions.end(block);
    int start = positions.start(block);
    int end = start;
    for (;
        link != NONE && Mention.position(mentions.get(link)) < limit;
        link = following.get(link)) {
      int mention = mentions.get(link);
      if (!Mention.has(mention, Mention.READS)) {
        if (end > start) {
          web.ranges.append(start, end);
        }
        start = Mention.start(mention);
      }
      end = Mention.end(mention);
    }
    web.ranges.append(start, liveOut[block.index] == pseudo ? limit : end);
    return link;
  }
}
