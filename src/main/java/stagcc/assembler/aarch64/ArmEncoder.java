package stagcc.assembler.aarch64;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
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
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Printer;
import stagcc.ir.asm.Register;
import stagcc.ir.asm.Symbol;
import stagcc.object.ByteWriter;
import stagcc.source.Diagnostics;
import stagcc.target.Target;

/** Encodes arm64 instructions: the first form of the mnemonic whose operands all fit wins. */
public final class ArmEncoder implements Encoder {
  public static final ArmEncoder INSTANCE = new ArmEncoder();

  private static final long NO = Immediates.NO;
  private static final int INSTRUCTION = 4;
  private static final int HEXADECIMAL = 16;
  private static final int NOP = 0xd503201f;
  private static final int JUMP = 0x14000000;
  private static final int CONDITIONAL_BRANCH = 0x54;
  private static final int OPPOSITE_TEST_BIT = 1 << 24;
  private static final int DWARF_SP = 31;
  private static final int DWARF_LR = 30;
  private static final Use[] ACCESSES = {
    Use.ACCESS_1, Use.ACCESS_2, Use.ACCESS_4, Use.ACCESS_8, Use.ACCESS_16
  };

  /** A row of the table for one register bank. */
  record Form(int word, Slot[] slots) {}

  /** The forms of each mnemonic, compiled on first use. */
  private final AtomicReferenceArray<Form[]> forms =
      new AtomicReferenceArray<>(InstructionSet.of(Target.Cpu.AARCH64).mnemonics().size());

  private ArmEncoder() {}

  @Override
  public FrameConventions frameConventions() {
    return new FrameConventions(INSTRUCTION, DWARF_SP, DWARF_LR, 0);
  }

  @Override
  public void pad(ByteWriter out, int count) {
    out.zeros(count % INSTRUCTION);
    for (int i = 0; i < count / INSTRUCTION; i++) {
      out.u32(NOP);
    }
  }

  @Override
  public void encode(Item.Instruction instruction, CodeSink out, Diagnostics diagnostics) {
    Operand[] operands = instruction.operands();
    for (Form form : forms(instruction.mnemonic())) {
      long word = match(form, operands);
      if (word != NO) {
        write(form, (int) word, instruction, out);
        return;
      }
    }
    throw AssemblerMessage.INVALID_OPERANDS.reject(
        new Printer(Target.AARCH64_LINUX).describe(instruction.mnemonic(), operands));
  }

  Form[] forms(Mnemonic mnemonic) {
    if (!mnemonic.isKnown()) {
      throw AssemblerMessage.UNKNOWN_INSTRUCTION.reject(mnemonic);
    }
    Form[] known = forms.getAcquire(mnemonic.id());
    if (known == null) {
      known = mnemonic.rows().stream().flatMap(row -> compile(row).stream()).toArray(Form[]::new);
      forms.setRelease(mnemonic.id(), known);
    }
    return known;
  }

  private static List<Form> compile(Mnemonic.Row row) {
    String encoding = row.encoding();
    int close = encoding.indexOf(']');
    long word = Long.parseLong(encoding.substring(close + 1).trim(), HEXADECIMAL) + row.parameter();
    String[] words = row.operands().equals("-") ? new String[0] : row.operands().split(",", -1);
    List<Form> compiled = new ArrayList<>();
    for (InstructionSet.Member bank :
        InstructionSet.of(Target.Cpu.AARCH64)
            .expand(close < 0 ? "x" : encoding.substring(1, close))) {
      Slot[] slots = new Slot[words.length];
      Arrays.setAll(slots, i -> Slot.parse(words[i], Slot.bankNamed(bank.name())));
      compiled.add(new Form((int) (word + bank.parameter()), slots));
    }
    return compiled;
  }

  static boolean fits(Form form, Operand[] operands) {
    return match(form, operands) != NO;
  }

  /**
   * The whole word. Bits are toggled rather than set, so that a negative addend can turn an
   * addition round.
   */
  private static long match(Form form, Operand[] operands) {
    Slot[] slots = form.slots;
    boolean omits = operands.length + 1 == slots.length && slots[operands.length].optional();
    if (operands.length != slots.length && !omits) {
      return NO;
    }
    long word = Integer.toUnsignedLong(form.word);
    for (int i = 0; i < slots.length; i++) {
      long bits =
          i < operands.length
              ? bits(slots[i], operands, i, form.word)
              : Immediates.shift(slots[i], null, operands[i - 1]);
      if (bits == NO) {
        return NO;
      }
      word ^= bits;
    }
    return word;
  }

  private static long bits(Slot slot, Operand[] operands, int index, int word) {
    Operand previous = operands[Math.max(0, index - 1)];
    if (operands[index] instanceof Register register) {
      return register(slot, register, previous);
    }
    // The commonest kinds come first, since a switch on types is slow until it has been optimized.
    if (operands[index] instanceof Operand.Offset address) {
      return Addresses.offset(slot, address, word, operands[0]);
    }
    if (slot.kind().isLabel()) {
      return operands[index] instanceof Expression ? 0 : NO;
    }
    if (operands[index] instanceof Expression.Constant constant) {
      return Immediates.number(slot, constant.value(), previous);
    }
    return switch (operands[index]) {
      case Expression.Reference(Symbol.Named name, long addend, Modifier modifier)
          when !slot.words().isEmpty() && addend == 0 && modifier == Modifier.NONE ->
          Immediates.keyword(slot, name.name().toLowerCase(Locale.ROOT));
      case Expression value -> Immediates.symbolic(slot, value);
      case Operand.Keyword keyword -> Immediates.keyword(slot, keyword.word());
      case Operand.Shift shift -> Immediates.shift(slot, shift, previous);
      case Operand.Indexed address -> Addresses.indexed(slot, address, word);
      case Operand.Fraction fraction -> Immediates.fraction(slot, fraction.value());
      case Operand.Lane lane -> Addresses.lane(slot, lane);
      case Operand.RegisterList list -> Addresses.list(slot, list);
      case Register _, Operand.Offset _, Operand.Memory _ -> NO;
    };
  }

  private static long register(Slot slot, Register register, Operand previous) {
    long number = register.number();
    boolean plain = register.bank() == slot.bank() && number != Register.STACK;
    return switch (slot.kind()) {
      case REGISTER -> plain ? number << slot.position() : NO;
      case REGISTER_OR_STACK ->
          register.bank() == slot.bank() && number != Register.ZERO
              ? Math.min(number, Register.ZERO) << slot.position()
              : NO;
      case REGISTER_TWICE -> plain ? number << Slot.N | number << Slot.M : NO;
      case EXTENDED_REGISTER ->
          plain || (register.bank() == Register.Bank.W && number != Register.STACK)
              ? number << Slot.M
              : NO;
      case PARTNER ->
          plain
                  && number % 2 == 1
                  && previous instanceof Register first
                  && first.number() + 1 == number
              ? 0
              : NO;
      case STRIDE ->
          register.bank() == Register.Bank.X && number < Register.ZERO ? number << Slot.M : NO;
      default -> NO;
    };
  }

  private static void write(Form form, int word, Item.Instruction instruction, CodeSink out) {
    Operand[] operands = instruction.operands();
    for (int i = 0; i < operands.length; i++) {
      Slot.Kind kind = form.slots[i].kind();
      Operand operand =
          operands[i] instanceof Operand.Offset address ? address.offset() : operands[i];
      if (!(operand instanceof Expression value)
          || (value instanceof Expression.Constant && !kind.isLabel())
          || !form.slots[i].words().isEmpty()) {
        continue;
      }
      Use use = use(kind, word);
      if ((use == Use.BRANCH_19 || use == Use.BRANCH_14)
          && !(value instanceof Expression.Constant)) {
        out.branch(branch(word, use, value, instruction.location()));
        return;
      }
      out.fixup(use, value, 0, instruction.location());
      if (use == Use.TLS_DESCRIPTOR_CALL) {
        return;
      }
    }
    out.bytes().u32(word);
  }

  private static Use use(Slot.Kind kind, int word) {
    return switch (kind) {
      case FAR_LABEL -> word == JUMP ? Use.JUMP_26 : Use.CALL_26;
      case BRANCH_LABEL -> Use.BRANCH_19;
      case TEST_LABEL -> Use.BRANCH_14;
      case LITERAL_LABEL -> Use.LITERAL_19;
      case NEAR_ADDRESS -> Use.ADR;
      case PAGE -> Use.ADRP;
      case DESCRIPTOR_LABEL -> Use.TLS_DESCRIPTOR_CALL;
      case ADDEND, PLAIN_ADDEND -> Use.ADD_12;
      case HALFWORD, WIDE -> Use.MOVE_16;
      default -> ACCESSES[Addresses.scale(word)];
    };
  }

  /** A conditional branch that does not reach becomes the opposite one, over a jump. */
  private static Branch branch(int word, Use use, Expression target, int location) {
    boolean onFlags = word >>> Integer.SIZE - Byte.SIZE == CONDITIONAL_BRANCH;
    boolean always = onFlags && (word & Immediates.ALWAYS) == Immediates.ALWAYS;
    int skip =
        always
            ? NOP
            : use.field().insert(word ^ (onFlags ? 1 : OPPOSITE_TEST_BIT), 2 * INSTRUCTION);
    return new Branch(
        new Branch.Form(Integer.toUnsignedLong(word), INSTRUCTION, 0, use, 0),
        new Branch.Form(
            Integer.toUnsignedLong(skip) | (long) JUMP << Integer.SIZE,
            2 * INSTRUCTION,
            INSTRUCTION,
            Use.JUMP_26,
            0),
        target,
        location);
  }
}
