package stagcc.linker.common;

import java.util.List;
import java.util.Set;

/** The compiler, as a linker sees it for {@code -flto}. */
public interface LinkTimeOptimizer {
  /** An object that the link chose, with the content of its LTO section. */
  record Unit(String name, byte[] program) {}

  /**
   * Compiles some units as one, and returns an object that replaces all of them.
   *
   * @param visible those of their symbols, by C name, that other files use or that the output
   *     exports
   */
  byte[] optimize(List<Unit> units, Set<String> visible);
}
