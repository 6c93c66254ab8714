package stagcc.front.preprocess;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import stagcc.front.preprocess.HeaderSearch.Header;
import stagcc.front.preprocess.HeaderSearch.HeaderName;
import stagcc.host.Failures;
import stagcc.source.SourceFile;
import stagcc.source.SourceMap;

/** The files being read, each included by the one beneath it. */
final class FileStack {
  static final int MAX_DEPTH = 200;

  /** A file being read, and how far. */
  static final class Frame {
    final SourceFile sourceFile;
    final List<Conditionals.Open> conditionals = new ArrayList<>();
    Inclusion source;
    Header header;
    int nextToken;
    int nextDirective;

    Frame(Header header, SourceFile sourceFile, Inclusion source) {
      this.header = header;
      this.sourceFile = sourceFile;
      this.source = source;
    }

    /** Skips to a directive, or to the end if {@code number} is their count. */
    void goToDirective(int number) {
      LexedFile file = source.file;
      nextDirective = number;
      nextToken = number < file.directives.length ? file.directives[number] : file.size();
    }

    /** Where the line after the directive that was just read begins. */
    int startOfNextLine() {
      if (nextToken == 0) {
        return sourceFile.base();
      }
      int newline = source.file.offsets[nextToken - 1];
      byte[] bytes = source.file.text.bytes();
      int width =
          newline + 1 < bytes.length && bytes[newline] == '\r' && bytes[newline + 1] == '\n'
              ? 2
              : 1;
      return sourceFile.base() + Math.min(newline + width, bytes.length);
    }
  }

  private final HeaderSearch search;
  private final Names names;
  private final Reporter reporter;
  private final PreprocessorObserver observer;
  private final boolean missingHeadersAreGenerated;
  private final List<Frame> frames = new ArrayList<>();
  private final List<LexedFile> includedOnce = new ArrayList<>();
  private final Map<String, Boolean> dependencies = new LinkedHashMap<>();

  FileStack(
      HeaderSearch search,
      Names names,
      boolean missingHeadersAreGenerated,
      Reporter reporter,
      PreprocessorObserver observer) {
    this.search = search;
    this.names = names;
    this.missingHeadersAreGenerated = missingHeadersAreGenerated;
    this.reporter = reporter;
    this.observer = observer;
  }

  Frame top() {
    return frames.getLast();
  }

  Frame bottom() {
    return frames.getFirst();
  }

  /** How many files include the current one. */
  int depth() {
    return frames.size() - 1;
  }

  /** The name of each file that was read besides the main one, and whether it is the system's. */
  Map<String, Boolean> dependencies() {
    return dependencies;
  }

  void push(Header header, LexedFile file, int includedAt) {
    SourceFile sourceFile =
        reporter.sources().addFile(header.name(), file.text, includedAt, header.system());
    frames.add(new Frame(header, sourceFile, new Inclusion(file, sourceFile.base(), names)));
    observer.entered(sourceFile, depth());
    checkComments();
  }

  /** Goes on to the next segment of the current file. */
  void advance(Lexing lexing) {
    Frame frame = top();
    LexedFile next = Tokenizer.lexSegment(frame.source.file.text, frame.source.file.rest, lexing);
    frame.source = new Inclusion(next, frame.sourceFile.base(), names);
    frame.nextToken = 0;
    frame.nextDirective = 0;
    checkComments();
  }

  private void checkComments() {
    int open = top().source.file.openComment;
    if (open >= 0) {
      reporter.report(PreprocessorMessage.UNTERMINATED_COMMENT, top().sourceFile.base() + open);
    }
  }

  /** Starts text that stands before the main file, such as the predefined macros. */
  void pushPrelude(String name, LexedFile file) {
    push(new Header(name, HeaderSearch.OFF_PATH, false), file, SourceMap.NOWHERE);
  }

  void pop() {
    frames.removeLast();
    observer.resumed(top().startOfNextLine());
  }

  boolean exists(HeaderName name, boolean next) {
    return search.find(name, top().header, next) != null;
  }

  void include(HeaderName name, boolean next, boolean once, int location) {
    Header header = search.find(name, top().header, next);
    if (header == null && missingHeadersAreGenerated) {
      dependencies.putIfAbsent(name.text(), false);
      return;
    } else if (header == null) {
      throw missing(name, location);
    } else if (depth() == MAX_DEPTH) {
      throw reporter.stop(PreprocessorMessage.INCLUDE_TOO_DEEP, location, MAX_DEPTH);
    }
    try {
      LexedFile file = search.load(header);
      dependencies.putIfAbsent(header.name(), header.system());
      boolean guarded = file.guard != null && names.intern(file.guard).macro != null;
      if (!guarded && !wasIncludedOnce(file)) {
        push(header, file, location);
        if (once) {
          includeTopOnlyOnce();
        }
      }
    } catch (IOException e) {
      throw unreadable(name, location, e);
    }
  }

  /** The first bytes of a resource for {@code #embed}. */
  byte[] read(HeaderName name, int most, int location) {
    Header header = search.find(name, top().header, false);
    if (header == null) {
      throw missing(name, location);
    }
    dependencies.putIfAbsent(header.name(), header.system());
    try {
      return search.read(header, most);
    } catch (IOException e) {
      throw unreadable(name, location, e);
    }
  }

  void includeTopOnlyOnce() {
    includedOnce.add(top().source.file);
  }

  /** As in gcc, a file with the same bytes is the same file, whatever path leads to it. */
  private boolean wasIncludedOnce(LexedFile file) {
    for (LexedFile earlier : includedOnce) {
      if (earlier == file || Arrays.equals(earlier.text.bytes(), file.text.bytes())) {
        return true;
      }
    }
    return false;
  }

  private RuntimeException missing(HeaderName name, int location) {
    return reporter.stop(
        PreprocessorMessage.CANNOT_INCLUDE, location, name.text(), Failures.NO_SUCH_FILE);
  }

  private RuntimeException unreadable(HeaderName name, int location, IOException failure) {
    return reporter.stop(
        PreprocessorMessage.CANNOT_INCLUDE, location, name.text(), Failures.reason(failure));
  }
}
