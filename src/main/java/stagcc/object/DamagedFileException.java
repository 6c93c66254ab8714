package stagcc.object;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;

/**
 * Says what is wrong with an object, a library or an archive. The catcher knows the file's name.
 */
public final class DamagedFileException extends RuntimeException {
  public DamagedFileException(String reason) {
    super(reason, null, false, false);
  }

  /** Runs a reader, for which an offset outside the file is one more kind of damage. */
  public static <T> T guard(Supplier<T> reader) {
    try {
      return reader.get();
    } catch (IndexOutOfBoundsException _) {
      throw new DamagedFileException("it is truncated, or an offset in it is out of range");
    }
  }

  public static void require(boolean condition, String reason) {
    if (!condition) {
      throw new DamagedFileException(reason);
    }
  }

  public String reason() {
    return requireNonNull(getMessage());
  }
}
