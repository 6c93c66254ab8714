package stagcc.assembler.x86_64;

import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Branch;
import stagcc.assembler.unit.CodeSink;
import stagcc.assembler.unit.Encoder;
import stagcc.assembler.unit.Use;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Mnemonic;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Printer;
import stagcc.ir.asm.Register;
import stagcc.object.ByteWriter;
import stagcc.source.Diagnostics;
import stagcc.target.Target;

/** Encodes x86-64 instructions: the first form of the mnemonic that fits the operands wins. */
public final class X86Encoder implements Encoder {

  private static final int SUFFIX_SLOTS = Long.BYTES + 1;
  private static final int REX = 0x40;
  private static final int REX_W = 8;
  private static final int REX_R = 4;
  private static final int REX_X = 2;
  private static final int REX_B = 1;
  private static final int EXTENDED = 8;
  private static final int LOW_BITS = 7;
  private static final int FIELD_BITS = 3;
  private static final int ADDRESS_SIZE_PREFIX = 0x67;
  private static final int VEX_2 = 0xc5;
  private static final int VEX_3 = 0xc4;
  private static final int VEX_LONG = 4;
  private static final int VEX_REGISTER_MASK = 0xf;
  private static final int VEX_REX_POSITION = 5;
  private static final int HIGH_NIBBLE = 4;
  private static final int CALL_EXTENSION = 2;
  private static final int JUMP_EXTENSION = 4;
  private static final int MOD_DISPLACEMENT_8 = 0x40;
  private static final int MOD_DISPLACEMENT_32 = 0x80;
  private static final int MOD_REGISTER = 0xc0;

  /** The stack pointer's number, which in ModRM calls for a SIB byte and in SIB means no index. */
  private static final int SIB = 4;

  /** The frame pointer's number, which without a displacement means no base. */
  private static final int NO_BASE = 5;

  private static final int MOV_LOAD = 0x8b;
  private static final int TEST = 0x85;
  private static final int INDIRECT = 0xff;
  private static final int ARITHMETIC_LOAD_MASK = 0xc7;
  private static final int ARITHMETIC_LOAD = 0x03;
  private static final int JUMP_SHORT = 0xeb;
  private static final int JUMP_LONG = 0xe9;
  private static final int CONDITION_LONG = 0x10;
  private static final int ESCAPE_38 = 0x38;
  private static final List<Integer> VEX_PREFIXES = List.of(0x66, 0xf3, 0xf2);
  private static final int DWARF_RSP = 7;
  private static final int DWARF_RIP = 16;
  private static final int[] SEGMENT_PREFIXES = {0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65};
  private static final String[] NOPS = {
    "90",
    "6690",
    "0f1f00",
    "0f1f4000",
    "0f1f440000",
    "660f1f440000",
    "0f1f8000000000",
    "0f1f840000000000",
    "660f1f840000000000",
    "662e0f1f840000000000",
    "66662e0f1f840000000000"
  };

  public static final X86Encoder INSTANCE = new X86Encoder();

  private final byte[][] nops = new byte[NOPS.length][];

  /** The two lengths of each short branch opcode. */
  private final Branch.Form[] nearBranches = new Branch.Form[1 << Byte.SIZE];

  private final Branch.Form[] farBranches = new Branch.Form[1 << Byte.SIZE];

  /** The forms of each mnemonic and suffix, compiled on first use. */
  private final AtomicReferenceArray<Form[]> forms =
      new AtomicReferenceArray<>(
          InstructionSet.of(Target.Cpu.X86_64).mnemonics().size() * SUFFIX_SLOTS);

  private X86Encoder() {
    for (int i = 0; i < NOPS.length; i++) {
      nops[i] = HexFormat.of().parseHex(NOPS[i]);
    }
    for (int opcode = 0; opcode < nearBranches.length; opcode++) {
      nearBranches[opcode] = new Branch.Form(opcode, 2, 1, Use.BRANCH_8, Byte.BYTES);
      int length = opcode == JUMP_SHORT ? 1 : 2;
      long bytes =
          opcode == JUMP_SHORT
              ? JUMP_LONG
              : Form.TWO_BYTE_ESCAPE | opcode + CONDITION_LONG << Byte.SIZE;
      farBranches[opcode] =
          new Branch.Form(bytes, length + Integer.BYTES, length, Use.BRANCH_32, Integer.BYTES);
    }
  }

  @Override
  public FrameConventions frameConventions() {
    return new FrameConventions(1, DWARF_RSP, DWARF_RIP, Long.BYTES);
  }

  @Override
  public void pad(ByteWriter out, int count) {
    for (; count > 0; count -= nops.length) {
      out.bytes(nops[Math.min(count, nops.length) - 1]);
    }
  }

  @Override
  public void encode(Item.Instruction instruction, CodeSink out, Diagnostics diagnostics) {
    Operand[] operands = instruction.operands();
    Form form = select(instruction.mnemonic(), operands);
    if (form.reach != Form.Reach.NONE) {
      branch(form, (Expression) operands[0], out, instruction.location());
      return;
    }
    if (form.hasOtherSizes
        && instruction.mnemonic().suffixSize() == 0
        && !isSizedByRegister(form, operands)) {
      diagnostics.report(
          AssemblerMessage.GUESSED_OPERAND_SIZE, instruction.location(), instruction.mnemonic());
    }
    write(form, instruction, out);
  }

  private Form select(Mnemonic mnemonic, Operand[] operands) {
    if (!mnemonic.isKnown()) {
      throw AssemblerMessage.UNKNOWN_INSTRUCTION.reject(mnemonic);
    }
    int slot = mnemonic.id() * SUFFIX_SLOTS + mnemonic.suffixSize();
    Form[] candidates = forms.getAcquire(slot);
    if (candidates == null) {
      candidates = Form.of(mnemonic);
      forms.setRelease(slot, candidates);
    }
    long[] shapes = new long[operands.length];
    for (int i = 0; i < operands.length; i++) {
      shapes[i] = Shape.of(operands[i]);
    }
    for (Form form : candidates) {
      if (form.matches(shapes, shapes.length)) {
        return form;
      }
    }
    throw AssemblerMessage.INVALID_OPERANDS.reject(
        new Printer(Target.X86_64_LINUX).describe(mnemonic, operands));
  }

  private static boolean isSizedByRegister(Form form, Operand[] operands) {
    for (int i = 0; i < operands.length; i++) {
      if ((form.sizingOperands >> i & 1) != 0 && operands[i] instanceof Register) {
        return true;
      }
    }
    return false;
  }

  private void branch(Form form, Expression target, CodeSink out, int location) {
    if (form.reach == Form.Reach.EITHER) {
      int opcode = form.opcode[0] & 0xff;
      out.branch(new Branch(nearBranches[opcode], farBranches[opcode], target, location));
      return;
    }
    Use use = form.reach == Form.Reach.SHORT ? Use.BRANCH_8 : Use.BRANCH_32;
    out.bytes().bytes(form.opcode);
    out.fixup(use, target, use.field().size(), location);
    out.bytes().zeros(use.field().size());
  }

  private static void write(Form form, Item.Instruction instruction, CodeSink sink) {
    Operand[] operands = instruction.operands();
    Operand.Memory memory = null;
    int reg = form.extension;
    int rm = -1;
    int inOpcode = 0;
    int vvvv = 0;
    int trailing = form.trailer < 0 ? 0 : 1;
    int rex = form.wide ? REX | REX_W : 0;
    boolean highByte = false;
    for (int i = 0; i < operands.length; i++) {
      trailing += form.immediateSizes[i];
      if (operands[i] instanceof Register register) {
        int number = register.number();
        if (register.bank() == Register.Bank.HIGH_BYTE) {
          highByte = true;
          number += SIB;
        } else if (register.bank() == Register.Bank.BYTE && number >= SIB) {
          rex |= REX;
        }
        switch (form.slots[i]) {
          case REG -> reg = number;
          case RM -> rm = number;
          case BOTH -> reg = rm = number;
          case OPCODE -> inOpcode = number;
          case VVVV -> vvvv = number;
          case REGISTER_IN_IMMEDIATE -> trailing++;
          default -> {}
        }
      } else if (operands[i] instanceof Operand.Memory found) {
        memory = found;
      }
    }
    ByteWriter out = sink.bytes();
    rex |=
        (reg >= EXTENDED ? REX | REX_R : 0)
            | (rm >= EXTENDED || inOpcode >= EXTENDED ? REX | REX_B : 0);
    if (form.waits) {
      out.u8(Form.WAIT);
    }
    if (memory != null) {
      rex |= addressPrefixes(memory, out);
    }
    if (rex != 0 && highByte) {
      throw AssemblerMessage.INVALID_OPERANDS.reject(
          new Printer(Target.X86_64_LINUX).describe(instruction.mnemonic(), operands));
    }
    if (form.vex) {
      vexOpcode(form, rex, vvvv, out);
    } else {
      legacyOpcode(form, rex, inOpcode, out);
    }
    if (rm >= 0) {
      out.u8(MOD_REGISTER | fields(reg, rm));
    } else if (memory != null
        && (form.slots[0] == Form.Slot.ADDRESS
            || form.slots[form.slots.length - 1] == Form.Slot.ADDRESS)) {
      value(Use.DATA_64, memory.displacement(), sink, instruction.location());
    } else if (memory != null && memory.base() == Register.RIP) {
      out.u8(fields(reg, NO_BASE));
      ripRelative(memory.displacement(), ripUse(form, rex), trailing, sink, instruction.location());
    } else if (memory != null) {
      address(memory, reg, sink, instruction.location());
    }
    if (trailing > 0) {
      immediates(form, instruction, sink);
    }
  }

  /** The two low fields of a ModRM or SIB byte. */
  private static int fields(int middle, int low) {
    return (middle & LOW_BITS) << FIELD_BITS | low & LOW_BITS;
  }

  private static void legacyOpcode(Form form, int rex, int inOpcode, ByteWriter out) {
    for (byte prefix : form.prefixes) {
      out.u8(prefix);
    }
    if (rex != 0) {
      out.u8(rex);
    }
    int last = form.opcode.length - 1;
    for (int i = 0; i < last; i++) {
      out.u8(form.opcode[i]);
    }
    out.u8(form.opcode[last] + (inOpcode & LOW_BITS));
  }

  /**
   * Folds the prefix, REX and the escape bytes into a VEX prefix (Intel's manual, volume 2, 2.3.5).
   */
  private static void vexOpcode(Form form, int rex, int vvvv, ByteWriter out) {
    int prefix = form.prefixes.length == 0 ? 0 : 1 + VEX_PREFIXES.indexOf(form.prefixes[0] & 0xff);
    int map = form.opcode.length == 2 ? 1 : form.opcode[1] == ESCAPE_38 ? 2 : 3;
    int tail =
        (~vvvv & VEX_REGISTER_MASK) << FIELD_BITS
            | (form.size == Register.Bank.YMM.size() ? VEX_LONG : 0)
            | prefix;
    if (map == 1 && (rex & (REX_W | REX_X | REX_B)) == 0) {
      out.u8(VEX_2).u8((~rex & REX_R) << VEX_REX_POSITION | tail);
    } else {
      out.u8(VEX_3)
          .u8((~rex & LOW_BITS) << VEX_REX_POSITION | map)
          .u8((rex & REX_W) << HIGH_NIBBLE | tail);
    }
    out.u8(form.opcode[form.opcode.length - 1]);
  }

  /** Checks an address, writes the prefixes that it needs, and returns its REX bits. */
  private static int addressPrefixes(Operand.Memory memory, ByteWriter out) {
    Register base = memory.base();
    Register index = memory.index();
    // Only a gather's row lets a vector index through.
    Register scalar =
        index == null || index.bank() == Register.Bank.XMM || index.bank() == Register.Bank.YMM
            ? null
            : index;
    Register.Bank bank =
        base != null ? base.bank() : scalar != null ? scalar.bank() : Register.Bank.QUAD;
    boolean general = bank == Register.Bank.QUAD || bank == Register.Bank.LONG;
    if (general
        ? scalar != null && (scalar.bank() != bank || scalar.number() == SIB)
        : base != Register.RIP || index != null) {
      throw AssemblerMessage.INVALID_ADDRESS.reject("these registers cannot form an address");
    }
    if (Integer.bitCount(memory.scale()) != 1 || memory.scale() > Long.BYTES) {
      throw AssemblerMessage.INVALID_ADDRESS.reject("the scale must be 1, 2, 4 or 8");
    }
    if (memory.segment() != null) {
      out.u8(SEGMENT_PREFIXES[memory.segment().number()]);
    }
    if (bank == Register.Bank.LONG) {
      out.u8(ADDRESS_SIZE_PREFIX);
    }
    return (base != null && base.number() >= EXTENDED ? REX | REX_B : 0)
        | (index != null && index.number() >= EXTENDED ? REX | REX_X : 0);
  }

  private static void address(Operand.Memory memory, int reg, CodeSink sink, int location) {
    Register base = memory.base();
    Register index = memory.index();
    int baseBits = base == null ? NO_BASE : base.number() & LOW_BITS;
    int mod = base == null ? 0 : MOD_DISPLACEMENT_32;
    long small = 0;
    if (base != null
        && memory.displacement() instanceof Expression.Constant(long value)
        && value == (byte) value) {
      mod = value == 0 && baseBits != NO_BASE ? 0 : MOD_DISPLACEMENT_8;
      small = value;
    }
    ByteWriter out = sink.bytes();
    if (base == null || index != null || baseBits == SIB) {
      out.u8(mod | fields(reg, SIB));
      out.u8(
          index == null
              ? fields(SIB, baseBits)
              : Integer.numberOfTrailingZeros(memory.scale()) << 2 * FIELD_BITS
                  | fields(index.number(), baseBits));
    } else {
      out.u8(mod | fields(reg, baseBits));
    }
    if (mod == MOD_DISPLACEMENT_8) {
      out.u8((int) small);
    } else if (mod != 0 || base == null) {
      value(
          base != null && base.bank() == Register.Bank.LONG ? Use.DATA_32 : Use.SIGN_EXTENDED_32,
          memory.displacement(),
          sink,
          location);
    }
  }

  private static Use ripUse(Form form, int rex) {
    int opcode = form.opcode[0] & 0xff;
    boolean relaxable =
        form.prefixes.length == 0
            && !form.vex
            && (opcode == MOV_LOAD
                || opcode == TEST
                || (opcode & ARITHMETIC_LOAD_MASK) == ARITHMETIC_LOAD
                || (opcode == INDIRECT
                    && (form.extension == CALL_EXTENSION || form.extension == JUMP_EXTENSION)));
    if (!relaxable) {
      return Use.RIP_RELATIVE;
    }
    return opcode == MOV_LOAD && form.wide
        ? Use.RIP_LOAD
        : rex != 0 ? Use.RIP_RELAXABLE_REX : Use.RIP_RELAXABLE;
  }

  private static void ripRelative(
      Expression displacement, Use use, int trailing, CodeSink sink, int location) {
    if (displacement instanceof Expression.Constant) {
      value(Use.SIGN_EXTENDED_32, displacement, sink, location);
    } else {
      sink.fixup(use, displacement, Integer.BYTES + trailing, location);
      sink.bytes().u32(0);
    }
  }

  private static void immediates(Form form, Item.Instruction instruction, CodeSink sink) {
    Operand[] operands = instruction.operands();
    for (int i = 0; i < operands.length; i++) {
      int size = form.immediateSizes[i];
      if (size != 0 && operands[i] instanceof Expression.Constant constant) {
        sink.bytes().integer(size, constant.value());
      } else if (size != 0) {
        value(
            size == Integer.BYTES && form.size == Long.BYTES
                ? Use.SIGN_EXTENDED_32
                : Use.data(size),
            (Expression) operands[i],
            sink,
            instruction.location());
      } else if (form.slots[i] == Form.Slot.REGISTER_IN_IMMEDIATE) {
        sink.bytes().u8(((Register) operands[i]).number() << HIGH_NIBBLE);
      }
    }
    if (form.trailer >= 0) {
      sink.bytes().u8(form.trailer);
    }
  }

  private static void value(Use use, Expression expression, CodeSink sink, int location) {
    long value = 0;
    if (expression instanceof Expression.Constant constant) {
      value = constant.value();
      if (!use.field().fits(value)) {
        throw AssemblerMessage.VALUE_OUT_OF_RANGE.reject(value);
      }
    } else {
      sink.fixup(use, expression, 0, location);
    }
    sink.bytes().integer(use.field().size(), value);
  }
}
