package stagcc.back.select;

import org.jspecify.annotations.Nullable;
import stagcc.back.machine.Machine;
import stagcc.back.md.Matcher;
import stagcc.back.md.Pattern;
import stagcc.ir.rtl.Address;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.Rtx;
import stagcc.ir.rtl.SymbolRef;
import stagcc.target.Mode;

/**
 * Finds the richest addressing mode for an expression. It takes the expression apart as a sum, as
 * deeply as it may; if the CPU has no mode for the terms, it tries again less deeply.
 */
final class Addresses {
  private static final int MOST_DEPTH = 3;

  /** How selection's state bears on addresses. */
  interface Context {
    /** What may stand for a register in an address: of an access, or else one that is a value. */
    @Nullable Operation term(Reg register, boolean ofAccess);

    /** A register that holds an expression. */
    Reg force(Rtx expression);

    /** If a loop's variable has been stepped already, the set that did so. */
    @Nullable Operation step(Reg variable);

    /** Whether a symbol's address is better kept in a register here. */
    boolean avoidsSymbols();
  }

  private final Machine machine;
  private final Context context;

  private Mode access = Mode.VOID;
  private @Nullable Rtx base;
  private @Nullable Rtx index;
  private int shift;
  private boolean signedIndex;
  private long offset;
  private int absorbed;

  Addresses(Machine machine, Context context) {
    this.machine = machine;
    this.context = context;
  }

  /** What it costs to compute an expression as an address, beyond the one instruction. */
  int cost(Rtx expression) {
    boolean plausible =
        switch (expression.code) {
          case PLUS, ASHIFT, MULT, SYMBOL_REF, FRAME_SLOT -> true;
          default -> false;
        };
    if (!plausible || !analyze(expression, Mode.VOID)) {
      return Matcher.IMPOSSIBLE;
    }
    int computed =
        (base == null || staysAsBase(base) ? 0 : 1)
            + (index == null || index.code == Code.REG ? 0 : 1);
    return Pattern.UNIT_COST * (computed - absorbed);
  }

  /** The addressing mode for an access in some mode, or for none if that is VOID. */
  Address select(Rtx expression, Mode mode) {
    if (expression instanceof Address address) {
      return address;
    }
    if (expression.code == Code.FRAME_SLOT) {
      return Address.at(expression, 0);
    }
    if (!analyze(expression, mode)) {
      return Address.at(context.force(expression), 0);
    }
    if (base != null && takesOffset(base)) {
      base = Operation.offset(base, offset);
      offset = 0;
    }
    base = stepped(base, 0);
    index = stepped(index, shift);
    Rtx root = base == null || staysAsBase(base) ? base : context.force(base);
    Reg scaled = index == null ? null : context.force(index);
    if (root == null && shift == 1) {
      // Without a base, the offset would take four bytes.
      return new Address(expression.mode, null, scaled, scaled, false, 0, offset);
    }
    return root instanceof SymbolRef symbol
        ? new Address(expression.mode, symbol, null, scaled, signedIndex, shift, offset)
        : new Address(expression.mode, null, root, scaled, signedIndex, shift, offset);
  }

  /**
   * A term in terms of its new value, if it has one: the old one need not then be kept beside that.
   */
  private @Nullable Rtx stepped(@Nullable Rtx term, int scale) {
    Operation step =
        term instanceof Reg register && register.mode == Mode.I64 && access != Mode.VOID
            ? context.step(register)
            : null;
    if (step == null) {
      return term;
    }
    long rebased = offset - (((Const) ((Operation) step.second()).second()).value << scale);
    if (!machine.allowsAddress(access, Code.REG, index != null, rebased)) {
      return term;
    }
    offset = rebased;
    return step.first();
  }

  /**
   * Whether the offset has no room beside the index, but can be added to a constant base for
   * nothing.
   */
  private boolean takesOffset(Rtx term) {
    return (term.code == Code.FRAME_SLOT || term.code == Code.SYMBOL_REF)
        && access != Mode.VOID
        && index != null
        && !machine.allowsAddress(access, Code.REG, true, offset)
        && machine.allowsAddress(Mode.VOID, term.code, false, offset);
  }

  private boolean staysAsBase(Rtx term) {
    if (term.code == Code.SYMBOL_REF && access != Mode.VOID && context.avoidsSymbols()) {
      return false;
    }
    return term.code == Code.REG
        || ((term.code == Code.FRAME_SLOT || term.code == Code.SYMBOL_REF)
            && machine.allowsAddress(access, term.code, index != null, offset));
  }

  private boolean analyze(Rtx expression, Mode mode) {
    access = mode;
    for (int depth = MOST_DEPTH; depth > 0; depth--) {
      base = null;
      index = null;
      shift = 0;
      signedIndex = false;
      offset = 0;
      absorbed = 0;
      if (add(expression, depth)) {
        offset = expression.mode == Mode.I32 ? (int) offset : offset;
        if (isLegitimate(expression)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isLegitimate(Rtx expression) {
    if (base == null) {
      return index != null && machine.allowsAddress(access, Code.UNDEFINED, true, offset);
    }
    if (base.code != Code.REG && (staysAsBase(base) || takesOffset(base))) {
      return true;
    }
    return (access != Mode.VOID || base != expression)
        && machine.allowsAddress(access, Code.REG, index != null, offset);
  }

  private boolean add(Rtx term, int depth) {
    if (term instanceof Const constant) {
      offset += constant.value;
      return true;
    }
    Rtx inner = lookThrough(term);
    if (inner.code == Code.PLUS && depth > 0) {
      absorbed += inner == term ? 0 : 1;
      return add(((Operation) inner).first(), depth - 1)
          && add(((Operation) inner).second(), depth - 1);
    }
    if (index == null && base == null && tryMultiple(term, inner)) {
      return true;
    }
    if (index == null && tryIndex(term, inner)) {
      return true;
    }
    if (base == null) {
      base = term;
    } else if (index != null) {
      return false;
    } else if (term.code == Code.FRAME_SLOT || term.code == Code.SYMBOL_REF) {
      index = base;
      base = term;
    } else {
      index = term;
    }
    return true;
  }

  /** Takes a product by 2, 3, 5 or 9 as its operand plus a multiple of that. */
  private boolean tryMultiple(Rtx term, Rtx inner) {
    if (access != Mode.VOID
        || inner.code != Code.MULT
        || !(((Operation) inner).second() instanceof Const factor)
        || Long.bitCount(factor.value - 1) != 1
        || !machine.allowsIndex(access, Long.numberOfTrailingZeros(factor.value - 1), false)
        || !(((Operation) inner).first() instanceof Reg register)) {
      return false;
    }
    base = register;
    index = register;
    shift = Long.numberOfTrailingZeros(factor.value - 1);
    absorbed += inner == term ? 0 : 1;
    return true;
  }

  /** Takes a term as the index, if it is scaled or extended in a way that the CPU has. */
  private boolean tryIndex(Rtx term, Rtx inner) {
    int amount = 0;
    Rtx scaled = term;
    if (inner.code == Code.ASHIFT && ((Operation) inner).second() instanceof Const count) {
      amount = (int) count.value;
      scaled = ((Operation) inner).first();
    }
    Rtx extension = lookThrough(scaled);
    if ((extension.code == Code.SIGN_EXTEND || extension.code == Code.ZERO_EXTEND)
        && ((Operation) extension).first() instanceof Reg narrow
        && machine.allowsIndex(access, amount, true)) {
      index = narrow;
      signedIndex = extension.code == Code.SIGN_EXTEND;
    } else if (amount > 0 && machine.allowsIndex(access, amount, false)) {
      index = scaled;
    } else {
      return false;
    }
    shift = amount;
    absorbed += inner == term ? 0 : 1;
    return true;
  }

  private Rtx lookThrough(Rtx term) {
    Rtx definition =
        term instanceof Reg register ? context.term(register, access != Mode.VOID) : null;
    return definition == null ? term : definition;
  }
}
