package stagcc.driver.options;

import static stagcc.driver.options.Option.Section.CODE;
import static stagcc.driver.options.Option.Section.DEPENDENCY;
import static stagcc.driver.options.Option.Section.DIAGNOSTIC;
import static stagcc.driver.options.Option.Section.IGNORED;
import static stagcc.driver.options.Option.Section.LAB;
import static stagcc.driver.options.Option.Section.LANGUAGE;
import static stagcc.driver.options.Option.Section.LINKING;
import static stagcc.driver.options.Option.Section.OVERALL;
import static stagcc.driver.options.Option.Section.PREPROCESSOR;
import static stagcc.driver.options.Option.Section.QUERY;
import static stagcc.driver.options.Option.Section.REFUSED;
import static stagcc.driver.options.Option.Section.VIEW;

import org.jspecify.annotations.Nullable;
import stagcc.settings.Flag;

/**
 * Every option: implemented, harmless to ignore, or refused. {@code --help} and the manual are made
 * from this table.
 *
 * <p>A row lists its spellings, separated by {@code " | "}. In a spelling, {@code -o <file>} takes
 * a value that is joined or separate, {@code -std=<name>} one that is joined and may be empty, and
 * {@code [no-]} stands for both forms of a switch.
 */
public enum Option {
  PREPROCESS_ONLY(OVERALL, "-E", "Stop after preprocessing."),
  SYNTAX_ONLY(OVERALL, "-fsyntax-only", "Check the code, and write nothing."),
  COMPILE_ONLY(OVERALL, "-S", "Write assembly text."),
  ASSEMBLE_ONLY(OVERALL, "-c", "Write objects, and do not link."),
  OUTPUT(OVERALL, "-o <file> | --output=<file>", "Write to this file; - is standard output."),
  INPUT_LANGUAGE(
      OVERALL,
      "-x <language>",
      "Read the inputs that follow as c, c-header, cpp-output, assembler, assembler-with-cpp or"
          + " gimple; none goes by their names again."),
  RUN(OVERALL, "-run", "Compile the next file and run it, with the arguments that follow it."),
  TARGET(
      OVERALL,
      "--target=<triple> | -target <triple>",
      "Build for x86_64-linux-gnu, aarch64-linux-gnu, x86_64-apple-macos or arm64-apple-macos."),
  ARCHITECTURE(OVERALL, "-arch <cpu>", "Build for macOS on x86_64 or arm64."),
  SYSROOT(
      OVERALL,
      "--sysroot=<directory> | --sysroot <directory> | -isysroot <directory>",
      "Look for the system's headers and libraries under this directory."),
  SAVE_TEMPS(OVERALL, "-save-temps | -save-temps=<place>", "Keep the .i, .s and .o files."),
  VERBOSE(OVERALL, "-v | --verbose", "Show the search path and the linker's command line."),
  DRY_RUN(OVERALL, "-###", "As -v, and do nothing."),
  PASS_TO_ASSEMBLER(
      OVERALL, "-Wa,<options> | -Xassembler <option>", "Assembler options, separated by commas."),
  THREADS(OVERALL, "-fthreads=<count>", "Use at most this many threads. The output is the same."),

  HELP(QUERY, "--help | -help", "Show this text."),
  VERSION(QUERY, "--version", "Show the version."),
  SERVER(QUERY, "--server=<command>", "Show the resident server's status, or stop it."),
  DUMP_MACHINE(
      QUERY, "-dumpmachine | -print-multiarch | -print-target-triple", "Show the target's triple."),
  DUMP_VERSION(QUERY, "-dumpversion", "Show the major version of GCC that we stand in for."),
  DUMP_FULL_VERSION(QUERY, "-dumpfullversion", "Show all of that version."),
  PRINT_SEARCH_DIRECTORIES(
      QUERY, "-print-search-dirs", "Show where programs and libraries are looked for."),
  PRINT_FILE_NAME(
      QUERY, "-print-file-name=<file> | -print-file-name <file>", "Show the path of a library."),
  PRINT_PROGRAM_NAME(
      QUERY,
      "-print-prog-name=<program> | -print-prog-name <program>",
      "Show the path of ld, as, ar, ranlib or nm."),
  PRINT_RUNTIME_NAME(QUERY, "-print-libgcc-file-name", "Show the path of the runtime library."),
  PRINT_SYSROOT(QUERY, "-print-sysroot", "Show the system root."),
  PRINT_MULTI_DIRECTORY(
      QUERY,
      "-print-multi-os-directory | -print-multi-directory",
      "Show a dot: there is one set of libraries."),
  PRINT_MULTI_LIBRARY(QUERY, "-print-multi-lib", "Show that one set."),

  DEFINE(PREPROCESSOR, "-D <macro> | --define-macro=<macro>", "Define NAME as 1, or NAME=VALUE."),
  UNDEFINE(PREPROCESSOR, "-U <macro>", "Undefine a macro."),
  NO_PREDEFINES(PREPROCESSOR, "-undef", "Predefine only the standard's macros."),
  INCLUDE_DIRECTORY(
      PREPROCESSOR, "-I <directory> | --include-directory=<directory>", "Look for headers here."),
  QUOTE_DIRECTORY(PREPROCESSOR, "-iquote <directory>", "Look here for headers named in quotes."),
  SYSTEM_DIRECTORY(PREPROCESSOR, "-isystem <directory>", "Look here for system headers."),
  LAST_DIRECTORY(
      PREPROCESSOR, "-idirafter <directory>", "Look here after the system's directories."),
  FRAMEWORK_DIRECTORY(
      PREPROCESSOR, "-F <directory> | -iframework <directory>", "Look here for macOS frameworks."),
  NO_STANDARD_INCLUDES(PREPROCESSOR, "-nostdinc", "Leave out the standard directories."),
  INCLUDE(PREPROCESSOR, "-include <file> | --include=<file>", "Include a file before the source."),
  INCLUDE_MACROS(
      PREPROCESSOR,
      "-imacros <file>",
      "Include a file, which should hold only macros, before those."),
  PASS_TO_PREPROCESSOR(PREPROCESSOR, "-Wp,<options>", "Preprocessor options, separated by commas."),
  ONE_TO_PREPROCESSOR(PREPROCESSOR, "-Xpreprocessor <option>", "One preprocessor option."),
  PTHREAD(PREPROCESSOR, "-pthread", "Define _REENTRANT. Threads need no other library."),
  NO_LINE_MARKERS(PREPROCESSOR, "-P", "With -E, write no line markers."),
  KEEP_COMMENTS(
      PREPROCESSOR, "-C | -CC", "With -E, keep the comments that are outside directives."),
  LIST_MACROS(PREPROCESSOR, "-dM", "With -E, write only the macros that are defined at the end."),
  KEEP_DEFINITIONS(PREPROCESSOR, "-dD", "With -E, keep each #define and #undef."),
  ALREADY_PREPROCESSED(
      PREPROCESSOR, "-fpreprocessed", "Predefine nothing: the input is the output of -E."),
  MACRO_PREFIX_MAP(PREPROCESSOR, "-fmacro-prefix-map=<old=new>", "Rewrite the start of __FILE__."),

  DEPENDENCIES_ONLY(DEPENDENCY, "-M", "Write a rule for make, and nothing else."),
  USER_DEPENDENCIES_ONLY(DEPENDENCY, "-MM", "As -M, without system headers."),
  DEPENDENCIES_TOO(DEPENDENCY, "-MD", "Write that rule to a .d file while compiling."),
  USER_DEPENDENCIES_TOO(DEPENDENCY, "-MMD", "As -MD, without system headers."),
  DEPENDENCY_FILE(DEPENDENCY, "-MF <file>", "Write the rule here."),
  DEPENDENCY_TARGET(DEPENDENCY, "-MT <target>", "The rule's target."),
  QUOTED_DEPENDENCY_TARGET(DEPENDENCY, "-MQ <target>", "As -MT, quoted for make."),
  PHONY_DEPENDENCIES(DEPENDENCY, "-MP", "Add an empty rule for each header."),
  GENERATED_DEPENDENCIES(
      DEPENDENCY, "-MG", "Take a missing header for one that make will generate."),

  STANDARD(
      LANGUAGE,
      "-std=<standard> | --std=<standard>",
      "c89, c99, c11, c17 or c23; gnu89 to gnu23 add extensions. The default is gnu17."),
  ANSI(LANGUAGE, "-ansi | --ansi", "As -std=c89."),
  TRIGRAPHS(LANGUAGE, "-trigraphs", Flag.TRIGRAPHS, "Replace trigraphs."),
  FREESTANDING(LANGUAGE, "-ffreestanding | -fno-hosted", "Assume no C library."),
  HOSTED(LANGUAGE, "-fhosted | -fno-freestanding", "Assume the C library, as by default."),
  BUILTIN(LANGUAGE, "-f[no-]builtin", Flag.BUILTIN, "Rely on what library functions mean."),
  NO_BUILTIN_NAMED(LANGUAGE, "-fno-builtin-<name>", "Do not rely on what this one means."),
  PERMISSIVE(
      LANGUAGE,
      "-f[no-]permissive",
      Flag.PERMISSIVE,
      "Make implicit declarations and bad pointer conversions warnings."),
  SIGNED_CHAR(LANGUAGE, "-f[no-]signed-char", Flag.SIGNED_CHAR, "Make plain char signed."),
  UNSIGNED_CHAR(LANGUAGE, "-f[no-]unsigned-char", "Make plain char unsigned."),
  GNU89_INLINE(
      LANGUAGE,
      "-f[no-]gnu89-inline",
      Flag.GNU89_INLINE,
      "Give inline its meaning from before C99."),
  COMMON(LANGUAGE, "-f[no-]common", Flag.COMMON, "Let the linker merge tentative definitions."),
  SHORT_ENUMS(
      LANGUAGE,
      "-f[no-]short-enums",
      Flag.SHORT_ENUMS,
      "Make each enumeration as small as it can be."),
  SHORT_WCHAR(LANGUAGE, "-f[no-]short-wchar", Flag.SHORT_WCHAR, "Make wchar_t 16 bits wide."),
  MS_EXTENSIONS(
      LANGUAGE,
      "-f[no-]ms-extensions",
      Flag.MS_EXTENSIONS,
      "Allow anonymous members of named record types."),
  EXCEPTIONS(
      LANGUAGE,
      "-f[no-]exceptions",
      Flag.EXCEPTIONS,
      "Exceptions can always pass through C. They run no cleanup attribute, so with this option one"
          + " is an error."),
  WRAPV(LANGUAGE, "-f[no-]wrapv", Flag.WRAPV, "Make signed overflow wrap."),
  STRICT_OVERFLOW(LANGUAGE, "-f[no-]strict-overflow", "The opposite of -fwrapv."),
  STRICT_ALIASING(
      LANGUAGE,
      "-f[no-]strict-aliasing",
      Flag.STRICT_ALIASING,
      "Assume that objects are accessed by their own types. On from -O2."),
  NULL_CHECKS(
      LANGUAGE,
      "-f[no-]delete-null-pointer-checks",
      Flag.DELETE_NULL_POINTER_CHECKS,
      "Assume that no object is at address zero."),
  MATH_ERRNO(LANGUAGE, "-f[no-]math-errno", Flag.MATH_ERRNO, "Let sqrt and its like set errno."),
  FAST_MATH(LANGUAGE, "-f[no-]fast-math", "As -fno-math-errno. Results stay those of IEEE 754."),
  ROUNDING_MATH(
      LANGUAGE,
      "-f[no-]rounding-math",
      Flag.ROUNDING_MATH,
      "Assume that the rounding mode may change."),
  FP_CONTRACT(
      LANGUAGE,
      "-ffp-contract=<style>",
      "With fast, allow fused multiply-add. The default is off."),
  CHARACTER_SET(
      LANGUAGE, "-finput-charset=<name> | -fexec-charset=<name>", "Only UTF-8 is accepted."),

  OPTIMIZE(CODE, "-O<level>", "Optimize: 0 (the default), g, 1, 2, 3, s or z."),
  LTO(CODE, "-f[no-]lto | -flto=<jobs>", Flag.LTO, "Optimize across files when linking."),
  INLINE(CODE, "-f[no-]inline", Flag.INLINE, "Inline functions."),
  SIBLING_CALLS(
      CODE,
      "-f[no-]optimize-sibling-calls",
      Flag.OPTIMIZE_SIBLING_CALLS,
      "Turn calls in tail position into jumps."),
  VECTORIZE(
      CODE,
      "-f[no-]tree-vectorize | -f[no-]tree-loop-vectorize | -f[no-]vectorize",
      Flag.TREE_VECTORIZE,
      "Vectorize loops."),
  UNROLL(CODE, "-f[no-]unroll-loops", Flag.UNROLL_LOOPS, "Unroll loops."),
  JUMP_TABLES(CODE, "-f[no-]jump-tables", Flag.JUMP_TABLES, "Use tables for switch statements."),
  DEBUG(
      CODE,
      "-g<level>",
      "Write DWARF 5, or with -gdwarf-2 to -gdwarf-4 that version. -g1 to -g3 and -ggdb mean -g;"
          + " -g0 cancels; -gz and -gsplit-dwarf change nothing."),
  DEBUG_PREFIX_MAP(
      CODE, "-fdebug-prefix-map=<old=new>", "Rewrite the start of paths in debug information."),
  FILE_PREFIX_MAP(CODE, "-ffile-prefix-map=<old=new>", "Both that and -fmacro-prefix-map."),
  PIC(CODE, "-f[no-]PIC | -f[no-]pic", Flag.PIC, "Make code for a shared library."),
  PIE(
      CODE,
      "-f[no-]PIE | -f[no-]pie",
      "Make code for an executable, as by default. It is always position-independent."),
  VISIBILITY(CODE, "-fvisibility=<kind>", "default, hidden, protected or internal."),
  PLT(CODE, "-f[no-]plt", Flag.PLT, "Call other images through the procedure linkage table."),
  FUNCTION_SECTIONS(
      CODE, "-f[no-]function-sections", Flag.FUNCTION_SECTIONS, "Give each function a section."),
  DATA_SECTIONS(CODE, "-f[no-]data-sections", Flag.DATA_SECTIONS, "Give each variable a section."),
  OMIT_FRAME_POINTER(
      CODE,
      "-f[no-]omit-frame-pointer",
      Flag.OMIT_FRAME_POINTER,
      "Keep no frame pointer. On from -O1, except on macOS."),
  RED_ZONE(
      CODE,
      "-m[no-]red-zone",
      Flag.RED_ZONE,
      "Use the 128 bytes below the stack pointer on x86-64."),
  UNWIND_TABLES(
      CODE,
      "-f[no-]asynchronous-unwind-tables",
      Flag.UNWIND_TABLES,
      "Write unwind tables, as by default."),
  STACK_PROTECTOR(CODE, "-f[no-]stack-protector", "Guard the frames that hold character arrays."),
  STACK_PROTECTOR_STRONG(
      CODE,
      "-fstack-protector-strong",
      "Also those with any array, or a variable whose address is taken."),
  STACK_PROTECTOR_ALL(CODE, "-fstack-protector-all", "Guard every frame."),
  STACK_CLASH(
      CODE,
      "-f[no-]stack-clash-protection",
      Flag.STACK_CLASH_PROTECTION,
      "Touch each page of a large frame."),
  MACHINE(
      CODE,
      "-march=<cpu> | -mcpu=<cpu>",
      "On x86-64, allow what this CPU has of x86-64-v2 or x86-64-v3. native means x86-64-v2."),
  EXTENSION(
      CODE,
      "-m[no-]sse3 | -m[no-]ssse3 | -m[no-]sse4 | -m[no-]sse4.1 | -m[no-]sse4.2 | -m[no-]crc32 |"
          + " -m[no-]popcnt | -m[no-]avx | -m[no-]avx2 | -m[no-]fma | -m[no-]f16c | -m[no-]bmi |"
          + " -m[no-]bmi2 | -m[no-]lzcnt | -m[no-]aes | -m[no-]pclmul | -m[no-]sha | -m[no-]adx |"
          + " -m[no-]rdrnd | -m[no-]rdseed",
      "Allow an extension of x86-64, and define its macro. The compiler itself uses only popcnt;"
          + " the others come through intrinsics."),
  MACOS_VERSION(
      CODE,
      "-mmacosx-version-min=<version> | -mmacos-version-min=<version>",
      "The oldest macOS to run on. The default is 12.0."),

  WARNING(
      DIAGNOSTIC,
      "-W<warning>",
      "-Wall, -Wextra, -WNAME, -Wno-NAME, -Werror, -Werror=NAME, -Wno-error=NAME."),
  NO_WARNINGS(DIAGNOSTIC, "-w | --no-warnings", "Show no warning."),
  PEDANTIC(DIAGNOSTIC, "-pedantic | --pedantic", "Warn of what the standard forbids."),
  PEDANTIC_ERRORS(DIAGNOSTIC, "-pedantic-errors", "Make those warnings errors."),
  COLOR(
      DIAGNOSTIC,
      "-f[no-]diagnostics-color | -fdiagnostics-color=<when> | -f[no-]color-diagnostics",
      "Colour messages: auto, always or never."),
  DIAGNOSTICS_FORMAT(DIAGNOSTIC, "-fdiagnostics-format=<format>", "text or sarif."),
  MESSAGE_PARTS(
      DIAGNOSTIC,
      "-f[no-]diagnostics-show-caret | -f[no-]diagnostics-show-option | -fdiagnostics-plain-output",
      "Show the source line, or the option that controls a warning, or neither line nor colour."),
  ERROR_LIMIT(
      DIAGNOSTIC,
      "-fmax-errors=<count> | -ferror-limit=<count>",
      "Stop after this many errors; 0 for no limit."),

  LIBRARY(LINKING, "-l <library>", "Link with libLIBRARY.so or .a."),
  LIBRARY_DIRECTORY(LINKING, "-L <directory>", "Look for libraries here."),
  FRAMEWORK(LINKING, "-framework <name>", "Link with a macOS framework."),
  SHARED(LINKING, "-shared | --shared | -dynamiclib", "Make a shared library."),
  STATIC(LINKING, "-static | --static", "Link with no shared library."),
  STATIC_PIE(LINKING, "-static-pie | --static-pie", "As -static, but position-independent."),
  LINK_PIE(LINKING, "-pie | --pie", "Make a position-independent executable, as by default."),
  LINK_NO_PIE(LINKING, "-no-pie | -nopie", "Make an executable with a fixed address."),
  RELOCATABLE(LINKING, "-r", "Join objects into one object."),
  EXPORT_DYNAMIC(LINKING, "-rdynamic | -export-dynamic", "Export all of an executable's symbols."),
  STRIP(LINKING, "-s", "Leave out symbols and debug information."),
  NO_STANDARD_LIBRARY(LINKING, "-nostdlib", "Both -nostartfiles and -nodefaultlibs."),
  NO_START_FILES(LINKING, "-nostartfiles", "Leave out the C library's start-up code."),
  NO_DEFAULT_LIBRARIES(
      LINKING, "-nodefaultlibs", "Leave out the C library and the runtime library."),
  PASS_TO_LINKER(LINKING, "-Wl,<options>", "Linker options, separated by commas."),
  ONE_TO_LINKER(LINKING, "-Xlinker <option>", "One linker option."),
  LINKER_OPTION(
      LINKING,
      "-z <keyword> | -u <symbol> | -e <symbol> | -T <script> | -rpath <directory> | -install_name"
          + " <name> | -current_version <version> | -compatibility_version <version> | -undefined"
          + " <treatment> | -exported_symbols_list <file> | -force_load <archive> | -weak_framework"
          + " <name>",
      "Passed to the linker."),
  LINKER_SWITCH(
      LINKING,
      "-t | -dead_strip | -bundle | -headerpad_max_install_names | -all_load",
      "Passed to the linker."),

  SHOW_HEADERS(VIEW, "-H", "List the headers as they are included."),
  DUMP(
      VIEW,
      "-fdump-<stage>",
      "Show a stage: macro-expansion, tokens, parse-tree, desugared, ast, tree-PASS, ipa-PASS,"
          + " rtl-PASS, tree-all, html or passes."),
  CLANG_DUMP(VIEW, "-Xclang <option>", "-dump-tokens or -ast-dump."),
  EMIT_LLVM(VIEW, "-emit-llvm", "With -S, write LLVM IR."),
  OPTIMIZATION_INFO(
      VIEW,
      "-fopt-info<kind>",
      "Say what was optimized; with -missed, what was not; with -all, both."),
  TIME_REPORT(VIEW, "-ftime-report", "Show the time that each pass took."),
  ONLY_PASS(VIEW, "-fonly-<pass>", "Run one pass, such as tree-fre, and no other."),
  DISABLE_PASS(CODE, "-fdisable-<pass>", "Skip tree-PASS, ipa-PASS or rtl-PASS."),
  VERBOSE_ASM(
      CODE,
      "-f[no-]verbose-asm",
      Flag.VERBOSE_ASM,
      "With -S, add source lines and the names of variables."),
  CHECKING(
      CODE,
      "-f[no-]checking",
      Flag.CHECKING,
      "Verify the IR after each pass, and the register allocation."),

  GRAMMAR(LAB, "--grammar=<directory>", "Parse with an edited copy of the grammar."),
  GRAMMAR_INIT(LAB, "--grammar-init=<directory>", "Write a copy to edit."),
  EXTEND(LAB, "--extend=<file>", "Add the syntax in a .g4 file, with its rewrites to plain C."),
  START_RULE(
      LAB, "--start-rule=<rule>", "Parse a file or standard input as one rule, and show the tree."),
  GRAMMAR_AMBIGUITIES(
      LAB, "--grammar-ambiguities", "Show rival trees for the stock grammar's ambiguities too."),
  GRAMMAR_PROFILE(LAB, "--grammar-profile", "Show what each decision costs on the inputs."),
  GRAMMAR_COVERAGE(LAB, "--grammar-coverage", "List the alternatives that no input reaches."),
  GRAMMAR_DIFF(LAB, "--grammar-diff", "List what is parsed otherwise than by the stock grammar."),
  GRAMMAR_HTML(LAB, "--grammar-html", "Write railroad diagrams to grammar.html, or where -o says."),

  PLUMBING(
      IGNORED,
      "-pipe | -B <prefix> | -fuse-ld=<linker> | -f[no-]use-linker-plugin | -f[no-]fat-lto-objects"
          + " | -flto-partition=<kind> | -static-libgcc | -shared-libgcc | -frandom-seed=<seed> |"
          + " -f[no-]working-directory | -f[no-]ident | -Qunused-arguments | -no-canonical-prefixes"
          + " | -fno-canonical-system-headers | -fpch-<kind> | -fno-rtti |"
          + " -fvisibility-inlines-hidden | -frtti | -f[no-]threadsafe-statics |"
          + " -f[no-]strict-enums | -fno-gnu-keywords | -fno-operator-names |"
          + " -f[no-]sized-deallocation | -fno-lifetime-dse | -fno-gnu-unique | -nostdinc++ |"
          + " -static-libstdc++ | --pipe | -no-integrated-cpp | -f[no-]integrated-as |"
          + " -pass-exit-codes | -f[no-]record-gcc-switches | -flto-compression-level=<level> |"
          + " -f[no-]debug-types-section | -f[no-]merge-debug-strings | -femit-struct-debug-<what>"
          + " | -feliminate-dwarf2-dups | -f[no-]check-new | -fnothrow-opt | -fno-nonansi-builtins"
          + " | -faligned-new | -fno-elide-constructors | -ftemplate-depth=<count> |"
          + " -flifetime-dse=<level> | -f[no-]delete-dead-exceptions | -f[no-]bounds-check |"
          + " -fsanitize-recover<what>",
      "They concern parts of gcc that we do not have."),
  MESSAGE_LAYOUT(
      IGNORED,
      "-fmessage-length=<width> | -f[no-]diagnostics-show-<what> | -fdiagnostics-urls=<when> |"
          + " -fdiagnostics-column-<what> | -fansi-escape-codes | -fmacro-backtrace-limit=<count> |"
          + " -f[no-]show-column | -ftrack-macro-expansion=<level> | -ftabstop=<width>",
      "Messages have one layout."),
  ALREADY_SO(
      IGNORED,
      "-m64 | -mabi=lp64 | -mabi=sysv | -mlittle-endian | -mcmodel=small | -masm=att | -msse |"
          + " -msse2 | -mmmx | -mfpmath=sse | -mcx16 | -mieee-fp | -mno-avx512<part> | -mno-sse4a |"
          + " -mno-fma4 | -mno-xop | -mno-mmx | -mno-3dnow | -mfxsr | -m80387 | -mhard-float |"
          + " -malign-double | -mlong-double-80 | -m128bit-long-double |"
          + " -mpreferred-stack-boundary=4 | -mincoming-stack-boundary=4 | -mno-ms-bitfields |"
          + " -mno-strict-align | -mtls-direct-seg-refs | -mglibc | -mno-stack-arg-probe |"
          + " -mno-outline-atomics | -fcf-protection=none | -mbranch-protection=none |"
          + " -fno-sanitize<what> | -fno-trapv | -fasm | -fsigned-bitfields |"
          + " -fdollars-in-identifiers | -fextended-identifiers | -fexcess-precision=standard |"
          + " -fexcess-precision=fast | -ffloat-store | -fsigned-zeros | -ftrapping-math |"
          + " -f[no-]unwind-tables | -f[no-]dwarf2-cfi-asm | -fzero-initialized-in-bss |"
          + " -fno-stack-check | -fno-profile-arcs | -fno-test-coverage | -fno-openmp |"
          + " -f[no-]lax-vector-conversions | -fsemantic-interposition | -fstack-check=no |"
          + " -fno-split-stack | -mno-fentry | -fno-stack-limit | -fpatchable-function-entry=0 |"
          + " -fno-strict-volatile-bitfields | -fstack-reuse=all | -fwide-exec-charset=UTF-32LE |"
          + " -ftrivial-auto-var-init=uninitialized | -fzero-call-used-regs=skip |"
          + " -fno-profile-<what> | -fno-instrument-functions | -fno-non-call-exceptions |"
          + " -fno-plan9-extensions | -fno-pack-struct | -fno-unsigned-bitfields |"
          + " -fno-single-precision-constant | -fno-leading-underscore | -fno-float-store |"
          + " -fno-cx-limited-range | -fno-finite-loops | -fno-allow-store-data-races |"
          + " -freg-struct-return | -ftoplevel-reorder | -funit-at-a-time | -fno-whole-program |"
          + " -fno-analyzer",
      "They ask for what is so anyway."),
  LICENCES(
      IGNORED,
      "-f[no-]finite-math-only | -f[no-]unsafe-math-optimizations | -f[no-]associative-math |"
          + " -f[no-]reciprocal-math | -fno-signed-zeros | -fno-trapping-math | -fno-signaling-nans"
          + " | -fcx-limited-range | -fno-semantic-interposition | -f[no-]merge-constants |"
          + " -f[no-]merge-all-constants | -ftls-model=<model> | -mtls-dialect=<dialect> |"
          + " -fwhole-program | -moutline-atomics | -fcx-fortran-rules | -ffinite-loops |"
          + " -fopenmp-simd | -fstrict-flex-arrays<level> | -msahf | -mmovbe | -mxsave |"
          + " -mfpmath=sse,387 | -mabm | -mprfchw | -mclflushopt | -mfsgsbase | -mrecip |"
          + " -fallow-store-data-races",
      "They allow what we need not do."),
  TUNING(
      IGNORED,
      "-mtune=<cpu> | --param <setting> | --param=<setting> | -m[no-]omit-leaf-frame-pointer |"
          + " -f[no-]align-<what> | -f[no-]inline-<what> | -f[no-]tree-<pass> | -f[no-]ipa-<pass> |"
          + " -f[no-]gcse<what> | -f[no-]sched<what> | -f[no-]reorder-<what> | -f[no-]crossjumping"
          + " | -f[no-]expensive-optimizations | -f[no-]strength-reduce | -f[no-]unroll-all-loops |"
          + " -f[no-]unswitch-loops | -f[no-]peel-loops | -f[no-]peephole<version> |"
          + " -f[no-]prefetch-loop-arrays | -f[no-]rename-registers | -f[no-]caller-saves |"
          + " -f[no-]defer-pop | -f[no-]guess-branch-probability | -f[no-]thread-jumps |"
          + " -f[no-]if-conversion<version> | -f[no-]shrink-wrap | -f[no-]optimize-strlen |"
          + " -f[no-]compare-elim | -f[no-]cprop-registers | -f[no-]combine-stack-adjustments |"
          + " -f[no-]auto-inc-dec | -f[no-]lra-remat | -f[no-]ree | -f[no-]sel-sched-<what> |"
          + " -f[no-]selective-scheduling<version> | -f[no-]delayed-branch |"
          + " -f[no-]version-loops-for-strides | -fno-allocation-dce | -m[no-]avx256-split-<what> |"
          + " -minline-stringops-dynamically | -mstringop-strategy=<kind> | -mbranch-cost=<cost> |"
          + " -f[no-]conserve-stack | -f[no-]var-tracking<what> |"
          + " -f[no-]eliminate-unused-debug-<what> | -f[no-]slp-vectorize |"
          + " -fvect-cost-model=<model> | -f[no-]code-hoisting | -f[no-]partial-inlining |"
          + " -f[no-]predictive-commoning | -f[no-]split-loops | -f[no-]split-paths | -f[no-]web |"
          + " -f[no-]tracer | -f[no-]ivopts | -f[no-]force-addr | -f[no-]store-merging |"
          + " -f[no-]isolate-erroneous-<what> | -f[no-]aggressive-loop-optimizations |"
          + " -f[no-]printf-return-value | -fno-keep-<what> | -f[no-]dce | -f[no-]dse |"
          + " -f[no-]cse-<what> | -f[no-]rerun-<what> | -f[no-]forward-propagate | -f[no-]regmove |"
          + " -f[no-]optimize-register-move | -f[no-]move-loop-<what> | -f[no-]modulo-sched<what> |"
          + " -f[no-]graphite<what> | -f[no-]loop-<what> | -f[no-]ira-<what> |"
          + " -f[no-]live-range-shrinkage | -f[no-]variable-expansion-in-unroller |"
          + " -f[no-]split-ivs-in-unroller | -f[no-]split-wide-types | -f[no-]devirtualize<how> |"
          + " -f[no-]early-inlining | -f[no-]indirect-inlining | -f[no-]ssa-<pass> |"
          + " -f[no-]hoist-adjacent-loads | -f[no-]section-anchors | -f[no-]branch-count-reg |"
          + " -f[no-]function-cse | -f[no-]bit-tests | -f[no-]stdarg-opt |"
          + " -fsimd-cost-model=<model> | -m[no-]accumulate-outgoing-args | -m[no-]push-args |"
          + " -m[no-]inline-all-stringops | -m[no-]vzeroupper | -mprefer-vector-width=<bits>",
      "They tune gcc's passes, and change no program's meaning."),

  OTHER_TARGETS(
      REFUSED,
      "-m32 | -m16 | -mx32 | -mbig-endian | -mcmodel=<model> | -mabi=<abi> | -masm=<dialect> |"
          + " -mfpmath=<unit> | -msoft-float | -mgeneral-regs-only | -mno-sse | -mno-sse2 |"
          + " -mno-80387 | -mms-bitfields | -mstackrealign | -mstrict-align",
      "only the usual 64-bit ABIs are implemented"),
  INSTRUCTION_SETS(
      REFUSED,
      "-mavx512<part> | -mavxvnni | -msse4a | -mfma4 | -mxop | -mvaes | -mvpclmulqdq | -mgfni |"
          + " -mrtm",
      "this instruction set has no intrinsics here"),
  PROTECTIONS(
      REFUSED,
      "-fsanitize<what> | -fcf-protection<kind> | -mbranch-protection=<kind> | -ftrapv |"
          + " -fstack-check<kind> | -ftrivial-auto-var-init=<value> | -fzero-call-used-regs=<which>"
          + " | -mindirect-branch<kind> | -mfunction-return=<kind> | -fhardened",
      "this protection is not implemented"),
  INSTRUMENTATION(
      REFUSED,
      "-pg | -p | --coverage | -coverage | -fprofile-<what> | -ftest-coverage |"
          + " -finstrument-functions",
      "there is no instrumentation"),
  DIALECTS(
      REFUSED,
      "-fopenmp<kind> | -fopenacc | -fnon-call-exceptions | -fblocks | -fplan9-extensions |"
          + " -fpack-struct<size> | -funsigned-bitfields | -fsingle-precision-constant |"
          + " -fsignaling-nans | -fkeep-<what> | -ffixed-<register> | -fno-toplevel-reorder |"
          + " -fno-zero-initialized-in-bss | -fno-asm | -traditional<kind>",
      "it would change the program's meaning in a way that is not implemented");

  /** A heading of the help, which also says who handles an option. */
  public enum Section {
    OVERALL("Overall"),
    QUERY("Questions"),
    PREPROCESSOR("Preprocessor"),
    DEPENDENCY("Dependencies"),
    LANGUAGE("Language"),
    CODE("Code"),
    DIAGNOSTIC("Messages"),
    LINKING("Linking"),
    VIEW("Looking inside"),
    LAB("Grammar laboratory"),
    IGNORED("Accepted and ignored"),
    REFUSED("Refused");

    final String title;

    Section(String title) {
      this.title = title;
    }
  }

  final Section section;
  final String spellings;
  final @Nullable Flag flag;
  final String description;

  Option(Section section, String spellings, String description) {
    this(section, spellings, null, description);
  }

  Option(Section section, String spellings, @Nullable Flag flag, String description) {
    this.section = section;
    this.spellings = spellings;
    this.flag = flag;
    this.description = description;
  }
}
