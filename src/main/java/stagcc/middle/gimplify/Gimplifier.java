package stagcc.middle.gimplify;

import java.util.EnumSet;
import stagcc.ir.generic.Attribute;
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
      Diagnostics diagnostics) {

    /** The same, under a function's own {@code optimize} attribute. */
    Context within(Function function) {
      if (!function.has(Attribute.WRAPS) && !function.has(Attribute.ALIASES_FREELY)) {
        return this;
      }
      EnumSet<Flag> flags = settings.flags().clone();
      if (function.has(Attribute.WRAPS)) {
        flags.add(Flag.WRAPV);
      }
      AliasTags own = function.has(Attribute.ALIASES_FREELY) ? new AliasTags(false) : tags;
      return new Context(
          settings.with(settings.level(), flags), types, convention, symbols, own, diagnostics);
    }
  }

  private Gimplifier() {}

  public static GimpleUnit lower(
      String name, TranslationUnit source, Settings settings, Diagnostics diagnostics) {
    GimpleUnit unit = new GimpleUnit(name, settings.target());
    unit.assembly().addAll(source.assembly());
    unit.fixedRegisters().addAll(source.fixedRegisters());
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
          case Function function -> FunctionBody.lower(function, context.within(function));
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
