package stagcc.front.preprocess;

import java.util.List;
import stagcc.settings.Settings.PrefixMap;

/**
 * What the command line tells the preprocessor.
 *
 * @param searchPath every directory in order, those for {@code "quoted"} names alone coming first
 * @param prelude directives for {@code -D}, {@code -U}, {@code -include} and their like
 * @param predefines false for {@code -undef}, which leaves only the standard's macros
 * @param missingHeadersAreGenerated whether a missing header is only a dependency, as with -MG
 */
public record PreprocessorOptions(
    Language language,
    List<Directory> searchPath,
    String prelude,
    boolean predefines,
    boolean keepComments,
    boolean missingHeadersAreGenerated,
    List<PrefixMap> macroPrefixes) {

  /** What kind of text the input is. */
  public enum Language {
    C,
    /** The output of an earlier {@code -E}: nothing is predefined. */
    PREPROCESSED_C,
    ASSEMBLY
  }

  /** Which headers a directory is searched for, and how they are treated. */
  public enum Role {
    QUOTED,
    USER,
    SYSTEM,
    /** A folder of Apple frameworks: {@code <A/b.h>} is {@code A.framework/Headers/b.h}. */
    FRAMEWORKS
  }

  /** A place to look for headers. */
  public record Directory(String name, Role role) {}

  /** Options for C with these system directories and nothing else. */
  public static PreprocessorOptions searching(List<String> systemDirectories) {
    List<Directory> path =
        systemDirectories.stream().map(name -> new Directory(name, Role.SYSTEM)).toList();
    return new PreprocessorOptions(Language.C, path, "", true, false, false, List.of());
  }
}
