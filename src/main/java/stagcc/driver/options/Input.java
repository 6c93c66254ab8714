package stagcc.driver.options;

import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** A file on the command line, or a word for the linker whose place among the files matters. */
public record Input(String name, Kind kind) {
  /** What an input is. */
  public enum Kind {
    C,
    HEADER,
    PREPROCESSED_C,
    GIMPLE,
    ASSEMBLY_WITH_CPP,
    ASSEMBLY,
    LINKER_FILE,
    LINKER_WORD
  }

  static Kind kindOfFile(String name) {
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "c" -> Kind.C;
      case "h" -> Kind.HEADER;
      case "i" -> Kind.PREPROCESSED_C;
      case "gimple" -> Kind.GIMPLE;
      case "S", "sx" -> Kind.ASSEMBLY_WITH_CPP;
      case "s" -> Kind.ASSEMBLY;
      case "cc", "cpp", "cxx", "c++", "C", "ii" ->
          throw new UsageError(UsageMessage.OTHER_LANGUAGE, name, "C++");
      case "m", "mm" -> throw new UsageError(UsageMessage.OTHER_LANGUAGE, name, "Objective-C");
      default -> Kind.LINKER_FILE;
    };
  }

  static @Nullable Kind kindOfLanguage(Argument argument) {
    return switch (argument.value()) {
      case "c" -> Kind.C;
      case "c-header" -> Kind.HEADER;
      case "cpp-output", "c-cpp-output" -> Kind.PREPROCESSED_C;
      case "gimple" -> Kind.GIMPLE;
      case "assembler-with-cpp" -> Kind.ASSEMBLY_WITH_CPP;
      case "assembler" -> Kind.ASSEMBLY;
      case "none" -> null;
      default ->
          throw argument.invalid(
              "c, c-header, cpp-output, assembler, assembler-with-cpp, gimple or none");
    };
  }

  public boolean isSource() {
    return kind != Kind.LINKER_FILE && kind != Kind.LINKER_WORD;
  }

  /** The name that messages and debug information use. */
  public String displayName() {
    return name.equals("-") ? "<stdin>" : name;
  }

  /** The name without its directory. */
  public String fileName() {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  /** The name of a file made from this one, in the current directory. */
  public String withSuffix(String suffix) {
    return FilenameUtils.removeExtension(fileName()) + suffix;
  }
}
