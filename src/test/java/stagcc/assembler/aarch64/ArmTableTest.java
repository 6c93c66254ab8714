package stagcc.assembler.aarch64;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.assembler.Toolbox;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.asm.Mnemonic;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Printer;
import stagcc.ir.asm.Register;
import stagcc.ir.asm.Symbol;
import stagcc.target.Target;

/**
 * Every form of every row, with random operands that fit it, must get the word that GNU as gives
 * it.
 */
final class ArmTableTest {
  private static final Printer PRINTER = new Printer(Target.AARCH64_LINUX);

  private final Random random = new Random(2);

  @Test
  void everyRowMatchesGnuAs(@TempDir Path directory) {
    Set<String> lines = new LinkedHashSet<>();
    for (Mnemonic mnemonic : InstructionSet.of(Target.Cpu.AARCH64).mnemonics()) {
      for (ArmEncoder.Form form :
          mnemonic.name().startsWith(".")
              ? new ArmEncoder.Form[0]
              : ArmEncoder.INSTANCE.forms(mnemonic)) {
        for (int i = 0; i < 6; i++) {
          lines.add(example(mnemonic, form));
        }
      }
    }
    lines.removeIf(line -> line.matches("b(al|nv) .*|adrp .*"));
    assertThat(lines).hasSizeGreaterThan(10_000);
    assertThat(
            String.join(
                "\n",
                Toolbox.differences(
                    directory,
                    Target.AARCH64_LINUX,
                    List.copyOf(lines),
                    "-W -march=armv8.5-a+crypto+fp16")))
        .isEmpty();
  }

  @Test
  void everyLogicalImmediateMatchesGnuAs(@TempDir Path directory) {
    List<String> lines = new ArrayList<>();
    for (int size = 2; size <= Long.SIZE; size *= 2) {
      for (int ones = 1; ones < size; ones++) {
        long pattern = 0;
        for (int at = 0; at < Long.SIZE; at += size) {
          pattern |= (1L << ones) - 1 << at;
        }
        for (int rotation = 0; rotation < size; rotation++) {
          lines.add(
              "mov x1, #"
                  + Long.rotateLeft(pattern, rotation)
                  + (size < Long.SIZE
                      ? "; and w1, w2, #" + (int) Long.rotateLeft(pattern, rotation)
                      : ""));
        }
      }
    }
    assertThat(lines).hasSize(5334);
    assertThat(String.join("\n", Toolbox.differences(directory, Target.AARCH64_LINUX, lines, "-W")))
        .isEmpty();
  }

  private String example(Mnemonic mnemonic, ArmEncoder.Form form) {
    Slot[] slots = form.slots();
    for (int attempt = 0; attempt < 1_000_000; attempt++) {
      Operand[] operands =
          new Operand
              [slots.length
                  - (slots.length > 0 && slots[slots.length - 1].optional()
                      ? random.nextInt(2)
                      : 0)];
      Arrays.setAll(operands, i -> candidate(slots[i], i > 0 ? operands[i - 1] : Expression.ZERO));
      String text = PRINTER.describe(mnemonic, operands);
      // A 32-bit conversion has at most 32 fraction bits, and GNU as wants the width of an extended
      // register to agree.
      if (ArmEncoder.fits(form, operands)
          && !text.matches(
              "(.cvtf|fcvtz.) .*w.*#(3[3-9]|[4-6].)|.* w\\w+, [su]xtx.*|.* x\\w+, [su]xt[bhw].*")) {
        return text;
      }
    }
    throw new AssertionError("nothing fits a form of " + mnemonic);
  }

  private Operand candidate(Slot slot, Operand previous) {
    Slot.Kind kind = slot.kind();
    if (kind.isLabel()) {
      return Symbol.verbatim(".").reference(4L * random.nextInt(-2, 3), Modifier.NONE);
    }
    if (!slot.words().isEmpty()) {
      return new Operand.Keyword(pick(new TreeSet<>(slot.words().keySet()).stream().toList()));
    }
    return switch (kind) {
      case REGISTER, REGISTER_OR_STACK, REGISTER_TWICE -> register(slot.bank());
      case EXTENDED_REGISTER, STRIDE -> register(pick(List.of(Register.Bank.W, Register.Bank.X)));
      case PARTNER ->
          Register.of(slot.bank(), (((Register) previous).number() + 1) % Register.STACK);
      case SHIFT, ROTATION, EXTEND, PAGE_SHIFT, HALFWORD_SHIFT, BYTE_SHIFT, ONES_SHIFT -> shift();
      case FRACTION, LANE_FRACTION ->
          new Operand.Fraction(Math.scalb((double) random.nextInt(-31, 32), random.nextInt(-7, 1)));
      case ZERO -> Expression.ZERO;
      case LANE, SOURCE_LANE, FACTOR ->
          new Operand.Lane(register(Slot.laneOf(slot.bank())), random.nextInt(16));
      case UPPER_HALF -> new Operand.Lane(register(Register.Bank.D), 1);
      case LIST, FIXED_LIST, LANES, TABLE ->
          new Operand.RegisterList(
              register(kind == Slot.Kind.TABLE ? Register.Bank.V16B : slot.bank()),
              random.nextInt(1, 5),
              kind == Slot.Kind.LANES ? random.nextInt(16) : -1);
      case ADDRESS,
          FIXED_ADDRESS,
          UNSCALED_ADDRESS,
          PAIR_ADDRESS,
          NONTEMPORAL_ADDRESS,
          BASE,
          LIST_ADDRESS,
          LANES_ADDRESS ->
          random.nextInt(3) == 0
              ? new Operand.Indexed(
                  register(Register.Bank.X),
                  register(pick(List.of(Register.Bank.W, Register.Bank.X))),
                  random.nextBoolean() ? null : shift())
              : new Operand.Offset(
                  register(Register.Bank.X), number(), pick(List.of(Operand.Writeback.values())));
      default -> number();
    };
  }

  private Operand.Shift shift() {
    return new Operand.Shift(
        random.nextBoolean() ? Operand.ShiftKind.LSL : pick(List.of(Operand.ShiftKind.values())),
        random.nextBoolean() ? random.nextInt(1, 5) : 4 * random.nextInt(16));
  }

  private Expression number() {
    long value =
        switch (random.nextInt(5)) {
          case 0 -> random.nextInt(65);
          case 1 -> (long) random.nextInt(-8, 64) << random.nextInt(13);
          case 2 -> 0xffL << 8 * random.nextInt(8);
          case 3 -> ~((long) random.nextInt(1 << 16) << 16 * random.nextInt(4));
          default -> 0;
        };
    return Expression.of(value);
  }

  private Register register(Register.Bank bank) {
    return Register.of(bank, random.nextInt(bank.count()));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
