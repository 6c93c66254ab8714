package stagcc.front.sema;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Attribute;

/** The attributes that we know. One that is not here gets a warning. */
enum AttributeKind {
  ALIAS,
  ALIGNED,
  CLEANUP,
  CONSTRUCTOR,
  COPY,
  DEPRECATED,
  DESTRUCTOR,
  ERROR,
  FALLTHROUGH,
  FORMAT,
  GNU_INLINE,
  IFUNC,
  MAY_ALIAS,
  MODE,
  MS_ABI,
  MS_STRUCT,
  NAKED,
  NOCOMMON,
  NONNULL,
  OPTIMIZE,
  PACKED,
  SECTION,
  SYMVER,
  TARGET,
  TLS_MODEL,
  TRANSPARENT_UNION,
  UNAVAILABLE,
  UNUSED,
  VECTOR_SIZE,
  VISIBILITY,
  WARNING,
  WARN_UNUSED_RESULT,
  WEAKREF,

  // These set the GENERIC attribute of the same name.
  ALWAYS_INLINE,
  ARTIFICIAL,
  COLD,
  COMMON,
  CONST,
  FLATTEN,
  HOT,
  MALLOC,
  NOINLINE,
  NOIPA,
  NORETURN,
  NO_STACK_PROTECTOR,
  PURE,
  RETAIN,
  RETURNS_TWICE,
  USED,
  WEAK,

  /** It only advises the optimizer or a checker, so a program means the same without it. */
  ADVICE,

  /** It changes what a program means, in a way that we do not implement. */
  UNSUPPORTED;

  private static final Map<String, AttributeKind> BY_NAME = table();

  static @Nullable AttributeKind named(String name) {
    return BY_NAME.get(bare(name));
  }

  /** The name without the underscores that may surround it. */
  static String bare(String name) {
    return name.length() > "____".length() && name.startsWith("__") && name.endsWith("__")
        ? name.substring(2, name.length() - 2)
        : name;
  }

  /** Whether C23 has this attribute, so that it needs no {@code gnu::}. */
  static boolean isStandard(String name) {
    return List.of(
            "deprecated",
            "fallthrough",
            "maybe_unused",
            "nodiscard",
            "noreturn",
            "_Noreturn",
            "reproducible",
            "unsequenced")
        .contains(bare(name));
  }

  @Nullable Attribute flag() {
    return compareTo(ALWAYS_INLINE) >= 0 && compareTo(WEAK) <= 0 ? Attribute.valueOf(name()) : null;
  }

  private static Map<String, AttributeKind> table() {
    Map<String, AttributeKind> table = new HashMap<>();
    for (AttributeKind kind : EnumSet.range(ALIAS, WEAK)) {
      table.put(kind.name().toLowerCase(Locale.ROOT), kind);
    }
    table.putAll(
        Map.of("maybe_unused", UNUSED, "nodiscard", WARN_UNUSED_RESULT, "_Noreturn", NORETURN));
    for (String name :
        """
        access alloc_align alloc_size assume assume_aligned cdecl cf_check counted_by designated_init
        externally_visible fastcall format_arg force_align_arg_pointer gcc_struct leaf
        no_address_safety_analysis no_icf no_instrument_function no_profile_instrument_function
        no_reorder no_sanitize no_sanitize_address no_sanitize_coverage no_sanitize_thread
        no_sanitize_undefined no_split_stack no_stack_limit nocf_check noclone nonstring noplt nothrow
        regparm reproducible returns_nonnull sentinel simd stack_protect stdcall sysv_abi
        tainted_args target_clones uninitialized unsequenced warn_if_not_aligned warn_unused\
        """
            .replace('\n', ' ')
            .split(" ", -1)) {
      table.put(name, ADVICE);
    }
    for (String name :
        List.of(
            "aarch64_vector_pcs",
            "interrupt",
            "no_caller_saved_registers",
            "noinit",
            "patchable_function_entry",
            "persistent",
            "scalar_storage_order",
            "zero_call_used_regs")) {
      table.put(name, UNSUPPORTED);
    }
    return Map.copyOf(table);
  }
}
