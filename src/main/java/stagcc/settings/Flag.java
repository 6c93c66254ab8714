package stagcc.settings;

/** A switch that a stage obeys. Most are gcc's {@code -f} options of the same name. */
public enum Flag {
  // The language.
  GNU_EXTENSIONS,
  TRIGRAPHS,
  HOSTED,
  BUILTIN,
  PERMISSIVE,
  SIGNED_CHAR,
  GNU89_INLINE,
  COMMON,
  SHORT_ENUMS,
  SHORT_WCHAR,
  MS_EXTENSIONS,
  /** Other languages' exceptions may pass through C frames, and should run their cleanups. */
  EXCEPTIONS,

  // What the optimizer may assume and do.
  WRAPV,
  STRICT_ALIASING,
  DELETE_NULL_POINTER_CHECKS,
  MATH_ERRNO,
  ROUNDING_MATH,
  FP_CONTRACT,
  INLINE,
  OPTIMIZE_SIBLING_CALLS,
  TREE_VECTORIZE,
  UNROLL_LOOPS,
  JUMP_TABLES,
  LTO,

  // The code.
  /** Code for a shared library: global symbols of default visibility can be preempted. */
  PIC,
  /** Code is always position-independent; this only defines {@code __PIE__}. */
  PIE,
  SEMANTIC_INTERPOSITION,
  PLT,
  FUNCTION_SECTIONS,
  DATA_SECTIONS,
  OMIT_FRAME_POINTER,
  RED_ZONE,
  UNWIND_TABLES,
  STACK_PROTECTOR,
  STACK_PROTECTOR_STRONG,
  STACK_PROTECTOR_ALL,
  STACK_CLASH_PROTECTION,
  /** Set by {@code -mpopcnt}, and by each {@code -march=} that has the instruction. */
  POPCNT,
  /** With {@code -mavx}, gcc passes 32-byte vectors in registers that we do not use. */
  AVX,
  DEBUG_INFO,
  /** These ask for debug information in an older form than DWARF 5. */
  DWARF_2,
  DWARF_3,
  DWARF_4,
  VERBOSE_ASM,

  // The compiler itself.
  /** Run the GIMPLE verifier after each pass, and the register allocator's checker. */
  CHECKING
}
