package stagcc.ir.generic;

/** A yes-or-no fact about a declaration or a record. Most are GNU attributes of the same name. */
public enum Attribute {
  // Functions and variables.
  WEAK,
  /** Emit it even if nothing refers to it. */
  USED,
  /** Keep its section when the linker collects garbage. */
  RETAIN,
  /** Made up by the compiler: a debugger does not see it, or steps over it. */
  ARTIFICIAL,

  // Variables.
  THREAD_LOCAL,
  /** A global variable that has no storage but the register that its assembler name gives. */
  REGISTER,
  /** A tentative definition that the linker may merge with others. */
  COMMON,
  /** A static object with no name in the source. Emit it, under any local name, if it is used. */
  ANONYMOUS,
  /** An anonymous constant whose address need not be unique, such as a string literal. */
  MERGEABLE,

  // Functions.
  /** Declared {@code inline}: a hint. */
  INLINE,
  /** The body is for inlining only; another unit has the definition. */
  INLINE_ONLY,
  ALWAYS_INLINE,
  NOINLINE,
  /** Callers may assume nothing about the body. */
  NOIPA,
  FLATTEN,
  NORETURN,
  RETURNS_TWICE,
  PURE,
  CONST,
  MALLOC,
  COLD,
  HOT,
  NO_STACK_PROTECTOR,
  /** Signed arithmetic in the body wraps around, as under {@code -fwrapv}. */
  WRAPS,
  /**
   * Each access in the body may touch an object of any type, as under {@code -fno-strict-aliasing}.
   */
  ALIASES_FREELY,
  /** The C library's function of this name, whose meaning the optimizer may rely on. */
  BUILTIN,
  /** An alias whose target is the resolver that picks the implementation at load time. */
  IFUNC,
  /**
   * The body uses {@link Builtin#VA_ARG_PACK} or its length, so it means something only inlined.
   */
  FORWARDS_ARGUMENTS,

  // Records.
  MAY_ALIAS,
  /** A union that is passed as its first member is. */
  TRANSPARENT_UNION
}
