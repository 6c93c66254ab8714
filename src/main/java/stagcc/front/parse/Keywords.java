package stagcc.front.parse;

import java.util.List;
import java.util.Locale;
import stagcc.front.preprocess.Names;
import stagcc.grammar.CParser;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.settings.Standard;

/** Which words are keywords in a dialect. The grammar lists each one under its main spelling. */
public final class Keywords {
  /** Type names that exist before any declaration. */
  public static final List<String> BUILTIN_TYPES =
      List.of("__builtin_va_list", "__int128_t", "__uint128_t", "__float128", "__float80");

  private Keywords() {}

  /** Marks the keywords among the names of a translation unit. */
  public static void install(Names names, Settings settings) {
    for (int type = CParser.Auto; type <= CParser.VaArg; type++) {
      if (isAvailable(type, settings)) {
        names.intern(spelling(type)).keyword = type;
      }
    }
    for (int type :
        new int[] {
          CParser.Asm,
          CParser.Const,
          CParser.Inline,
          CParser.Restrict,
          CParser.Signed,
          CParser.Typeof,
          CParser.TypeofUnqual,
          CParser.Volatile
        }) {
      reserve(names, spelling(type), type);
    }
    reserve(names, "alignof", CParser.Alignof);
    reserve(names, "attribute", CParser.GnuAttribute);
    reserve(names, "complex", CParser.Complex);
    reserve(names, "imag", CParser.ImaginaryPart);
    reserve(names, "int128", CParser.Int128);
    reserve(names, "real", CParser.RealPart);
    names.intern("__thread").keyword = CParser.ThreadLocal;
    if (settings.standard().atLeast(Standard.C23)) {
      for (int type :
          new int[] {
            CParser.Alignas,
            CParser.Alignof,
            CParser.Bool,
            CParser.StaticAssert,
            CParser.ThreadLocal
          }) {
        names.intern(spelling(type).substring(1).toLowerCase(Locale.ROOT)).keyword = type;
      }
    }
  }

  /** The text of a keyword or a punctuator. */
  static String spelling(int type) {
    String quoted = CParser.VOCABULARY.getLiteralName(type);
    return quoted.substring(1, quoted.length() - 1);
  }

  private static void reserve(Names names, String word, int type) {
    names.intern("__" + word).keyword = type;
    names.intern("__" + word + "__").keyword = type;
  }

  private static boolean isAvailable(int type, Settings settings) {
    boolean gnu = settings.has(Flag.GNU_EXTENSIONS);
    Standard standard = settings.standard();
    return switch (type) {
      case CParser.Asm -> gnu;
      case CParser.Inline -> gnu || standard.atLeast(Standard.C99);
      case CParser.Restrict -> standard.atLeast(Standard.C99);
      case CParser.Typeof -> gnu || standard.atLeast(Standard.C23);
      case CParser.Constexpr, CParser.False, CParser.True, CParser.Nullptr, CParser.TypeofUnqual ->
          standard.atLeast(Standard.C23);
      default -> true;
    };
  }
}
