package stagcc.back;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import stagcc.back.machine.Machine;
import stagcc.back.md.Description;
import stagcc.back.md.Line;
import stagcc.back.md.Matcher;
import stagcc.back.md.Pattern;
import stagcc.ir.rtl.Code;
import stagcc.ir.rtl.Operation;
import stagcc.ir.rtl.Reg;
import stagcc.settings.Level;
import stagcc.settings.Settings;
import stagcc.target.Mode;
import stagcc.target.Target;

/**
 * The machine descriptions name only real instructions, and a mistake in one is found at its line.
 */
final class DescriptionTest {
  private static final Machine X86 = BackEnd.machine(Settings.of(Target.X86_64_LINUX, Level.O2));

  @Test
  void theAssemblerKnowsEveryInstruction() {
    for (Target target : List.of(Target.X86_64_LINUX, Target.AARCH64_LINUX)) {
      for (Pattern pattern :
          BackEnd.machine(Settings.of(target, Level.O0)).description.patterns()) {
        Set<Code> operators =
            pattern.isRewrite()
                ? Set.of()
                : pattern.operators.isEmpty() ? Set.of(Code.UNDEFINED) : pattern.operators;
        for (Code operator : operators) {
          assertThat(pattern.lines(operator))
              .as(pattern.name)
              .allMatch(line -> line.mnemonic() == null || line.mnemonic().isKnown());
        }
      }
    }
  }

  @Test
  void whatClaimsToLeaveTheFlagsHasOnlyLinesThatDo() {
    String harmless =
        "j.*|set.*|cmov.*|mov.*|lea.|bswap|p(?!opcnt)\\w+|cvt.*|(?!u?comi)[a-z]+[ps][sd]";
    for (Pattern pattern : X86.description.patterns()) {
      if (pattern.flags() == Pattern.Flags.KEPT || pattern.flags() == Pattern.Flags.COMPARED) {
        List<Line> lines =
            pattern.lines(pattern.operators.stream().findFirst().orElse(Code.UNDEFINED));
        assertThat(lines.stream().skip(pattern.flags() == Pattern.Flags.KEPT ? 0 : 1))
            .as(pattern.name)
            .allMatch(line -> line.head().matches(harmless));
      }
    }
  }

  @Test
  void theCheapestPatternWinsInEitherOrderOfOperands() {
    Description description =
        read(
            """
            (define_mode_iterator M [I32 I64])
            (define_insn "and<mode>"
              (set (match_operand:M 0 register) (and:M (match_operand:M 1 register) (match_operand:M 2 register))) "and")
            (define_insn "and_not<mode>"
              (set (match_operand:M 0 register)
                   (and:M (match_operand:M 1 register) (not:M (match_operand:M 2 register)))) "andn")
            """);
    Reg a = Reg.of(Mode.I64, 100);
    Reg b = Reg.of(Mode.I64, 101);
    Matcher matcher = new Matcher(description, X86, (_, _) -> true, Matcher.Effort.THOROUGH);

    Pattern pattern =
        matcher.match(
            Operation.set(
                a, Operation.of(Code.AND, Mode.I64, Operation.of(Code.NOT, Mode.I64, b), a)));

    assertThat(pattern.name).isEqualTo("and_notI64");
    assertThat(matcher.operands()).startsWith(a, a, b);
    assertThat(matcher.match(Operation.set(a, Operation.of(Code.IOR, Mode.I64, a, b)))).isNull();
  }

  @Test
  void mistakesAreReportedAtTheirLine() {
    assertThatThrownBy(() -> read("\n(define_insn (jump))")).hasMessageStartingWith("test.md:2:");
    assertThatThrownBy(() -> read("\n\n(define_insn \"j\" (call))"))
        .hasMessage("test.md:3: call takes 1 operands");
    assertThatThrownBy(() -> read("(define_insn \"<s>\" (jump))"))
        .hasMessageContaining("<s> has no value");
  }

  private static Description read(String text) {
    return Description.read("test.md", _ -> text, X86.registerNames, X86.instructions);
  }
}
