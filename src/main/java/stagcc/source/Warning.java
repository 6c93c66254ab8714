package stagcc.source;

import java.util.Locale;

/** A {@code -W} option. Its spelling is its name, in lower case and with hyphens. */
public enum Warning {
  BUILTIN_MACRO_REDEFINED(Group.DEFAULT),
  CPP(Group.DEFAULT),
  ENDIF_LABELS(Group.DEFAULT),
  MACRO_REDEFINED(Group.DEFAULT),
  MULTICHAR(Group.DEFAULT),
  PRAGMAS(Group.DEFAULT),
  UNKNOWN_PRAGMAS(Group.ALL),
  UNDEF(Group.NONE),
  PEDANTIC(Group.NONE);

  /** The widest option that turns a warning on. */
  public enum Group {
    DEFAULT,
    ALL,
    EXTRA,
    NONE
  }

  private final Group group;

  Warning(Group group) {
    this.group = group;
  }

  public Group group() {
    return group;
  }

  /** What follows {@code -W}. */
  public String option() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
