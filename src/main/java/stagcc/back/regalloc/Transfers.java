package stagcc.back.regalloc;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.BasicBlock;

/**
 * The moves that join the parts of split webs: between instructions, and on edges. It also decides
 * where each web is stored: after its definitions, or where it leaves a register, whichever runs
 * less often.
 */
final class Transfers {
  /** A web goes from one part to another; null stands for its home in memory. */
  record Transfer(Web web, @Nullable Interval from, @Nullable Interval to) {}

  /** An edge of the control-flow graph. */
  record Edge(BasicBlock source, BasicBlock target) {}

  /** A transfer before instruction {@code insn}, or else on an edge. */
  private record Placed(Transfer transfer, int insn, @Nullable Edge edge, float frequency) {}

  /** By instruction, the transfers that happen at once just before it. */
  final @Nullable List<Transfer>[] before;

  final Map<Edge, List<Transfer>> onEdges = new LinkedHashMap<>();

  private final Positions positions;
  private final List<Placed> found = new ArrayList<>();

  @SuppressWarnings("unchecked")
  Transfers(Positions positions) {
    this.positions = positions;
    before = (List<Transfer>[]) new List<?>[positions.insns.length];
  }

  void add(Web web, List<Interval> parts) {
    Whereabouts whereabouts = new Whereabouts(parts);
    found.clear();
    for (int range = 0; range < whereabouts.count(); range++) {
      findWithinBlocks(web, whereabouts, range);
      findOnEdges(web, whereabouts, range);
    }
    boolean storeWhenWritten = web.constant == null && isCheaperToStoreWhenWritten(parts);
    for (Placed placed : found) {
      Interval from = placed.transfer.from;
      Interval to = placed.transfer.to;
      boolean needed =
          to == null
              ? from != null && from.isDirty && !storeWhenWritten
              : from == null || from.register != to.register;
      if (needed) {
        place(placed);
      }
    }
    for (Interval part : parts) {
      if (part.register == Interval.NO_REGISTER) {
        continue;
      }
      for (int i = 0; i < part.mentions.length; i++) {
        int mention = part.mentions[i];
        if (part.isReload) {
          placeBefore(Mention.insn(mention), new Transfer(web, null, part));
        } else if (storeWhenWritten && needsStore(part, i)) {
          placeBefore(Mention.insn(mention) + 1, new Transfer(web, part, null));
        }
      }
    }
  }

  /**
   * Whether a mention writes a value that the next instruction does not overwrite in its register.
   */
  private boolean needsStore(Interval part, int index) {
    int mention = part.mentions[index];
    int next = index + 1 < part.mentions.length ? part.mentions[index + 1] : mention;
    boolean overwritten =
        Mention.insn(next) == Mention.insn(mention) + 1
            && Mention.has(next, Mention.WRITES)
            && positions.blockAt(Mention.position(next))
                == positions.blockAt(Mention.position(mention));
    return Mention.has(mention, Mention.WRITES) && !overwritten;
  }

  private void findWithinBlocks(Web web, Whereabouts whereabouts, int range) {
    Interval part = whereabouts.part(range);
    int start = whereabouts.start(range);
    int end = whereabouts.end(range);
    if (start % 2 == 0
        && start != positions.start(positions.blockAt(start))
        && web.ranges.contains(start - 1)) {
      found.add(
          new Placed(
              new Transfer(web, whereabouts.at(start - 1), part),
              start / 2,
              null,
              positions.frequencyAt(start)));
    }
    if (end % 2 == 0
        && end != positions.end(positions.blockAt(end - 1))
        && web.ranges.contains(end)
        && whereabouts.at(end) == null) {
      found.add(
          new Placed(new Transfer(web, part, null), end / 2, null, positions.frequencyAt(end)));
    }
  }

  private void findOnEdges(Web web, Whereabouts whereabouts, int range) {
    Interval part = whereabouts.part(range);
    int start = whereabouts.start(range);
    int end = whereabouts.end(range);
    for (int b = positions.blockAt(start).index; b <= positions.blockAt(end - 1).index; b++) {
      BasicBlock block = positions.blocks[b];
      for (int i = 0; positions.start(block) >= start && i < block.predecessors.size(); i++) {
        BasicBlock source = block.predecessors.get(i);
        Interval from = whereabouts.at(positions.end(source) - 1);
        if (from != part && web.ranges.contains(positions.end(source) - 1)) {
          found.add(
              new Placed(
                  new Transfer(web, from, part),
                  0,
                  new Edge(source, block),
                  source.frequencyTo(block)));
        }
      }
      for (int i = 0; positions.end(block) <= end && i < block.successors.size(); i++) {
        BasicBlock target = block.successors.get(i);
        if (whereabouts.at(positions.start(target)) == null
            && web.ranges.contains(positions.start(target))) {
          found.add(
              new Placed(
                  new Transfer(web, part, null),
                  0,
                  new Edge(block, target),
                  block.frequency * block.probability(i)));
        }
      }
    }
  }

  /** Marks the dirty parts, and compares the two ways of keeping the home up to date. */
  private boolean isCheaperToStoreWhenWritten(List<Interval> parts) {
    float whenWritten = 0;
    for (Interval part : parts) {
      for (int i = 0; i < part.mentions.length; i++) {
        if (part.register != Interval.NO_REGISTER && needsStore(part, i)) {
          int position = Mention.position(part.mentions[i]);
          boolean endsBlock = position + 2 == positions.end(positions.blockAt(position));
          part.isDirty = true;
          whenWritten += endsBlock ? Float.POSITIVE_INFINITY : positions.frequencyAt(position);
        }
      }
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Placed placed : found) {
        Interval to = placed.transfer.to;
        if (to != null
            && !to.isDirty
            && placed.transfer.from != null
            && placed.transfer.from.isDirty) {
          to.isDirty = true;
          changed = true;
        }
      }
    }
    float whenLeaving = 0;
    for (Placed placed : found) {
      Interval from = placed.transfer.from;
      whenLeaving +=
          placed.transfer.to == null && from != null && from.isDirty ? placed.frequency : 0;
    }
    return whenWritten <= whenLeaving;
  }

  private void place(Placed placed) {
    if (placed.edge == null) {
      placeBefore(placed.insn, placed.transfer);
    } else {
      onEdges.computeIfAbsent(placed.edge, _ -> new ArrayList<>()).add(placed.transfer);
    }
  }

  private void placeBefore(int insn, Transfer transfer) {
    List<Transfer> list = before[insn];
    if (list == null) {
      list = new ArrayList<>(2);
      before[insn] = list;
    }
    list.add(transfer);
  }
}
