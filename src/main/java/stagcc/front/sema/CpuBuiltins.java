package stagcc.front.sema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Variable;
import stagcc.source.SourceMap;
import stagcc.target.Target;

/**
 * x86-64's {@code __builtin_cpu_supports} and its kin. They read what the runtime library found at
 * start-up, from the variables in which gcc's runtime keeps it, so that either library serves.
 */
final class CpuBuiltins extends Topic {
  /** In the order of their bits; a dash stands for one that we do not detect. */
  private static final List<String> FEATURES =
      List.of(
"""
cmov mmx popcnt sse sse2 sse3 ssse3 sse4.1 sse4.2 avx avx2 sse4a fma4 xop fma avx512f \
bmi bmi2 aes pclmul avx512vl avx512bw avx512dq avx512cd avx512er avx512pf avx512vbmi avx512ifma \
avx5124vnniw avx5124fmaps avx512vpopcntdq avx512vbmi2 \
gfni vpclmulqdq avx512vnni avx512bitalg avx512bf16 avx512vp2intersect - - adx abm - clflushopt \
clwb - cmpxchg16b - - f16c fsgsbase - hle - lahf_lm - - lzcnt movbe - - - osxsave - \
- - - - - rdrnd rdseed rtm - - sha - - - vaes - - xsave - - - - - - - - - - - \
avxvnni avx512fp16 x86-64 x86-64-v2 x86-64-v3 x86-64-v4\
"""
              .split(" ", -1));

  private static final List<String> VENDORS = List.of("-", "intel", "amd");
  private static final int VENDOR_WORD = 0;
  private static final int FEATURE_WORD = 3;

  private final Map<String, Variable> variables = new HashMap<>();

  CpuBuiltins(Analyzer sema) {
    super(sema);
  }

  static boolean exists(String name, Target target) {
    return target.cpu() == Target.Cpu.X86_64
        && (name.equals("cpu_init") || name.equals("cpu_is") || name.equals("cpu_supports"));
  }

  Expr call(String name, BuiltinUse use) {
    int at = use.location;
    if (name.equals("cpu_init")) {
      return sema.library.call("__cpu_indicator_init", types.signedInt, use.takes(0).location);
    }
    String asked = Trees.stringAt(use.takes(1).value(0));
    if (asked == null || asked.equals("-")) {
      throw use.refuse(0, "a string literal that names something");
    }
    int index = (name.equals("cpu_is") ? VENDORS : FEATURES).indexOf(asked);
    if (index < 0) {
      report.unsupported(at, "asking the CPU about '" + asked + "' is");
      return nodes.invalid(at);
    }
    if (name.equals("cpu_is")) {
      return nodes.binary(Operator.EQUAL, word("__cpu_model", VENDOR_WORD, at), index);
    }
    Expr word =
        index < Integer.SIZE
            ? word("__cpu_model", FEATURE_WORD, at)
            : word("__cpu_features2", index / Integer.SIZE - 1, at);
    return nodes.binary(
        Operator.NOT_EQUAL, nodes.binary(Operator.AND, word, 1L << (index % Integer.SIZE)), 0);
  }

  private Expr word(String name, int index, int at) {
    Variable words =
        variables.computeIfAbsent(
            name,
            _ ->
                new Variable(
                    name,
                    new ArrayType(types.unsignedInt, ArrayType.UNKNOWN),
                    Variable.Storage.STATIC,
                    Symbol.Linkage.EXTERNAL,
                    SourceMap.NOWHERE));
    return new Expr.Index(
        types.unsignedInt,
        nodes.reference(words, at),
        nodes.constant(types.signedLong, index, at),
        at);
  }
}
