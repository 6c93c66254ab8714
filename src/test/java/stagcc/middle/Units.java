package stagcc.middle;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import stagcc.host.Workers;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.text.GimplePrinter;
import stagcc.ir.gimple.text.GimpleReader;
import stagcc.settings.Flag;
import stagcc.settings.Level;
import stagcc.settings.Settings;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;
import stagcc.target.Target;

/** Makes and optimizes units for the tests, with the verifier on. */
final class Units {
  static final Target TARGET = Target.X86_64_LINUX;

  private Units() {}

  static Diagnostics diagnostics(ByteArrayOutputStream messages) {
    return new Diagnostics(
        "test", new SourceMap(), new PrintStream(messages, true, StandardCharsets.UTF_8));
  }

  static GimpleUnit read(String text) {
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    try {
      return GimpleReader.read(
          "test.gimple", text.getBytes(StandardCharsets.UTF_8), TARGET, diagnostics(messages));
    } catch (CompilationStopped stopped) {
      throw new AssertionError(messages.toString(StandardCharsets.UTF_8) + text, stopped);
    }
  }

  static GimpleUnit optimize(GimpleUnit unit, Level level) {
    Optimizer.run(
        unit,
        Settings.of(TARGET, level, Flag.CHECKING),
        diagnostics(new ByteArrayOutputStream()),
        Workers.SERIAL,
        PassObserver.NONE);
    return unit;
  }

  static String print(GimpleUnit unit) {
    return GimplePrinter.print(unit, new GimplePrinter.Options(null, true));
  }
}
