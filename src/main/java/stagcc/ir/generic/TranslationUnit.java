package stagcc.ir.generic;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import stagcc.settings.Flag;
import stagcc.settings.Settings;

/**
 * A checked source file.
 *
 * @param symbols the functions and static variables that it defines (static locals and aliases
 *     too), in order. A symbol that is only declared, and an {@linkplain Attribute#ANONYMOUS
 *     anonymous} variable, is found by following references.
 * @param assembly the text of each {@code asm} at file scope, one {@code char} for each byte
 */
public record TranslationUnit(
    Types types,
    List<Symbol> symbols,
    List<String> assembly,
    Map<Flag, Boolean> demands,
    List<String> fixedRegisters) {
  /** The settings to compile it under: these, and the caution that its source has asked for. */
  public Settings adjust(Settings settings) {
    EnumSet<Flag> flags = settings.flags().clone();
    demands.forEach(
        (flag, on) -> {
          if (on) {
            flags.add(flag);
          } else {
            flags.remove(flag);
          }
        });
    return settings.with(settings.level(), flags);
  }
}
