package stagcc.driver.options;

import stagcc.settings.Settings;

/** An option as it was given. Its value is empty if it takes none. */
public record Argument(Option option, String name, String value, boolean positive) {
  UsageError invalid(String expected) {
    return new UsageError(UsageMessage.INVALID_VALUE, value, name, expected);
  }

  int count() {
    if (value.isEmpty() || value.length() > 9 || !value.chars().allMatch(Character::isDigit)) {
      throw invalid("a number");
    }
    return Integer.parseInt(value);
  }

  Settings.PrefixMap prefixMap() {
    int equals = value.lastIndexOf('=');
    if (equals < 0) {
      throw invalid("OLD=NEW");
    }
    return new Settings.PrefixMap(value.substring(0, equals), value.substring(equals + 1));
  }

  IllegalArgumentException unhandled() {
    return new IllegalArgumentException("no code handles " + name);
  }
}
