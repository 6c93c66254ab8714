package stagcc.front.preprocess;

import java.util.List;

/**
 * A macro's parameters and replacement list, digested for substitution. Its numbers are indices of
 * tokens in the file that holds the {@code #define}.
 */
record Definition(
    boolean functionLike,
    List<String> parameters,
    boolean variadic,
    int bodyStart,
    int bodyEnd,
    Element[] elements) {

  /** What an element of a replacement list stands for. */
  enum Kind {
    TOKEN,
    /** A parameter, whose argument is macro-expanded first. */
    EXPANDED_ARGUMENT,
    /** A parameter beside {@code #} or {@code ##}. */
    RAW_ARGUMENT,
    /** {@code __VA_OPT__}, with its content. */
    OPTIONAL
  }

  /**
   * One element of a replacement list.
   *
   * @param token the element's first token
   * @param stringized whether {@code #} precedes it
   * @param pasted whether {@code ##} precedes it
   */
  record Element(
      Kind kind, int token, int parameter, boolean stringized, boolean pasted, Element[] content) {}
}
