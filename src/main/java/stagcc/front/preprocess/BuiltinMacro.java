package stagcc.front.preprocess;

/** A name that the preprocessor computes the replacement of. */
enum BuiltinMacro implements Macro {
  FILE("__FILE__"),
  FILE_NAME("__FILE_NAME__"),
  BASE_FILE("__BASE_FILE__"),
  LINE("__LINE__"),
  COUNTER("__COUNTER__"),
  INCLUDE_LEVEL("__INCLUDE_LEVEL__"),
  DATE("__DATE__"),
  TIME("__TIME__"),
  TIMESTAMP("__TIMESTAMP__"),
  PRAGMA("_Pragma"),
  HAS_INCLUDE("__has_include"),
  HAS_INCLUDE_NEXT("__has_include_next"),
  HAS_EMBED("__has_embed"),
  HAS_ATTRIBUTE("__has_attribute"),
  HAS_C_ATTRIBUTE("__has_c_attribute"),
  HAS_BUILTIN("__has_builtin"),
  /** Apple's headers need this and the next; GCC 12 has neither, so other targets do not. */
  HAS_FEATURE("__has_feature"),
  HAS_EXTENSION("__has_extension"),
  /** What {@code #pragma GCC poison} makes of a name. */
  POISONED("");

  final String spelling;

  BuiltinMacro(String spelling) {
    this.spelling = spelling;
  }
}
