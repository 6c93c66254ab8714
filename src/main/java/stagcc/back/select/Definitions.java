package stagcc.back.select;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.BasicBlock;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Insn;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.RtlFunction;
import stagcc.ir.rtl.Rtx;

/** For each pseudo-register, the instruction that defines it and how many read it. */
final class Definitions {
  /** What is known of one register. */
  static final class Entry {
    /** Its only definition, while that is pure and has not been selected. */
    @Nullable Insn insn;

    @Nullable BasicBlock block;

    /** If its definition reads memory, the number of writes before that; otherwise -1. */
    int epoch = -1;

    int writes;
    int reads;

    /** As {@link #reads} before selection began. */
    int originalReads;

    /** How many of those were the address of an access. */
    int addressReads;

    /** The last block in which an instruction that has been selected reads it. */
    @Nullable BasicBlock readIn;

    boolean isDead;

    /**
     * For a loop's variable: the earliest register that is it plus a constant, and replaces it next
     * time round.
     */
    @Nullable Reg successor;
  }

  private @Nullable Entry[] entries;
  private int epoch;

  Definitions(RtlFunction function) {
    entries = new Entry[function.registerLimit()];
    for (BasicBlock block : function.blocks) {
      for (int i = 0; i < block.insns.size(); i++) {
        Insn insn = block.insns.get(i);
        boolean barrier = isBarrier(insn);
        scan(insn, block, barrier);
        epoch += barrier ? 1 : 0;
      }
    }
    for (Entry entry : entries) {
      if (entry != null) {
        entry.originalReads = entry.reads;
      }
    }
  }

  /** How many instructions are barriers. */
  int epochs() {
    return epoch;
  }

  /** Whether no load may move past an instruction. */
  static boolean isBarrier(Insn insn) {
    if (insn.isVolatile || insn.code() != Code.SET) {
      return true;
    }
    Operation set = (Operation) insn.body();
    return set.first().code != Code.REG || set.second().code.hasEffect();
  }

  Entry of(Reg register) {
    if (register.number >= entries.length) {
      entries = Arrays.copyOf(entries, register.number + register.number / 2);
    }
    Entry entry = entries[register.number];
    if (entry == null) {
      entry = new Entry();
      entries[register.number] = entry;
    }
    return entry;
  }

  /** The source of a register's definition, if that computes something in the register's mode. */
  static @Nullable Operation source(Entry entry, Reg register) {
    return entry.insn != null
            && ((Operation) entry.insn.body()).second() instanceof Operation source
            && source.mode == register.mode
        ? source
        : null;
  }

  /**
   * Counts the reads in an expression; {@code selected} is its block, once it has been selected.
   */
  void retain(@Nullable Rtx expression, @Nullable BasicBlock selected) {
    if (expression instanceof Reg register) {
      Entry entry = of(register);
      entry.reads++;
      entry.readIn = selected == null ? entry.readIn : selected;
    } else if (expression instanceof Operation operation) {
      for (int i = firstRead(operation); i < operation.code.arity(); i++) {
        retain(operation.operand(i), selected);
      }
    } else if (expression instanceof Address address) {
      retain(address.base, selected);
      retain(address.index, selected);
    }
  }

  /**
   * Takes back the reads in an expression, and with them each definition that nothing else reads.
   */
  void release(Rtx expression) {
    if (expression instanceof Reg register) {
      Entry entry = of(register);
      if (--entry.reads == 0) {
        kill(entry);
      }
    } else if (expression instanceof Operation operation) {
      for (int i = firstRead(operation); i < operation.code.arity(); i++) {
        release(operation.operand(i));
      }
    }
  }

  void kill(Entry entry) {
    if (entry.insn != null && !entry.isDead) {
      entry.isDead = true;
      release(entry.insn.body());
    }
  }

  private static int firstRead(Operation operation) {
    return operation.code == Code.SET && operation.first().code == Code.REG ? 1 : 0;
  }

  private void scan(Insn insn, BasicBlock block, boolean barrier) {
    if (insn.isSelected()) {
      for (int i = 0; i < insn.operands.length; i++) {
        if (insn.form.roles[i].writes() && insn.operands[i] instanceof Reg register) {
          of(register).writes += 2;
          of(register).insn = null;
        }
        retain(insn.operands[i], null);
      }
      return;
    }
    Operation body = (Operation) insn.body();
    retain(body, null);
    if (body.code != Code.SET) {
      return;
    }
    Rtx source = body.second();
    Rtx access =
        source.code == Code.SIGN_EXTEND || source.code == Code.ZERO_EXTEND
            ? ((Operation) source).first()
            : source;
    countAddress(access);
    countAddress(body.first());
    if (body.first() instanceof Reg register && register.isPseudo()) {
      Entry entry = of(register);
      entry.insn = ++entry.writes == 1 && !barrier ? insn : null;
      entry.block = block;
      Operation sum = source instanceof Reg next ? source(of(next), next) : null;
      if (sum != null
          && sum.code == Code.PLUS
          && sum.first().equals(register)
          && sum.second().code == Code.CONST_INT
          && (entry.successor == null || ((Reg) source).number < entry.successor.number)) {
        entry.successor = (Reg) source;
      }
      entry.epoch = access.code == Code.MEM ? epoch : -1;
    }
  }

  private void countAddress(Rtx access) {
    if (access.code == Code.MEM) {
      Rtx address = ((Operation) access).first();
      if ((address.code == Code.PLUS ? ((Operation) address).first() : address)
          instanceof Reg register) {
        of(register).addressReads++;
      }
    }
  }
}
