package stagcc.front.sema;

import stagcc.front.preprocess.Features;
import stagcc.front.preprocess.PpToken;
import stagcc.ir.generic.Types;
import stagcc.settings.Settings;
import stagcc.settings.Standard;
import stagcc.source.Diagnostics;

/** Answers the preprocessor's questions about the language. */
public final class LanguageFeatures implements Features {
  private final Settings settings;

  public LanguageFeatures(Settings settings) {
    this.settings = settings;
  }

  @Override
  public boolean hasBuiltin(String name) {
    return Builtins.exists(name, settings.target());
  }

  @Override
  public boolean hasAttribute(String name) {
    AttributeKind kind = AttributeKind.named(name.substring(name.lastIndexOf(':') + 1));
    return kind != null && kind != AttributeKind.UNSUPPORTED;
  }

  @Override
  public int standardAttributeVersion(String name) {
    if (name.contains("::")) {
      return AttributeKind.bare(name.substring(0, name.indexOf(':'))).equals("gnu")
              && hasAttribute(name)
          ? 1
          : 0;
    }
    return AttributeKind.isStandard(name) ? Standard.C23.version() : 0;
  }

  @Override
  public long characterValue(PpToken constant, Diagnostics diagnostics) {
    return new StringLiterals(new Types(settings), diagnostics, settings)
        .character(constant)
        .value();
  }
}
