package stagcc.back.expand;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.MemoryOrder;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Const;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.ir.rtl.Rtx;
import stagcc.ir.rtl.SymbolRef;
import stagcc.target.Mode;

/** Expands arithmetic, conversions, and accesses to memory. */
final class Operations {
  /** How many phis deep to look for proof that a register's upper half is clear. */
  private static final int MOST_PHIS = 8;

  /** How many instructions from a remainder to look for its quotient. */
  private static final int NEAR = 24;

  private final RtlBuilder out;
  private final List<Instruction> phisAssumed = new ArrayList<>();

  Operations(RtlBuilder out) {
    this.out = out;
  }

  void expand(Instruction instruction) {
    Mode mode = instruction.mode();
    switch (instruction.opcode()) {
      case LOAD -> {
        out.define(
            instruction,
            RtlBuilder.load(
                instruction.width(),
                mode,
                address(instruction),
                instruction.has(Instruction.SIGNED)));
        out.block().insns.getLast().isVolatile = instruction.has(Instruction.VOLATILE);
      }
      case STORE ->
          out.store(instruction.width(), address(instruction), out.operand(instruction, 1))
                  .isVolatile =
              instruction.has(Instruction.VOLATILE);
      case TRUNCATE -> out.bind(instruction, out.view(out.operand(instruction, 0), mode));
      case SIGN_EXTEND, ZERO_EXTEND -> extend(instruction);
      case BIT_CAST -> {
        Rtx operand = out.operand(instruction, 0);
        if (mode.isInteger() == operand.mode.isInteger() || operand instanceof Const) {
          out.bind(
              instruction,
              out.view(
                  operand instanceof Const constant && mode == Mode.F32
                      ? Const.of(mode, constant.unsigned())
                      : operand,
                  mode));
        } else {
          out.define(instruction, Operation.of(Code.BIT_CAST, mode, operand));
        }
      }
      case COMPARE -> out.define(instruction, comparison(instruction, mode));
      case SELECT ->
          out.define(
              instruction,
              new Operation(
                  Code.IF_THEN_ELSE,
                  mode,
                  comparison(instruction, Mode.VOID),
                  out.operand(instruction, 2),
                  out.operand(instruction, 3)));
      case EXTRACT ->
          out.define(
              instruction,
              Operation.of(
                  Code.VEC_EXTRACT, mode, out.operand(instruction, 0), immediate(instruction)));
      case INSERT -> insert(instruction);
      case SHUFFLE ->
          out.define(
              instruction,
              out.machine.shuffle(
                  out.operand(instruction, 0), out.operand(instruction, 1), instruction.lanes()));
      case REMAINDER, REMAINDER_UNSIGNED -> remainder(instruction);
      case THREAD_ADDRESS -> threadAddress(instruction);
      case PREFETCH ->
          out.emit(
              new Operation(
                  Code.PREFETCH,
                  Mode.VOID,
                  out.operand(instruction, 0),
                  immediate(instruction),
                  Const.of(Mode.I32, instruction.has(Instruction.FOR_WRITING) ? 1 : 0)));
      default -> {
        if (instruction.opcode().isAtomic()) {
          atomic(instruction);
        } else {
          arithmetic(instruction);
        }
      }
    }
  }

  /** The comparison of an instruction's first two operands, with any constant second. */
  Rtx comparison(Instruction instruction, Mode mode) {
    Rtx left = out.operand(instruction, 0);
    Rtx right = out.operand(instruction, 1);
    return left.code == Code.CONST_INT
        ? Operation.of(Code.of(instruction.condition().swapped()), mode, right, left)
        : Operation.of(Code.of(instruction.condition()), mode, left, right);
  }

  private Rtx address(Instruction access) {
    return Operation.offset(out.operand(access, 0), access.immediate());
  }

  private static Const immediate(Instruction instruction) {
    return Const.of(Mode.I32, instruction.immediate());
  }

  /** If the quotient is wanted too, one division serves for both. */
  private void remainder(Instruction instruction) {
    Instruction quotient =
        out.machine.settings.level().optimizes() ? quotientNear(instruction) : null;
    if (quotient == null) {
      arithmetic(instruction);
      return;
    }
    arithmetic(quotient);
    Rtx product =
        Operation.of(
            Code.MULT, instruction.mode(), out.value(quotient), out.operand(instruction, 1));
    out.define(
        instruction,
        Operation.of(
            Code.MINUS, instruction.mode(), out.operand(instruction, 0), out.compute(product)));
  }

  private static @Nullable Instruction quotientNear(Instruction remainder) {
    Opcode wanted = remainder.opcode() == Opcode.REMAINDER ? Opcode.DIVIDE : Opcode.DIVIDE_UNSIGNED;
    Instruction at = remainder;
    for (int steps = 0; steps < NEAR && at.previous() != null; steps++) {
      at = requireNonNull(at.previous());
    }
    for (int steps = 0; steps < 2 * NEAR && at != null; steps++, at = at.next()) {
      if (at.opcode() == wanted
          && at.operand(0).isSame(remainder.operand(0))
          && at.operand(1).isSame(remainder.operand(1))) {
        return at;
      }
    }
    return null;
  }

  private void arithmetic(Instruction instruction) {
    if (out.find(instruction) != null) {
      return;
    }
    Code code = code(instruction);
    Mode mode = instruction.mode();
    Rtx left = out.operand(instruction, 0);
    if (code.arity() == 1) {
      out.define(instruction, Operation.of(code, mode, left));
      return;
    }
    Rtx right = out.operand(instruction, 1);
    if (right instanceof Const constant && instruction.opcode().isShift()) {
      long count = constant.value & (mode.lane().bits() - 1);
      if (count == 0 && mode.isVector()) {
        out.bind(instruction, left);
        return;
      }
      right = Const.of(Mode.I32, count);
    } else if (code == Code.MINUS && right.code == Code.CONST_INT) {
      code = Code.PLUS;
      right = Const.of(mode, -((Const) right).value);
    }
    boolean swap = left instanceof Const && code.swapped(mode) == code;
    out.define(instruction, Operation.of(code, mode, swap ? right : left, swap ? left : right));
  }

  private void insert(Instruction instruction) {
    Rtx scalar = out.operand(instruction, 1);
    if (instruction.operand(0) instanceof Constant vector
        && vector.isUndefined()
        && instruction.immediate() == 0) {
      // A float's register is a vector's first lane.
      Rtx real =
          scalar.mode.isFloat()
              ? scalar
              : out.compute(
                  Operation.of(
                      Code.BIT_CAST, scalar.mode == Mode.I32 ? Mode.F32 : Mode.F64, scalar));
      out.bind(instruction, out.view(real, instruction.mode()));
    } else {
      out.define(
          instruction,
          new Operation(
              Code.VEC_INSERT,
              instruction.mode(),
              out.operand(instruction, 0),
              scalar,
              immediate(instruction)));
    }
  }

  private void extend(Instruction instruction) {
    Rtx operand = out.operand(instruction, 0);
    boolean signed = instruction.opcode() == Opcode.SIGN_EXTEND;

    if (operand instanceof Const constant) {
      Const low = Const.of(instruction.width(), constant.value);
      out.bind(instruction, Const.of(instruction.mode(), signed ? low.value : low.unsigned()));
    } else if (!signed
        && instruction.width() == Mode.I32
        // The extension of a comparison is left for patterns to absorb.
        && instruction.operand(0).opcode() != Opcode.COMPARE
        && hasClearUpperHalf(instruction.operand(0))) {
      out.bind(instruction, out.view(operand, Mode.I64));
    } else {
      out.define(
          instruction,
          Operation.of(
              signed ? Code.SIGN_EXTEND : Code.ZERO_EXTEND,
              instruction.mode(),
              out.narrow(operand, instruction.width())));
    }
  }

  /** On both CPUs, an instruction that computes an I32 clears the rest of its register. */
  boolean hasClearUpperHalf(Value value) {
    phisAssumed.clear();
    return isClearAbove(value);
  }

  private boolean isClearAbove(Value value) {
    if (!(value instanceof Instruction instruction)) {
      return value instanceof Constant constant && !constant.isUndefined();
    }
    return switch (instruction.opcode()) {
      case ADD, SUBTRACT, MULTIPLY, NEGATE, AND, OR, XOR, NOT, LOAD, COMPARE, SELECT, BYTE_SWAP ->
          true;
      case DIVIDE,
          DIVIDE_UNSIGNED,
          REMAINDER,
          REMAINDER_UNSIGNED,
          MIN,
          MAX,
          MIN_UNSIGNED,
          MAX_UNSIGNED ->
          true;
      case ABS, LEADING_ZEROS, TRAILING_ZEROS, POPULATION_COUNT, FLOAT_TO_INTEGER, BIT_CAST -> true;
      case SIGN_EXTEND, ZERO_EXTEND -> instruction.width() != Mode.I32;
      case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED, ROTATE_LEFT, ROTATE_RIGHT -> true;
      case PHI ->
          phisAssumed.contains(instruction)
              || (phisAssumed.size() < MOST_PHIS && allHaveClearUpperHalves(instruction));
      default -> false;
    };
  }

  private boolean allHaveClearUpperHalves(Instruction phi) {
    phisAssumed.add(phi);
    boolean clear = phi.operandCount() > 1 && phi.operandCount() <= MOST_PHIS;
    for (int i = 0; clear && i < phi.operandCount(); i++) {
      clear = isClearAbove(phi.operand(i));
    }
    return clear;
  }

  private void threadAddress(Instruction instruction) {
    Symbol symbol = (Symbol) instruction.operand(0);
    SymbolRef reference = out.symbols.of(symbol);
    boolean apple = out.machine.settings.target().isApple();
    if (!apple && symbol.tlsModel() == Symbol.TlsModel.LOCAL_EXEC) {
      out.define(instruction, Operation.of(Code.TLS_LOCAL_EXEC, Mode.I64, reference));
    } else if (!apple && symbol.tlsModel() == Symbol.TlsModel.INITIAL_EXEC) {
      out.define(instruction, Operation.of(Code.TLS_INITIAL_EXEC, Mode.I64, reference));
    } else {
      Reg result = Reg.of(Mode.I64, out.machine.convention.integerResults().getFirst());
      out.set(result, Operation.of(Code.TLS_DYNAMIC, Mode.I64, reference)).clobbers =
          out.machine.callClobbers();
      out.function.makesCalls = true;
      out.define(instruction, result);
    }
  }

  private void atomic(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    MemoryOrder order = instruction.order();
    if (opcode == Opcode.FENCE) {
      out.emit(Operation.of(Code.FENCE, Mode.VOID, Const.of(Mode.I32, order.ordinal())));
      return;
    }
    Mode width = instruction.width();
    Rtx address = out.operand(instruction, 0);
    Rtx value =
        instruction.operandCount() > 1 ? out.view(out.operand(instruction, 1), width) : null;
    if (opcode == Opcode.ATOMIC_STORE && order == MemoryOrder.RELAXED) {
      out.store(width, address, out.operand(instruction, 1)).isVolatile = true;
    } else if (opcode == Opcode.ATOMIC_STORE) {
      out.emit(
          new Operation(
              order == MemoryOrder.SEQUENTIAL ? Code.STORE_SEQUENTIAL : Code.STORE_RELEASE,
              width,
              address,
              value,
              null));
    } else if (opcode == Opcode.ATOMIC_LOAD && order == MemoryOrder.RELAXED) {
      out.define(instruction, RtlBuilder.load(width, instruction.mode(), address, false));
      out.block().insns.getLast().isVolatile = true;
    } else {
      Rtx desired =
          instruction.operandCount() > 2 ? out.view(out.operand(instruction, 2), width) : null;
      Reg old = out.compute(new Operation(code(instruction), width, address, value, desired));
      if (width == instruction.mode()) {
        out.bind(instruction, old);
      } else {
        out.define(instruction, Operation.of(Code.ZERO_EXTEND, Mode.I32, out.narrow(old, width)));
      }
    }
  }

  private static Code code(Instruction instruction) {
    boolean signed = instruction.has(Instruction.SIGNED) || instruction.mode().lane().isFloat();
    return switch (instruction.opcode()) {
      case ADD -> Code.PLUS;
      case SUBTRACT -> Code.MINUS;
      case MULTIPLY -> Code.MULT;
      case DIVIDE -> Code.DIV;
      case DIVIDE_UNSIGNED -> Code.UDIV;
      case REMAINDER -> Code.MOD;
      case REMAINDER_UNSIGNED -> Code.UMOD;
      case NEGATE -> Code.NEG;
      case ABS -> Code.ABS;
      case MIN -> Code.SMIN;
      case MAX -> Code.SMAX;
      case MIN_UNSIGNED -> Code.UMIN;
      case MAX_UNSIGNED -> Code.UMAX;
      case MULTIPLY_HIGH -> Code.SMUL_HIGHPART;
      case MULTIPLY_HIGH_UNSIGNED -> Code.UMUL_HIGHPART;
      case MULTIPLY_OVERFLOWS -> Code.SMUL_OVERFLOWS;
      case MULTIPLY_OVERFLOWS_UNSIGNED -> Code.UMUL_OVERFLOWS;
      case AND -> Code.AND;
      case OR -> Code.IOR;
      case XOR -> Code.XOR;
      case NOT -> Code.NOT;
      case SHIFT_LEFT -> Code.ASHIFT;
      case SHIFT_RIGHT -> Code.ASHIFTRT;
      case SHIFT_RIGHT_UNSIGNED -> Code.LSHIFTRT;
      case ROTATE_LEFT -> Code.ROTATE;
      case ROTATE_RIGHT -> Code.ROTATERT;
      case LEADING_ZEROS -> Code.CLZ;
      case TRAILING_ZEROS -> Code.CTZ;
      case POPULATION_COUNT -> Code.POPCOUNT;
      case BYTE_SWAP -> Code.BSWAP;
      case SQRT -> Code.SQRT;
      case COPY_SIGN -> Code.COPYSIGN;
      case INTEGER_TO_FLOAT -> Code.FLOAT;
      case FLOAT_TO_INTEGER -> Code.FIX;
      case FLOAT_CONVERT -> Code.FLOAT_CONVERT;
      case SPLAT -> Code.VEC_DUPLICATE;
      case WIDEN_LOW -> signed ? Code.VEC_UNPACKS_LO : Code.VEC_UNPACKU_LO;
      case WIDEN_HIGH -> signed ? Code.VEC_UNPACKS_HI : Code.VEC_UNPACKU_HI;
      case NARROW -> Code.VEC_PACK_TRUNC;
      case ATOMIC_LOAD -> Code.LOAD_ACQUIRE;
      case ATOMIC_EXCHANGE -> Code.ATOMIC_EXCHANGE;
      case ATOMIC_ADD -> Code.ATOMIC_ADD;
      case ATOMIC_AND -> Code.ATOMIC_AND;
      case ATOMIC_OR -> Code.ATOMIC_IOR;
      case ATOMIC_XOR -> Code.ATOMIC_XOR;
      case ATOMIC_NAND -> Code.ATOMIC_NAND;
      case ATOMIC_COMPARE_EXCHANGE -> Code.ATOMIC_COMPARE_EXCHANGE;
      default -> throw new IllegalStateException("cannot expand " + instruction.opcode());
    };
  }
}
