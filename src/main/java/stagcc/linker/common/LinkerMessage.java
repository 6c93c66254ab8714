package stagcc.linker.common;

import stagcc.source.Message;
import stagcc.source.Severity;

/** The diagnostics of the linkers and of the archive tools. */
public enum LinkerMessage implements Message {
  UNKNOWN_LINKER_OPTION("unrecognized option '%s'"),
  UNSUPPORTED_BY_LINKER("%s is not supported"),
  LINKER_OPTION_NEEDS_VALUE("option '%s' needs a value"),
  BAD_LINKER_OPTION_VALUE("invalid value '%s' for option '%s'"),
  IGNORED_LINKER_KEYWORD(Severity.WARNING, "-z %s ignored"),
  NO_LINKER_INPUTS("no input files"),
  LIBRARY_NOT_FOUND("cannot find %s"),
  LINKER_CANNOT_READ("cannot open %s: %s"),
  LINKER_CANNOT_WRITE("cannot write %s: %s"),
  DAMAGED_INPUT("%s is damaged or of an unknown format: %s"),
  WRONG_MACHINE("%s is not for %s"),
  SHARED_LIBRARY_IN_STATIC_LINK("attempted static link of dynamic object %s"),
  UNDEFINED_SYMBOL("%s: undefined reference to '%s'"),
  UNDEFINED_SYMBOL_WARNING(Severity.WARNING, "%s: undefined reference to '%s'"),
  DUPLICATE_SYMBOL("%s: multiple definition of '%s'; first defined in %s"),
  DISCARDED_SYMBOL("%s: '%s' is defined in a discarded section"),
  NO_ENTRY_SYMBOL(
      Severity.WARNING, "cannot find entry symbol %s; defaulting to the start of the code"),
  UNKNOWN_VERSION("%s: version node not found for symbol '%s'"),
  UNKNOWN_RELOCATION("%s: unsupported relocation %s against '%s'"),
  RELOCATION_OUT_OF_RANGE("%s: relocation %s against '%s' (%s) is out of range or misaligned: %s"),
  RELOCATION_NEEDS_PIC(
      "%s: relocation %s against '%s' cannot be used when making %s; recompile with %s"),
  THREAD_LOCAL_MISMATCH("%s: '%s' is used both as thread-local and as an ordinary symbol (%s)"),
  TEXT_RELOCATIONS(
      Severity.WARNING,
      "%s: a relocation against '%s' in a read-only section makes the loader write to it"
          + " (DT_TEXTREL)"),
  EXECUTABLE_STACK(Severity.WARNING, "%s requires an executable stack"),
  POINTER_IN_CODE(
      "%s: a pointer to '%s' is in a read-only segment, where the loader cannot set it"),
  UNALIGNED_POINTER("%s: a pointer to '%s' is not aligned to 4 bytes, which chained fixups need"),
  DIRECT_REFERENCE_TO_IMPORT(
      "%s: '%s' is in a dynamic library, and can be reached only through the global offset table"),
  DEPLOYMENT_TARGET_RAISED(
      Severity.WARNING, "macOS %s cannot load chained fixups; linking for macOS 11"),
  OUTPUT_TOO_LARGE("the output is too large: %s"),
  FATAL_LINKER_WARNINGS("warnings are treated as errors"),
  TOOL_FAILURE("%s");

  private final Form form;

  LinkerMessage(String format) {
    form = new Form(Severity.ERROR, format, null);
  }

  LinkerMessage(Severity severity, String format) {
    form = new Form(severity, format, null);
  }

  @Override
  public Form form() {
    return form;
  }
}
