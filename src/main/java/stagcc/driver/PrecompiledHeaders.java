package stagcc.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;
import stagcc.front.preprocess.PreprocessorOptions.Directory;
import stagcc.host.Invocation;

/**
 * Stands in for gcc's precompiled headers. The server keeps lexed headers anyway, so ours only
 * includes the header that it was made from.
 */
final class PrecompiledHeaders {
  static final String SUFFIX = ".gch";

  private PrecompiledHeaders() {}

  static byte[] of(String header, Invocation invocation) {
    return ("#include \"" + invocation.resolve(header) + "\"\n").getBytes(UTF_8);
  }

  /** What {@code -include} reads. Meson names a header of which only this form can be found. */
  static String choose(String header, List<Directory> path, Invocation invocation) {
    List<String> places =
        Stream.concat(Stream.of(header), path.stream().map(each -> each.name() + "/" + header))
            .toList();
    return !anyExists(places, "", invocation) && anyExists(places, SUFFIX, invocation)
        ? header + SUFFIX
        : header;
  }

  private static boolean anyExists(List<String> names, String suffix, Invocation invocation) {
    return names.stream().anyMatch(name -> invocation.resolve(name + suffix).toFile().isFile());
  }
}
