package stagcc.host;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Says why a file could not be used, in the words of {@code strerror}. */
public final class Failures {
  public static final String NO_SUCH_FILE = "No such file or directory";

  private Failures() {}

  public static String reason(IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> NO_SUCH_FILE;
      case AccessDeniedException _ -> "Permission denied";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      default -> String.valueOf(failure.getMessage());
    };
  }
}
