package stagcc.middle.gimplify;

import stagcc.ir.generic.Function;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.TranslationUnit;
import stagcc.ir.generic.Types;
import stagcc.ir.generic.Variable;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.middle.gimplify.abi.CallingConvention;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.source.Diagnostics;
import stagcc.source.InternalCompilerError;

/** Lowers a translation unit. Only what can be reached from its visible symbols is lowered. */
public final class Gimplifier {
  /** What all functions of a unit share. */
  record Context(
      Settings settings,
      Types types,
      CallingConvention convention,
      Symbols symbols,
      AliasTags tags,
      Diagnostics diagnostics) {}

  private Gimplifier() {}

  public static GimpleUnit lower(
      String name, TranslationUnit source, Settings settings, Diagnostics diagnostics) {
    GimpleUnit unit = new GimpleUnit(name, settings.target());
    unit.assembly().addAll(source.assembly());
    Symbols symbols = new Symbols(unit, source.symbols(), settings);
    AliasTags tags = new AliasTags(settings.has(Flag.STRICT_ALIASING));
    Context context =
        new Context(
            settings,
            source.types(),
            CallingConvention.of(settings.target()),
            symbols,
            tags,
            diagnostics);
    for (Symbol next = symbols.nextToDefine(); next != null; next = symbols.nextToDefine()) {
      try {
        switch (next) {
          case Function function -> FunctionBody.lower(function, context);
          case Variable variable -> symbols.defineData(variable);
        }
      } catch (RuntimeException failure) {
        throw InternalCompilerError.during("gimple", next.name(), failure);
      }
    }
    symbols.dropUnused();
    return unit;
  }
}
