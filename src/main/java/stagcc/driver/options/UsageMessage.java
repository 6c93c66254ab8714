package stagcc.driver.options;

import stagcc.source.Message;
import stagcc.source.Severity;

/** What can be wrong with a command line, or with the files that it names. */
public enum UsageMessage implements Message {
  UNKNOWN_OPTION("unrecognized command-line option '%s'%s"),
  REFUSED_OPTION("unrecognized command-line option '%s': it is not supported, because %s"),
  MISSING_VALUE("missing argument to '%s'"),
  INVALID_VALUE("invalid argument '%s' to '%s': expected %s"),
  UNKNOWN_PASS("there is no pass '%s'%s"),
  NO_INPUT("no input files"),
  ONE_OUTPUT_FOR_MANY("cannot use '-o' with '-c', '-S' or '-E' and several input files"),
  OUTPUT_IS_INPUT("input file '%s' is the same as the output file"),
  OTHER_LANGUAGE("%s: %s is not supported"),
  NEEDS_OPTION("%s needs %s"),
  CANNOT_READ("%s: %s"),
  CANNOT_WRITE("cannot write '%s': %s"),
  MISSING_SYSTEM("cannot find the C library's files for %s: %s"),
  UNUSED_INPUT(Severity.WARNING, "%s: linker input file unused because linking not done");

  private final Form form;

  UsageMessage(String format) {
    form = new Form(Severity.ERROR, format, null);
  }

  UsageMessage(Severity severity, String format) {
    form = new Form(severity, format, null);
  }

  @Override
  public Form form() {
    return form;
  }
}
