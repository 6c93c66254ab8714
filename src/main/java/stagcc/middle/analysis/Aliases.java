package stagcc.middle.analysis;

import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.settings.Flag;
import stagcc.target.Mode;

/**
 * Says whether accesses can touch the same bytes: by their offsets, their origins and their types.
 */
public final class Aliases {
  private final Program program;
  private final Origins origins;
  private final boolean byType;
  private final @Nullable Effects[] effects;

  public Aliases(Context context) {
    program = context.program();
    origins = new Origins(context);
    byType = context.settings().has(Flag.STRICT_ALIASING);
    effects = new Effects[context.function().valueLimit()];
  }

  public Origins origins() {
    return origins;
  }

  /** What a load reads, or what a store, a copy or a fill writes. */
  public Access access(Instruction at) {
    return at.opcode() == Opcode.LOAD || at.opcode() == Opcode.STORE
        ? access(at, at.operand(0))
        : block(at, 0);
  }

  /** What a load or a store would touch with another address. */
  public Access access(Instruction at, Value address) {
    return make(address, at.immediate(), at.width().size(), at.width(), at.tag());
  }

  /** The bytes at operand {@code index} of a copy or a fill. */
  public Access block(Instruction at, int index) {
    long size =
        at.operand(2) instanceof Constant bytes && bytes.value() >= 0
            ? Math.min(bytes.value(), Access.UNBOUNDED)
            : Access.UNBOUNDED;
    return make(at.operand(index), 0, size, Mode.VOID, AliasTag.ANY);
  }

  private Access make(Value address, long offset, long size, Mode width, AliasTag tag) {
    if (address instanceof Instruction sum
        && sum.opcode() == Opcode.ADD
        && sum.operand(1) instanceof Constant constant
        && constant.value() == (int) constant.value()) {
      return new Access(
          sum.operand(0), offset + constant.value(), size, width, tag, origins.of(address));
    }
    return new Access(address, offset, size, width, tag, origins.of(address));
  }

  /** For accesses whose bases have the same values, as they do within one iteration of a loop. */
  public boolean mayAlias(Access a, Access b) {
    if (a.base().isSame(b.base())) {
      return a.offset() < b.offset() + b.size() && b.offset() < a.offset() + a.size();
    }
    return mayShareObject(a, b) && !isIndexedApart(a, b) && !isIndexedApart(b, a);
  }

  /** Whether one is reached from the other's base by an index that is too small to come near it. */
  private static boolean isIndexedApart(Access indexed, Access fixed) {
    if (!(indexed.base() instanceof Instruction sum)
        || sum.opcode() != Opcode.ADD
        || (sum.operand(0) != fixed.base() && sum.operand(1) != fixed.base())) {
      return false;
    }
    long most = KnownBits.possible(sum.operand(sum.operand(0) == fixed.base() ? 1 : 0));
    return most >= 0
        && most < Access.UNBOUNDED
        && (fixed.offset() + fixed.size() <= indexed.offset()
            || indexed.offset() + most + indexed.size() <= fixed.offset());
  }

  /** For a load or a store. Most questions are answered without finding an origin. */
  private boolean touches(Instruction at, Access access) {
    return at.operand(0) == access.base() ? access.meets(at) : mayAlias(access(at), access);
  }

  /** Ignores offsets, so it also holds between iterations. */
  public boolean mayShareObject(Access a, Access b) {
    return (!byType || a.tag().mayAlias(b.tag())) && mayMeet(a.origin(), b.origin());
  }

  private boolean mayMeet(@Nullable Value a, @Nullable Value b) {
    if (a == b) {
      return true;
    }
    if (a != null && b != null) {
      // Only a symbol is old enough for an ordinary parameter to point into it.
      Value object = Origins.isObject(a) ? a : b;
      if (Origins.isObject(a) && Origins.isObject(b)) {
        return false;
      }
      if (Origins.isObject(object) && !(object instanceof Symbol)) {
        return false;
      }
    }
    return !origins.isHidden(a) && !origins.isHidden(b);
  }

  public Effects effects(Instruction call) {
    if (call.id() >= effects.length) {
      return Effects.of(call, program);
    }
    Effects known = effects[call.id()];
    if (known == null) {
      known = Effects.of(call, program);
      effects[call.id()] = known;
    }
    return known;
  }

  public boolean mayWrite(Instruction at, Access access) {
    return at.opcode().hasEffect()
        && !isConstant(access)
        && switch (at.opcode()) {
          case STORE -> touches(at, access);
          case MEMORY_COPY, MEMORY_SET -> mayAlias(access(at), access);
          case CALL -> isShared(access) && mayWrite(effects(at), access);
          case ASM, ASM_GOTO -> isShared(access) && at.assembly().writesMemory();
          case STACK_RESTORE -> access.origin() == null;
          default -> at.opcode().isAtomic() && isShared(access);
        };
  }

  public boolean mayRead(Instruction at, Access access) {
    return switch (at.opcode()) {
      case LOAD -> touches(at, access);
      case MEMORY_COPY -> mayAlias(block(at, 1), access);
      case CALL -> isShared(access) && (effects(at).reads() || !effects(at).returns());
      case ASM, ASM_GOTO, TRAP -> isShared(access);
      default -> at.opcode().isAtomic() && isShared(access);
    };
  }

  private static boolean isConstant(Access access) {
    return access.origin() instanceof Symbol symbol && symbol.has(Symbol.Attribute.READ_ONLY);
  }

  /** Whether code outside this call of the function can reach it. */
  public boolean isShared(Access access) {
    return access.origin() instanceof Symbol || !origins.isHidden(access.origin());
  }

  private boolean mayWrite(Effects call, Access access) {
    if (call.writesAnything()) {
      return true;
    }
    for (Effects.Write write : call.writes()) {
      boolean hits =
          write.onlyErrno()
              ? access.size() >= Integer.BYTES
                  && (access.width() == Mode.I32 || access.width() == Mode.VOID)
                  && !(access.origin() instanceof Slot)
                  && mayMeet(null, access.origin())
              : (!byType
                      || write.tag().mayAlias(access.tag())
                      || (write.symbol() != null && write.symbol() == access.origin()))
                  && mayMeet(write.symbol(), access.origin());
      if (hits) {
        return true;
      }
    }
    return false;
  }

  /** Whether reading these bytes cannot fault, wherever it is done. */
  public static boolean isAlwaysValid(Access access) {
    long size =
        access.base() instanceof Slot slot
            ? slot.size()
            : access.base() instanceof Symbol symbol ? symbol.size() : -1;
    return access.offset() >= 0 && access.offset() + access.size() <= size;
  }
}
