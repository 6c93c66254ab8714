package stagcc.front.parse;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import stagcc.settings.Flag;
import stagcc.source.Diagnostics;

/**
 * What the source asks of the options, by pragmas and by the attributes {@code optimize} and {@code
 * target}. Most such requests only advise. One that makes the compiler more careful holds for the
 * whole unit, and one that would change the program in a way that we do not implement is refused.
 */
public final class Demands {
  private static final List<String> REFUSED =
      List.of(
          "trapv",
          "pack-struct",
          "short-enums",
          "single-precision-constant",
          "general-regs-only",
          "no-sse",
          "no-sse2",
          "+nofp",
          "strict-align");

  private final Map<Flag, Boolean> flags = new EnumMap<>(Flag.class);
  private final Diagnostics diagnostics;

  Demands(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  /** The flags that must be on, and those that must be off. */
  public Map<Flag, Boolean> flags() {
    return flags;
  }

  /** Obeys a list of options as it is written, and returns them without their {@code -f}. */
  public List<String> add(String written, int location) {
    List<String> options =
        Arrays.stream(written.split("[\"(), ]+", -1))
            .map(option -> option.replaceFirst("^-f?", ""))
            .toList();
    for (String option : options) {
      switch (option) {
        case "rounding-math" -> flags.put(Flag.ROUNDING_MATH, true);
        case "fp-contract=off" -> flags.put(Flag.FP_CONTRACT, false);
        case "no-delete-null-pointer-checks" -> flags.put(Flag.DELETE_NULL_POINTER_CHECKS, false);
        case "no-omit-frame-pointer" -> flags.put(Flag.OMIT_FRAME_POINTER, false);
        case "no-optimize-sibling-calls" -> flags.put(Flag.OPTIMIZE_SIBLING_CALLS, false);
        case "no-jump-tables" -> flags.put(Flag.JUMP_TABLES, false);
        default -> {
          if (REFUSED.contains(option)) {
            diagnostics.report(SyntaxMessage.UNSUPPORTED_OPTION, location, option);
          }
        }
      }
    }
    return options;
  }

  /** {@code #pragma STDC}; false if it is malformed. */
  boolean addStandard(List<String> words, int location) {
    switch (String.join(" ", words)) {
      case "FENV_ACCESS ON" -> flags.put(Flag.ROUNDING_MATH, true);
      case "FP_CONTRACT OFF" -> flags.put(Flag.FP_CONTRACT, false);
      case "FENV_ROUND FE_UPWARD",
          "FENV_ROUND FE_DOWNWARD",
          "FENV_ROUND FE_TOWARDZERO",
          "FENV_ROUND FE_TONEARESTFROMZERO",
          "FLOAT_CONST_DECIMAL64 ON" ->
          diagnostics.report(
              SyntaxMessage.UNSUPPORTED_PRAGMA, location, "STDC " + String.join(" ", words));
      default -> {
        return words.size() == 2;
      }
    }
    return true;
  }
}
