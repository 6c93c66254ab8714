package stagcc.front.preprocess;

import stagcc.front.preprocess.PreprocessorOptions.Language;
import stagcc.settings.Flag;
import stagcc.settings.Level;
import stagcc.settings.Settings;
import stagcc.settings.Standard;
import stagcc.target.Target;

/** The macros that tell a program which language, compiler, system and options it has. */
final class PredefinedMacros {
  private final StringBuilder text = new StringBuilder();
  private final Settings settings;

  private PredefinedMacros(Settings settings) {
    this.settings = settings;
  }

  static String text(Settings settings, PreprocessorOptions options) {
    PredefinedMacros macros = new PredefinedMacros(settings);
    macros.standard(options.language());
    if (options.predefines()) {
      macros.compiler();
      macros.options();
      macros.system();
      macros.cpu();
    }
    return macros.text.toString();
  }

  private void standard(Language language) {
    Standard standard = settings.standard();
    define("__STDC__");
    define("__STDC_HOSTED__", settings.has(Flag.HOSTED) ? 1 : 0);
    if (language == Language.ASSEMBLY) {
      define("__ASSEMBLER__");
    } else if (standard != Standard.C89) {
      define("__STDC_VERSION__", standard.version() + "L");
    }
    defineIf(standard.atLeast(Standard.C11), "__STDC_UTF_16__", "__STDC_UTF_32__");
    define("__STDC_EMBED_NOT_FOUND__", 0);
    define("__STDC_EMBED_FOUND__", 1);
    define("__STDC_EMBED_EMPTY__", 2);
  }

  /** We claim to be GCC 12.2: glibc's headers and build systems choose their features by it. */
  private void compiler() {
    define("__GNUC__", 12);
    define("__GNUC_MINOR__", 2);
    define("__GNUC_PATCHLEVEL__", 0);
    define("__VERSION__", "\"12.2.0 (stagcc " + Settings.VERSION + ")\"");
    define("__stagcc__");
    define("__GNUC_EXECUTION_CHARSET_NAME", "\"UTF-8\"");
    define("__REGISTER_PREFIX__", "");
    define("__PRAGMA_REDEFINE_EXTNAME");
    define("__GCC_HAVE_DWARF2_CFI_ASM");
    define("__GCC_ASM_FLAG_OUTPUTS__");
  }

  private void options() {
    Level level = settings.level();
    boolean gnuInline =
        settings.has(Flag.GNU89_INLINE) || !settings.standard().atLeast(Standard.C99);
    define(gnuInline ? "__GNUC_GNU_INLINE__" : "__GNUC_STDC_INLINE__");
    defineIf(!settings.has(Flag.GNU_EXTENSIONS), "__STRICT_ANSI__");
    defineIf(level.optimizes(), "__OPTIMIZE__");
    defineIf(level == Level.OS, "__OPTIMIZE_SIZE__");
    defineIf(!level.optimizes() || !settings.has(Flag.INLINE), "__NO_INLINE__");
    defineIf(!settings.has(Flag.SIGNED_CHAR), "__CHAR_UNSIGNED__");
    defineIf(!settings.has(Flag.MATH_ERRNO), "__NO_MATH_ERRNO__");
    defineIf(settings.has(Flag.ROUNDING_MATH), "__ROUNDING_MATH__");
    define("__FINITE_MATH_ONLY__", 0);
    if (settings.has(Flag.PIC) || settings.has(Flag.PIE)) {
      define("__pic__", 2);
      define("__PIC__", 2);
    }
    if (settings.has(Flag.PIE) && !settings.has(Flag.PIC)) {
      define("__pie__", 2);
      define("__PIE__", 2);
    }
    if (settings.has(Flag.STACK_PROTECTOR_ALL)) {
      define("__SSP_ALL__", 2);
    } else if (settings.has(Flag.STACK_PROTECTOR_STRONG)) {
      define("__SSP_STRONG__", 3);
    } else {
      defineIf(settings.has(Flag.STACK_PROTECTOR), "__SSP__");
    }
  }

  private void system() {
    if (settings.target().isApple()) {
      defineIf(
          true, "__APPLE__", "__MACH__", "__DYNAMIC__", "__LITTLE_ENDIAN__", "__STDC_NO_THREADS__");
      define("__APPLE_CC__", 6000);
      define("__USER_LABEL_PREFIX__", "_");
      String[] parts = (settings.macosVersion() + ".0.0").split("\\.", -1);
      int version = 0;
      for (int i = 0; i < 3; i++) {
        version = version * 100 + Integer.parseInt(parts[i]);
      }
      define("__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__", version);
      define("__ENVIRONMENT_OS_VERSION_MIN_REQUIRED__", version);
    } else {
      defineIf(true, "__ELF__", "__linux__", "__linux", "__gnu_linux__", "__unix__", "__unix");
      defineIf(settings.has(Flag.GNU_EXTENSIONS), "linux", "unix");
      define("__USER_LABEL_PREFIX__", "");
    }
  }

  private void cpu() {
    Target target = settings.target();
    switch (target.cpu()) {
      case X86_64 -> {
        defineIf(true, "__x86_64__", "__x86_64", "__amd64__", "__amd64", "__code_model_small__");
        defineIf(true, "__SSE__", "__SSE2__", "__SSE_MATH__", "__SSE2_MATH__");
        define("__SIZEOF_FLOAT80__", 16);
        define("__SIZEOF_FLOAT128__", 16);
      }
      case AARCH64 -> {
        defineIf(true, "__aarch64__", "__AARCH64EL__", "__ARM_64BIT_STATE", "__ARM_ARCH_ISA_A64");
        defineIf(true, "__ARM_ARCH_8A", "__ARM_PCS_AAPCS64", "__ARM_FEATURE_UNALIGNED");
        defineIf(target.isApple(), "__arm64__", "__arm64");
        define("__ARM_ARCH", 8);
        define("__ARM_ARCH_PROFILE", "'A'");
        define("__ARM_FP", 14);
      }
    }
  }

  private void defineIf(boolean condition, String... names) {
    for (int i = 0; condition && i < names.length; i++) {
      define(names[i]);
    }
  }

  private void define(String name) {
    define(name, 1);
  }

  private void define(String name, Object value) {
    text.append("#define ").append(name).append(' ').append(value).append('\n');
  }
}
