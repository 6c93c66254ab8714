package stagcc.assembler.x86_64;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.assembler.Toolbox;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.asm.Mnemonic;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Printer;
import stagcc.ir.asm.Register;
import stagcc.target.Target;

/** Every form of every row, with random operands, must get the bytes that GNU as gives it. */
final class X86TableTest {
  private static final long[] NUMBERS = {
    0,
    1,
    3,
    -1,
    5,
    127,
    -128,
    128,
    255,
    0x1234,
    0xfff0,
    -0x8000,
    0x12345678,
    -0x80000000L,
    0xfffffff0L,
    0x123456789abcL
  };
  private static final List<Register.Bank> INDICES =
      List.of(Register.Bank.QUAD, Register.Bank.XMM, Register.Bank.YMM);
  private static final Printer PRINTER = new Printer(Target.X86_64_LINUX);

  private final Random random = new Random(1);

  @Test
  void everyRowMatchesGnuAs(@TempDir Path directory) {
    InstructionSet table = InstructionSet.of(Target.Cpu.X86_64);
    Set<String> lines = new LinkedHashSet<>();
    for (Mnemonic stem : table.mnemonics()) {
      for (Form form : Form.of(stem)) {
        for (int i = 0; i < 6; i++) {
          lines.add(example(stem, form));
        }
      }
      for (String suffix : List.of("b", "w", "l", "q")) {
        Mnemonic sized = table.mnemonic(stem.name() + suffix);
        // We allow a suffix on a few instructions for which GNU as has none.
        for (Form form :
            sized.suffixSize() == 0 || stem.name().matches("mov[sz]x.?|rdrand|rdseed|..[fg]sbase")
                ? new Form[0]
                : Form.of(sized)) {
          for (int i = 0; i < 4; i++) {
            lines.add(example(sized, form));
          }
        }
      }
    }
    lines.remove("");
    assertThat(lines).hasSizeGreaterThan(10_000);
    assertThat(
            String.join(
                "\n",
                Toolbox.differences(directory, Target.X86_64_LINUX, List.copyOf(lines), "--64")))
        .isEmpty();
  }

  /** Empty where the operands would not say which form is meant. */
  private String example(Mnemonic mnemonic, Form form) {
    if (form.reach != Form.Reach.NONE) {
      return mnemonic.suffixSize() == 0 ? mnemonic + " .+9" : "";
    }
    Operand[] operands = new Operand[form.shapes.length];
    boolean sized = mnemonic.suffixSize() != 0 || form.sizingOperands == 0 && operands.length == 0;
    boolean hasMemory = false;
    for (int i = 0; i < operands.length; i++) {
      do {
        operands[i] = anyOperand();
      } while ((Shape.of(operands[i]) & form.shapes[i]) == 0);
      sized |= operands[i] instanceof Register && (form.sizingOperands >> i & 1) != 0;
      hasMemory |= operands[i] instanceof Operand.Memory;
    }
    String text = PRINTER.describe(mnemonic, operands);
    boolean vague =
        (!sized
                && form.size != 0
                && form.size <= Long.BYTES
                && (hasMemory || form.size == Short.BYTES))
            || (hasMemory && mnemonic.name().matches("mov[sz]x.?|vcvtt?pd2(ps|dq)"));
    // GNU as drops the REX.W of one no-op, and turns an AVX move round where that saves a byte.
    return vague
            || text.matches("xchgq? %rax, %rax|vmov\\w+ %.mm(8|9|1\\d),( %.mm\\d+,)? %.mm[0-7]")
        ? ""
        : text;
  }

  private Operand anyOperand() {
    return switch (random.nextInt(4)) {
      case 0 -> Expression.of(NUMBERS[random.nextInt(NUMBERS.length)]);
      case 1 -> {
        Register index =
            random.nextBoolean()
                ? null
                : Register.of(INDICES.get(random.nextInt(INDICES.size())), 5 + random.nextInt(11));
        Register base =
            random.nextInt(6) == 0
                ? null
                : index == null && random.nextInt(6) == 0
                    ? Register.RIP
                    : Register.of(Register.Bank.QUAD, random.nextInt(16));
        yield new Operand.Memory(
            Expression.of(NUMBERS[random.nextInt(NUMBERS.length - 2)]),
            base,
            index,
            index == null ? 1 : 1 << random.nextInt(4),
            random.nextInt(8) == 0 ? Register.FS : null);
      }
      default -> {
        Register.Bank bank =
            Register.Bank.values()[random.nextInt(Register.Bank.POINTER.ordinal())];
        yield bank == Register.Bank.HIGH_BYTE
            ? Expression.ZERO
            : Register.of(bank, random.nextInt(bank.count()));
      }
    };
  }
}
