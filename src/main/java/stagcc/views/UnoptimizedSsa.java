package stagcc.views;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.text.GimplePrinter;
import stagcc.ir.gimple.text.GimpleReader;
import stagcc.middle.Optimizer;
import stagcc.middle.Pass;
import stagcc.settings.Settings;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;

/** {@code -fdump-tree-ssa} at {@code -O0}, where that pass does not run: it is run on a copy. */
public final class UnoptimizedSsa implements View {
  private final Pass pass;
  private final View dump;
  private final Settings settings;

  public UnoptimizedSsa(Pass pass, View dump, Settings settings) {
    this.pass = pass;
    this.dump = dump;
    this.settings = settings;
  }

  @Override
  public void gimple(GimpleUnit unit) {
    Diagnostics silent =
        new Diagnostics("", new SourceMap(), new PrintStream(OutputStream.nullOutputStream()));
    byte[] text = GimplePrinter.print(unit, GimplePrinter.Options.PLAIN).getBytes(UTF_8);
    GimpleUnit copy = GimpleReader.read(unit.name(), text, settings.target(), silent);
    dump.gimple(copy);
    Optimizer.runAlone(pass, copy, settings, silent, dump.optimizing());
  }

  @Override
  public void write(Sink sink) {
    dump.write(sink);
  }
}
