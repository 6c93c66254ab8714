package stagcc.driver.options;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options of the grammar laboratory. Nothing here loads it. */
public final class LabChoices {
  private final List<String> extensions = new ArrayList<>();
  private final Map<Option, String> values = new EnumMap<>(Option.class);

  void add(Argument argument) {
    if (argument.option() == Option.EXTEND) {
      extensions.add(argument.value());
    }
    values.put(argument.option(), argument.value());
  }

  public boolean isUsed() {
    return !values.isEmpty();
  }

  /** The option's value, which is empty if it takes none; null if it was not given. */
  public @Nullable String get(Option option) {
    return values.get(option);
  }

  public List<String> extensions() {
    return extensions;
  }
}
