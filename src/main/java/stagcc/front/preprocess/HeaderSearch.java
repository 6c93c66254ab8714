package stagcc.front.preprocess;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PreprocessorOptions.Directory;
import stagcc.front.preprocess.PreprocessorOptions.Role;
import stagcc.host.Caller;
import stagcc.host.Invocation;
import stagcc.source.SourceText;

/** Finds headers along the search path, and lexes them unless an earlier job has. */
final class HeaderSearch {
  /** The directory index of a file that was not found through the search path. */
  static final int OFF_PATH = -1;

  /** What stands between the quotes or the angle brackets. */
  record HeaderName(String text, boolean quoted) {}

  /** A file that exists, and the index of the directory in which it was found. */
  record Header(String name, int directory, boolean system) {}

  /** A file's bytes, with its tokens under each set of options that has been asked for. */
  private static final class Cached {
    private final SourceText text;
    private final AtomicReferenceArray<@Nullable LexedFile> variants =
        new AtomicReferenceArray<>(Lexing.VARIANTS);

    Cached(Path path) throws IOException {
      text = new SourceText(Files.readAllBytes(path));
    }

    LexedFile lexed(Lexing lexing) {
      LexedFile file = variants.get(lexing.variant());
      if (file == null) {
        file = Tokenizer.lex(text, lexing).interned();
        variants.set(lexing.variant(), file);
      }
      return file;
    }
  }

  private final List<Directory> path;
  private final Invocation invocation;
  private final Lexing lexing;
  private final Map<String, Boolean> exists = new HashMap<>();
  private final Map<String, Boolean> directories = new HashMap<>();
  private final Map<String, LexedFile> loaded = new HashMap<>();

  HeaderSearch(List<Directory> path, Invocation invocation, Lexing lexing) {
    this.path = path;
    this.invocation = invocation;
    this.lexing = lexing;
  }

  /** Looks for a header as {@code #include} does, or as {@code #include_next} if {@code next}. */
  @Nullable Header find(HeaderName name, Header includer, boolean next) {
    if (name.text.startsWith("/")) {
      return isFile(name.text) ? new Header(name.text, OFF_PATH, false) : null;
    }
    boolean continues = next && includer.directory != OFF_PATH;
    if (name.quoted && !next) {
      String beside = includer.name.substring(0, includer.name.lastIndexOf('/') + 1) + name.text;
      if (isFile(beside)) {
        return new Header(beside, OFF_PATH, includer.system);
      }
    }
    for (int i = continues ? includer.directory + 1 : 0; i < path.size(); i++) {
      Directory directory = path.get(i);
      String inside =
          directory.role() == Role.FRAMEWORKS
              ? name.text.replaceFirst("/", ".framework/Headers/")
              : name.text;
      String candidate = directory.name() + (directory.name().endsWith("/") ? "" : "/") + inside;
      if ((name.quoted || continues || directory.role() != Role.QUOTED) && isFile(candidate)) {
        boolean system = directory.role().compareTo(Role.SYSTEM) >= 0;
        return new Header(candidate, i, system || includer.system);
      }
    }
    return null;
  }

  LexedFile load(Header header) throws IOException {
    LexedFile file = loaded.get(header.name);
    if (file == null) {
      Path place = invocation.resolve(header.name);
      file =
          Caller.isSpecial(place)
              ? Tokenizer.lex(new SourceText(invocation.read(header.name)), lexing)
              : invocation.cache().get(place, Cached.class, Cached::new).lexed(lexing);
      loaded.put(header.name, file);
    }
    return file;
  }

  byte[] read(Header header, int most) throws IOException {
    return invocation.read(header.name, most);
  }

  private boolean isFile(String name) {
    Boolean known = exists.get(name);
    if (known == null) {
      known = name.indexOf('\0') < 0 && hasDirectory(name) && isFile(invocation.resolve(name));
      exists.put(name, known);
    }
    return known;
  }

  private static boolean isFile(Path place) {
    return place.toFile().isFile() || Caller.isSpecial(place);
  }

  /** Most of the path has no {@code bits/} or {@code sys/}, which one look settles for the job. */
  private boolean hasDirectory(String name) {
    int slash = name.lastIndexOf('/');
    if (slash <= 0) {
      return true;
    }
    String directory = name.substring(0, slash);
    Boolean known = directories.get(directory);
    if (known == null) {
      known = invocation.resolve(directory).toFile().isDirectory();
      directories.put(directory, known);
    }
    return known;
  }
}
