package stagcc.back.regalloc;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Form;
import stagcc.ir.rtl.FrameSlot;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;
import stagcc.target.Mode;

/** Puts the allocator's decisions into the instructions. */
final class Rewriter {
  private final RtlFunction function;
  private final Positions positions;
  private final @Nullable Web[] webs;
  private final Moves moves;
  private final Transfers transfers;

  /** For each split web, its register at each of its mentions. */
  private final Map<Web, int[]> registersAtMentions = new IdentityHashMap<>();

  /** By size: where a value waits while a cycle of moves is broken. */
  private final Map<Integer, FrameSlot> waitingRooms = new HashMap<>();

  Rewriter(RtlFunction function, Positions positions, @Nullable Web[] webs, Moves moves) {
    this.function = function;
    this.positions = positions;
    this.webs = webs;
    this.moves = moves;
    transfers = new Transfers(positions);
  }

  void rewrite(List<Web> all) {
    List<Web> spilled = new ArrayList<>();
    for (Web web : all) {
      if (web.parts == null) {
        function.writtenRegisters |= 1L << web.register;
        continue;
      }
      transfers.add(web, web.parts);
      registersAtMentions.put(web, registersAtMentions(web, web.parts));
      if (web.constant == null) {
        spilled.add(web);
      }
    }
    assignSlots(spilled);
    for (BasicBlock block : positions.blocks) {
      rewrite(block);
    }
    transfers.onEdges.forEach(this::addToEdge);
  }

  private int[] registersAtMentions(Web web, List<Interval> parts) {
    int[] registers = new int[web.mentions.length];
    Arrays.fill(registers, Interval.NO_REGISTER);
    for (Interval part : parts) {
      if (part.register != Interval.NO_REGISTER) {
        function.writtenRegisters |= 1L << part.register;
        for (int mention : part.mentions) {
          registers[Arrays.binarySearch(web.mentions, mention)] = part.register;
        }
      }
    }
    return registers;
  }

  /** Webs share a slot if one ends before the other starts. */
  private void assignSlots(List<Web> spilled) {
    spilled.sort((a, b) -> Integer.compare(a.ranges.start(), b.ranges.start()));
    Map<Integer, PriorityQueue<Web>> tenantsBySize = new HashMap<>();
    for (Web web : spilled) {
      int size = web.mode.size();
      PriorityQueue<Web> tenants =
          tenantsBySize.computeIfAbsent(
              size,
              _ -> new PriorityQueue<>((a, b) -> Integer.compare(a.ranges.end(), b.ranges.end())));
      boolean vacant =
          !function.callsSetjmp
              && !tenants.isEmpty()
              && tenants.element().ranges.end() < web.ranges.start();
      web.slot = vacant ? tenants.remove().slot : newSlot(size);
      tenants.add(web);
    }
  }

  private FrameSlot newSlot(int size) {
    return function.newSlot(FrameSlot.Kind.SPILL, "", size, size);
  }

  private void rewrite(BasicBlock block) {
    List<Insn> out = block.insns;
    out.clear();
    for (int index = positions.start(block) / 2; index < positions.end(block) / 2; index++) {
      Insn insn = positions.insns[index];
      List<Transfers.Transfer> before = transfers.before[index];
      if (before != null) {
        sequence(before, insn, out);
      }
      if (insn.isCopy()) {
        rewriteCopy(insn, index, out);
      } else if (!isUnneededConstant(insn, index)) {
        for (int i = 0; i < insn.operands.length; i++) {
          if (insn.form.roles[i] != Form.Role.NONE) {
            insn.operands[i] = operand(insn.operands[i], index);
          }
        }
        out.add(insn);
      }
    }
  }

  private boolean isUnneededConstant(Insn insn, int index) {
    if (!insn.form.isPure || !(insn.operands[0] instanceof Reg register)) {
      return false;
    }
    Web web = webs[register.number];
    return web != null && web.constant == insn && register(web, index) == Interval.NO_REGISTER;
  }

  private void rewriteCopy(Insn copy, int index, List<Insn> out) {
    Web source = webs[((Reg) copy.operands[1]).number];
    if (source != null && source == webs[((Reg) copy.operands[0]).number]) {
      return;
    }
    Rtx to = operand(copy.operands[0], index);
    if (source != null
        && source.constant != null
        && register(source, index) == Interval.NO_REGISTER) {
      out.add(rematerialize(source.constant, ((Reg) to).number, copy));
      return;
    }
    Rtx from = operand(copy.operands[1], index);
    if (!to.equals(from)) {
      Insn move = moves.move(to, from, copy);
      copy.form = move.form;
      copy.operands = move.operands;
      out.add(copy);
    }
  }

  private Rtx operand(Rtx operand, int index) {
    if (operand instanceof Reg register) {
      Web web = webs[register.number];
      if (web == null) {
        return register;
      }
      int hard = register(web, index);
      return hard == Interval.NO_REGISTER
          ? memory(register.mode, requireNonNull(web.slot))
          : Reg.of(register.mode, hard);
    }
    Address address = operand.address();
    if (address == null || (!(address.base instanceof Reg) && address.index == null)) {
      return operand;
    }
    Address rewritten =
        address.with(
            address.base == null ? null : operand(address.base, index),
            address.index == null ? null : (Reg) operand(address.index, index));
    return operand == address ? rewritten : Operation.mem(operand.mode, rewritten);
  }

  private int register(Web web, int insn) {
    if (web.parts == null) {
      return web.register;
    }
    // A mention always has some flag, so the search ends just before it.
    int mention = -Arrays.binarySearch(web.mentions, Mention.of(insn, 0)) - 1;
    return requireNonNull(registersAtMentions.get(web))[mention];
  }

  private void addToEdge(Transfers.Edge edge, List<Transfers.Transfer> list) {
    BasicBlock source = edge.source();
    BasicBlock target = edge.target();
    List<Insn> code = new ArrayList<>();
    if (source.terminator().code() == Code.JUMP) {
      sequence(list, source.terminator(), code);
      source.insns.addAll(source.insns.size() - 1, code);
    } else if (target.predecessors.size() == 1) {
      sequence(list, target.insns.getFirst(), code);
      target.insns.addAll(0, code);
    } else {
      sequence(list, source.terminator(), code);
      function
          .splitEdge(source, source.successors.indexOf(target), moves.jump(source.terminator()))
          .insns
          .addAll(0, code);
    }
  }

  /** Orders simultaneous transfers: stores, then moves between registers, then loads. */
  private void sequence(List<Transfers.Transfer> list, Insn place, List<Insn> out) {
    List<Transfers.Transfer> copies = new ArrayList<>();
    for (Transfers.Transfer transfer : list) {
      Web web = transfer.web();
      if (transfer.to() == null) {
        out.add(
            moves.move(
                memory(web.mode, requireNonNull(web.slot)), register(web, transfer.from()), place));
      } else if (transfer.from() != null) {
        copies.add(transfer);
      }
    }
    sequenceCopies(copies, place, out);
    for (Transfers.Transfer transfer : list) {
      Web web = transfer.web();
      if (transfer.from() == null) {
        Reg to = register(web, transfer.to());
        out.add(
            web.constant != null
                ? rematerialize(web.constant, to.number, place)
                : moves.move(to, memory(web.mode, requireNonNull(web.slot)), place));
      }
    }
  }

  private void sequenceCopies(List<Transfers.Transfer> copies, Insn place, List<Insn> out) {
    long unread = 0;
    for (Transfers.Transfer copy : copies) {
      unread |= 1L << register(copy.web(), copy.from()).number;
    }
    Insn waiting = null;
    while (!copies.isEmpty()) {
      int ready = 0;
      while (ready < copies.size()
          && RegisterFile.contains(unread, requireNonNull(copies.get(ready).to()).register)) {
        ready++;
      }
      boolean inCycle = ready == copies.size();
      Transfers.Transfer copy = copies.remove(inCycle ? 0 : ready);
      Reg from = register(copy.web(), copy.from());
      Reg to = register(copy.web(), copy.to());
      unread &= ~(1L << from.number);
      if (inCycle) {
        if (waiting != null) {
          out.add(waiting);
        }
        Rtx room = memory(from.mode, waitingRooms.computeIfAbsent(from.mode.size(), this::newSlot));
        out.add(moves.move(room, from, place));
        waiting = moves.move(to, room, place);
      } else {
        out.add(moves.move(to, from, place));
      }
    }
    if (waiting != null) {
      out.add(waiting);
    }
  }

  private static Insn rematerialize(Insn constant, int register, Insn place) {
    Insn insn = place.derive(constant.form, constant.operands.clone());
    insn.operands[0] = Reg.of(constant.operands[0].mode, register);
    return insn;
  }

  private static Reg register(Web web, @Nullable Interval part) {
    return Reg.of(web.mode, requireNonNull(part).register);
  }

  private static Rtx memory(Mode mode, FrameSlot slot) {
    return Operation.mem(mode, Address.at(slot, 0));
  }
}
