package stagcc.linker.elf.input;

/**
 * A file or library on the command line, with the options in force where it stands.
 *
 * @param searched whether the name is that of {@code -l}
 * @param group the number of the group that it is in, or 0
 * @param raw whether the file is plain data to embed, after {@code -b binary}
 */
public record Input(String name, boolean searched, Mode mode, int group, boolean raw) {
  /** The options that {@code --push-state} saves. */
  public record Mode(boolean asNeeded, boolean wholeArchive, boolean staticOnly) {}
}
