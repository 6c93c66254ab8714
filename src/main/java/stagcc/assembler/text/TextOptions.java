package stagcc.assembler.text;

import java.util.List;

/**
 * What a command line adds to a text.
 *
 * @param includeDirectories where {@code .include} and {@code .incbin} look after the current
 *     directory
 * @param preamble statements that go before the text, such as those of {@code --defsym}
 * @param describeText whether to write debug information that leads to the lines of the text
 * @param fatalWarnings whether {@code .warning} is an error
 */
public record TextOptions(
    List<String> includeDirectories,
    List<String> preamble,
    boolean describeText,
    boolean fatalWarnings) {
  public static final TextOptions DEFAULT = new TextOptions(List.of(), List.of(), false, false);
}
