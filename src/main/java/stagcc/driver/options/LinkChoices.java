package stagcc.driver.options;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The options for the linker. Those whose place matters join the list of inputs. */
public final class LinkChoices {
  /** What the linker makes. */
  public enum Product {
    PIE,
    FIXED_EXECUTABLE,
    STATIC_EXECUTABLE,
    STATIC_PIE,
    SHARED_LIBRARY,
    OBJECT
  }

  private final List<Input> inputs;
  private final Set<Option> given = EnumSet.noneOf(Option.class);
  private final List<String> directories = new ArrayList<>();
  private final List<String> options = new ArrayList<>();

  LinkChoices(List<Input> inputs) {
    this.inputs = inputs;
  }

  void add(Argument argument) {
    String value = argument.value();
    switch (argument.option()) {
      case LIBRARY -> addWords("-l" + value);
      case FRAMEWORK -> addWords(argument.name(), value);
      case PASS_TO_LINKER -> addWords(value.split(",", -1));
      case ONE_TO_LINKER -> addWords(value);
      case LINKER_OPTION -> Collections.addAll(options, argument.name(), value);
      case LINKER_SWITCH -> options.add(argument.name());
      case FRAMEWORK_DIRECTORY -> options.add("-F" + value);
      case LIBRARY_DIRECTORY -> directories.add(value);
      case LINK_PIE -> given.remove(Option.LINK_NO_PIE);
      default -> given.add(argument.option());
    }
  }

  public boolean has(Option option) {
    return given.contains(option);
  }

  public List<String> directories() {
    return directories;
  }

  /** Options that the linker takes as they are. */
  public List<String> options() {
    return options;
  }

  public Product product() {
    if (has(Option.RELOCATABLE)) {
      return Product.OBJECT;
    } else if (has(Option.SHARED)) {
      return Product.SHARED_LIBRARY;
    } else if (has(Option.STATIC_PIE)) {
      return Product.STATIC_PIE;
    } else if (has(Option.STATIC)) {
      return Product.STATIC_EXECUTABLE;
    }
    return has(Option.LINK_NO_PIE) ? Product.FIXED_EXECUTABLE : Product.PIE;
  }

  public boolean wantsStartFiles() {
    return !has(Option.NO_START_FILES)
        && !has(Option.NO_STANDARD_LIBRARY)
        && !has(Option.RELOCATABLE);
  }

  public boolean wantsDefaultLibraries() {
    return !has(Option.NO_DEFAULT_LIBRARIES)
        && !has(Option.NO_STANDARD_LIBRARY)
        && !has(Option.RELOCATABLE);
  }

  private void addWords(String... words) {
    for (String word : words) {
      inputs.add(new Input(word, Input.Kind.LINKER_WORD));
    }
  }
}
