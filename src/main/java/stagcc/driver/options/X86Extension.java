package stagcc.driver.options;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The instruction sets beyond SSE2 that have intrinsics, each after the one that it builds on. */
enum X86Extension {
  POPCNT(null),
  SSE3(null),
  SSSE3(SSE3),
  SSE4_1(SSSE3),
  SSE4_2(SSE4_1),
  CRC32(null),
  AVX(SSE4_2),
  AVX2(AVX),
  FMA(AVX),
  F16C(AVX),
  BMI(null),
  BMI2(null),
  LZCNT(null),
  AES(null),
  PCLMUL(null),
  SHA(null),
  ADX(null),
  RDRND(null),
  RDSEED(null);

  private static final String BASIC_CPUS =
      "x86-64|generic|nocona|core2|k8.*|opteron.*|athlon.*|atom|bonnell|amdfam10|barcelona|btver1";

  /** Every x86-64 CPU that can run our JVM is taken to be newer than 2008. */
  private static final String SECOND_LEVEL_CPUS =
      "native|x86-64-v2|btver2|bdver[1-3]|corei7.*|core-avx-i|nehalem|westmere|.*(bridge|mont).*";

  private static final String THIRD_LEVEL_CPUS =
      "x86-64-v[34]|bdver4|znver[1-5]|core-avx2|kn[lm]|.*(well|lake|rapids).*";

  private final @Nullable X86Extension base;

  X86Extension(@Nullable X86Extension base) {
    this.base = base;
  }

  /** What {@code -march=} allows; null if it names no x86-64 CPU. */
  static @Nullable Set<X86Extension> ofCpu(String name) {
    return name.matches(BASIC_CPUS)
        ? EnumSet.noneOf(X86Extension.class)
        : name.matches(SECOND_LEVEL_CPUS)
            ? EnumSet.range(POPCNT, CRC32)
            : name.matches(THIRD_LEVEL_CPUS) ? EnumSet.range(POPCNT, LZCNT) : null;
  }

  /** Obeys an option such as {@code -msse4.1} or {@code -mno-avx}. */
  static void choose(Argument option, Set<X86Extension> allowed) {
    String name = option.name().replaceFirst("-m(no-)?", "");
    X86Extension named =
        name.equals("sse4")
            ? (option.positive() ? SSE4_2 : SSE4_1)
            : valueOf(name.replace('.', '_').toUpperCase(Locale.ROOT));
    for (X86Extension other : values()) {
      if (option.positive() && named.needs(other)) {
        allowed.add(other);
      } else if (!option.positive() && other.needs(named)) {
        allowed.remove(other);
      }
    }
    if (option.positive() && named.needs(SSE4_2)) {
      allowed.addAll(Set.of(POPCNT, CRC32));
    }
  }

  private boolean needs(X86Extension other) {
    return this == other || (base != null && base.needs(other));
  }
}
