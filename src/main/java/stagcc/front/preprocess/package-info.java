/**
 * Bytes in, preprocessed tokens out (translation phases 1 to 4). A file is lexed once, into a
 * {@code LexedFile} that later jobs can share; {@code Directives} walks those tokens and obeys the
 * {@code #} lines; {@code MacroExpander} replaces the macros in what is left. Start at {@link
 * stagcc.front.preprocess.Preprocessor}.
 */
package stagcc.front.preprocess;
